"""This module has the command `spades log`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from spades_cli.cli.options import Plain, Reveal
from spades_cli.errors import SpadesError
from spades_cli.frontends.terminal.safe_text import one_line

if TYPE_CHECKING:
    from spades_cli.store.log import Row


def log(
    match: Annotated[
        int | None, typer.Argument(metavar="[ID]", help="Default: the latest match.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Replay every match through the rules.")
    ] = False,
    reveal: Reveal = False,
    plain: Plain = False,
) -> None:
    """Print the raw events of a match."""
    from spades_cli.app.play.session import Session
    from spades_cli.store.log import PAD, DamagedMatch, Log
    from spades_cli.store.redaction import redacted

    if check:
        _check(match)
        return
    store = Log()
    match = store.latest() if match is None else match
    try:
        if store.origin(match) == PAD:  # which has nothing to hide
            _print(store.pad_timeline(match).id, store.rows(match), as_json)
            return
        session = Session(store, match)
    except DamagedMatch as damage:
        if not reveal:
            raise SpadesError(f"{damage} --reveal prints its rows, hidden cards too.") from damage
        _print(match, store.rows(match), as_json=False)
        raise
    if reveal:
        session.reveal(session.timeline.owner)
    rows = store.rows(match)
    _print(
        match, rows if reveal else redacted(session.timeline, rows, session.timeline.owner), as_json
    )
    if not reveal and not session.is_played_out:
        notice = "Unfinished, so the seed and hidden cards are left out; --reveal shows them."
        print(notice, file=sys.stderr if as_json else sys.stdout)


def _print(match: int, rows: "list[Row]", as_json: bool) -> None:
    for row in rows:
        if as_json:
            print(json.dumps({"match": match, **row._asdict(), "data": json.loads(row.data)}))
        else:
            print(one_line(f"{row.seq:>4} {row.at} {row.type} {row.data}"))


def _check(only: int | None) -> None:
    from spades_cli.game.english import counted
    from spades_cli.store.integrity import faults
    from spades_cli.store.log import Log

    store = Log()
    ids = store.ids()[::-1] if only is None else [only]
    damaged, others = faults(store, ids)
    for damage in damaged.values():
        print(one_line(str(damage)))
    if damaged:
        others.insert(0, f"Damaged: match {', '.join(map(str, damaged))}. The others are sound.")
    if others:
        raise SpadesError(" ".join(others))
    print(f"Checked {counted(len(ids), 'match')}: every event follows the rules.")
