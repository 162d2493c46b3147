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

    from spades_cli.app.replay.screen import ReplayScreen
    from spades_cli.app.replay.source import for_the_coach
    from spades_cli.cli.find_match import open_source
    from spades_cli.cli.json_output import review_json
    from spades_cli.cli.run_screen import has_table, run, terminal_context
    from spades_cli.frontends.terminal.printer import Printer, tracked
    from spades_cli.present.coaching import as_own
    from spades_cli.present.review import review_panel
    from spades_cli.records.notation import parse_seat
    from spades_cli.store.settings import load_settings

    try:
        whose = None if seat is None else parse_seat(seat)
    except SpadesError as error:
        raise typer.BadParameter(str(error), param_hint="--seat") from error
    settings = load_settings()
    asked = rules_asked(rules, changes)
    source = for_the_coach(open_source(name, asked, hand, reveal=reveal, with_cards=True))
    whose = source.seat if whose is None else whose
    if has_table(plain) and not as_json:
        context = terminal_context(settings, plain)
        run(ReplayScreen(context, source, review=True, seat=whose), plain)
        return
    found = source.review(whose)
    judged, moves = found.progress
    list(tracked(found.run(), moves - judged, "Reviewing", plain))
    if as_json:
        print(json.dumps(review_json(found, as_own(whose, source.you)) | {"notice": source.notice}))
        return
    printer = Printer(plain)
    if found.hands:
        printer.panels([review_panel(found, source.you, "", every)])
    if found.decisions and not every:
        printer.lines("`--all` lists the good moves too.")
    if source.notice:
        printer.lines(source.notice)
