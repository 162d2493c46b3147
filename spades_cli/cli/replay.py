"""This module has the command `spades replay`."""

from typing import Annotated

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
    from spades_cli.app.messages import Reader, reply
    from spades_cli.app.source import open_source
    from spades_cli.app.transcript import transcript
    from spades_cli.cli.front import has_terminal, run
    from spades_cli.frontends.plain.output import show
    from spades_cli.frontends.render.streams import one_line
    from spades_cli.frontends.render.text import console
    from spades_cli.store.settings import load_settings

    settings = load_settings()
    source = open_source(name, rules_asked(rules, changes), hand, line, reveal)
    if as_json:
        import json

        from spades_cli.frontends.render.reports import replay_json

        print(json.dumps(replay_json(source)))
    elif step or has_terminal(plain):
        from spades_cli.app.replaying import Replaying

        run(Replaying(source, settings), plain)
    else:
        reader = Reader(source.you, settings | {"teach": "on"})
        show(console(plain), [reply(one_line(source.name)), *transcript(source)], reader)
