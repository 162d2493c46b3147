"""This module has the command `spades review`."""

from typing import Annotated

import typer

from spades_cli.cli.options import (
    AsJson,
    Changes,
    Hand,
    Plain,
    Reveal,
    Rules,
    SourceName,
    rules_asked,
)
from spades_cli.errors import SpadesError


def review(
    name: SourceName = None,
    seat: Annotated[
        str | None,
        typer.Option(
            "--seat",
            metavar="SEAT",
            help="Whose decisions: N, E, S or W. Default: S, if its cards are known.",
        ),
    ] = None,
    hand: Hand = None,
    every: Annotated[
        bool, typer.Option("--all", help="In line mode, list the good moves too.")
    ] = False,
    reveal: Reveal = False,
    rules: Rules = None,
    changes: Changes = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Get the coach's verdict on each decision. It goes by what the player could know."""
    import json

    from spades_cli.app.messages import Reader, Report
    from spades_cli.app.playing import EXITS
    from spades_cli.app.reviewing import Reviewing
    from spades_cli.app.source import open_source
    from spades_cli.cli.front import has_table, run
    from spades_cli.frontends.render.coaching import as_own
    from spades_cli.frontends.render.progress import tracked
    from spades_cli.frontends.render.reports import review_json
    from spades_cli.frontends.render.review import review_shown
    from spades_cli.frontends.render.text import console, styled
    from spades_cli.records.notation import parse_seat
    from spades_cli.store.settings import load_settings

    try:
        whose = None if seat is None else parse_seat(seat)
    except SpadesError as error:
        raise typer.BadParameter(str(error), param_hint="--seat") from error
    settings = load_settings()
    source = open_source(name, rules_asked(rules, changes), hand, reveal=reveal)
    whose = source.seat if whose is None else whose
    if has_table(plain) and not as_json:
        run(Reviewing(source, settings, EXITS, seat=whose), plain)
        return
    found = source.review(whose)
    judged, moves = found.progress
    list(tracked(found.run(), moves - judged, "Reviewing", plain))
    if as_json:
        print(json.dumps(review_json(found, as_own(whose, source.you)) | {"notice": source.notice}))
        return
    out = console(plain)
    if found.hands:
        out.print(review_shown(Report(found, every), Reader(source.you, settings)))
    if found.decisions and not every:
        out.print(styled("`--all` lists the good moves too.", "dim"))
    if source.notice:
        out.print(styled(source.notice))
