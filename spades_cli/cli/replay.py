"""This module has the command `spades replay`."""

from typing import TYPE_CHECKING, Annotated

import typer

from spades_cli.cli.options import (
    AsJson,
    Changes,
    Hand,
    Line,
    Plain,
    Reveal,
    Rules,
    SourceName,
    rules_asked,
)

if TYPE_CHECKING:
    from spades_cli.app.pad.source import PadSource


def replay(
    name: SourceName = None,
    hand: Hand = None,
    line: Line = 0,
    step: Annotated[
        bool, typer.Option("--step", help="In line mode, step at a prompt. Default: print it all.")
    ] = False,
    reveal: Reveal = False,
    rules: Rules = None,
    changes: Changes = None,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """Step through a past match, every move explained."""
    from spades_cli.app.pad.source import PadSource
    from spades_cli.cli.find_match import open_source
    from spades_cli.frontends.terminal.safe_text import is_interactive
    from spades_cli.store.settings import load_settings

    settings = load_settings()
    source = open_source(name, rules_asked(rules, changes), hand, line, reveal)
    is_stepped = step or (is_interactive() and not plain)
    if isinstance(source, PadSource):
        _replay_pad(source, as_json, is_stepped, plain)
    elif as_json:
        import json

        from spades_cli.cli.json_output import replay_json

        print(json.dumps(replay_json(source)))
    elif is_stepped:
        from spades_cli.app.replay.screen import ReplayScreen
        from spades_cli.cli.run_screen import run, terminal_context

        run(ReplayScreen(terminal_context(settings, plain), source), plain)
    else:
        from spades_cli.app.replay.transcript import transcript
        from spades_cli.frontends.terminal.printer import Printer

        (printer := Printer(plain)).panels(transcript(source, settings["sort"]))
        if source.session and (lines := source.session.timeline.steps.abandoned):
            printer.lines(f"Abandoned lines: {lines}. Add `--line {lines}` to see the last.")


def _replay_pad(source: "PadSource", as_json: bool, is_stepped: bool, plain: bool) -> None:
    import json

    from spades_cli.app.pad.replay import PadReplayScreen, pad_transcript
    from spades_cli.cli.json_output import pad_json
    from spades_cli.cli.run_screen import run, terminal_context
    from spades_cli.frontends.terminal.printer import Printer
    from spades_cli.store.settings import load_settings

    if as_json:
        print(json.dumps(pad_json(source)))
    elif is_stepped:
        run(PadReplayScreen(terminal_context(load_settings(), plain), source), plain)
    else:
        Printer(plain).panels(pad_transcript(source))
