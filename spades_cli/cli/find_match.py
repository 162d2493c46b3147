"""This module finds the match, the file or the hand that a command's arguments name."""

import os
from pathlib import Path

from spades_cli.app.pad.source import PadSource
from spades_cli.app.replay.source import Source, source_in_log
from spades_cli.errors import SpadesError
from spades_cli.game.seats import Seat
from spades_cli.records.presets import RequestedRules
from spades_cli.store.log import Log


def open_source(
    typed: str | None,
    rules: RequestedRules = RequestedRules(),
    hand: int | None = None,
    line: int = 0,
    reveal: bool = False,
    with_cards: bool = False,
) -> Source | PadSource:
    """Return what the arguments name. With `with_cards`, the default is not a score pad."""
    if typed is None or (typed.removeprefix("#").isdecimal() and len(typed) < 100):
        log = Log()
        match_id = int(typed.removeprefix("#")) if typed else log.latest(with_cards)
        source = source_in_log(log, match_id, line, reveal)
        if rules.contradicts((source.record if isinstance(source, Source) else source.pad).rules):
            raise SpadesError("A match keeps its own rules, so leave out --rules and --set.")
    elif line:
        raise SpadesError("Only a match in the log has abandoned lines.")
    else:
        source, hand = _from_file(typed, rules, hand)
    if isinstance(source, PadSource):
        return source.only(hand)
    if hand:
        source.record.hand(hand)
    if reveal and source.session:
        source.session.reveal(source.seat)
    source = source._replace(hand=hand)
    if source.session and source.notice:
        return source._replace(remark=f"{source.notice.removesuffix('.')}; --reveal shows them.")
    return source


def _from_file(
    typed: str, rules: RequestedRules, hand: int | None
) -> tuple[Source | PadSource, int | None]:
    # A match in the log opens sooner without the readers of files.
    from spades_cli.app.replay.named_source import no_such_hand
    from spades_cli.records.formats.hand_code import is_code
    from spades_cli.records.hand_files import bundled_hands, read_named

    bundled = bundled_hands()
    if not (os.path.exists(typed) or typed.lower() in bundled or is_code(typed)):
        raise no_such_hand("file or bundled hand", typed)
    path = Path(typed) if os.path.exists(typed) else bundled.get(typed.lower())
    deals, remarks, pad = read_named(str(path or typed), rules)
    name = path.name if path else "A shared hand"
    if pad:
        return PadSource.of_file(pad, name), hand
    if list(deals) == [1] and deals[1].end.number >= (hand or 1):
        known = deals[1].known_in(hand or 1)
        seat = Seat.S if Seat.S in known else known[0]
        return Source(deals[1], deals[1].title or name, seat, remark=" ".join(remarks)), hand
    if (number := hand or min(deals)) not in deals:
        raise SpadesError(" ".join([f"{path or name} has no hand {number}.", *remarks]))
    remarks.insert(0, f"This is deal {number} of the file; each is a match of its own.")
    return Source(deals[number], deals[number].title or name, remark=" ".join(remarks)), None
