"""This module finds a match by the name that the user gave: a number, a bundled hand or a code."""

from collections.abc import Callable

from spades_cli.app.pad.source import PadSource
from spades_cli.app.replay.source import Source, source_in_log
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game.english import suggestion
from spades_cli.records.formats.hand_code import is_code, read_code
from spades_cli.records.formats.saved_hand import read_saved
from spades_cli.records.hand_files import bundled_hands, read_file
from spades_cli.store.log import Log


def no_such_hand(kind: str, name: str) -> SpadesError:
    near = suggestion(name.lower(), bundled_hands())
    return SpadesError(f"There is no {kind} {name!r}.{near}", Button("See the list", "history"))


def source_named(log: Callable[[], Log], name: str, with_cards: bool) -> Source | PadSource:
    """Return the match that the user named, or their latest match if the name is empty.

    The name is a saved match's number, the name of an example hand supplied with the program, or a
    code that holds a shared hand. It is never treated as a file path. With `with_cards`, the latest
    match is not a score pad.
    """
    if not name or name.isdecimal():
        return source_in_log(log(), int(name) if name else log().latest(with_cards))
    if is_code(name):
        return Source(read_saved(read_code(name)), "A shared hand", words=name)
    if name not in bundled_hands():
        raise no_such_hand("match or bundled hand", name)
    deals, _, pad = read_file(bundled_hands()[name])
    return (
        PadSource.of_file(pad, name, name) if pad else Source(deals[1], deals[1].title, words=name)
    )
