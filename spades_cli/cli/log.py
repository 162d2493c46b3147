"""`spades log`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Plain, Reveal
from spades_cli.errors import SpadesError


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
    """The raw events of a match."""
    import json
    import sys

    from spades_cli.session import Session
    from spades_cli.store.log import Log
    from spades_cli.store.redaction import redacted

    if check:
        _check(match)
        return
    store = Log()
    session = Session(store, store.latest() if match is None else match)
    if reveal:
        session.reveal()
    rows = store.rows(session.id)
    for row in rows if reveal else redacted(session.timeline, rows):
        if as_json:
            print(json.dumps({"match": session.id, **row._asdict(), "data": json.loads(row.data)}))
        else:
            print(f"{row.seq:>4} {row.at} {row.type} {row.data}")
    if not reveal and not session.match.over:
        notice = "Unfinished, so the seed and hidden cards are left out; --reveal shows them."
        print(notice, file=sys.stderr if as_json else sys.stdout)


def _check(only: int | None) -> None:
    from spades_cli.game.words import counted
    from spades_cli.store.log import Damaged, Log
    from spades_cli.store.practice import attempts
    from spades_cli.ui.streams import one_line

    store, damaged = Log(), []
    ((verdict,), *_) = store.query("PRAGMA integrity_check")
    if verdict != "ok":
        raise SpadesError(f"The log {store.path} is damaged ({verdict}). Restore a backup.")
    ids = store.ids()[::-1] if only is None else [only]
    for match_id in ids:
        try:
            store.timeline(match_id)
        except Damaged as damage:
            damaged.append(str(match_id))
            print(one_line(str(damage)))
    if damaged:
        raise SpadesError(f"Damaged: match {', '.join(damaged)}. The other matches are sound.")
    attempts(store)
    print(f"Checked {counted(len(ids), 'match')}: every event follows the rules.")
