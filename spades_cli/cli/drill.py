"""This module has the command `spades drill`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Plain, starting


def _themes(incomplete: str) -> list[str]:
    from spades_cli.learn.themes import IDEAS, THEMES

    return starting([name.replace(" ", "-") for name in (*THEMES, *IDEAS)], incomplete)


def drill(
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many puzzles.")] = 10,
    theme: Annotated[
        str | None,
        typer.Option(help="One family or technique, like trumping.", autocompletion=_themes),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the themes.")] = False,
    plain: Plain = False,
) -> None:
    """Solve puzzles on what costs you most. Your own mistakes are among them."""
    from spades_cli.app.drilling import Drilling
    from spades_cli.app.reviewer import reviewing_meanwhile
    from spades_cli.cli.front import run
    from spades_cli.frontends.render.learner import theme_list
    from spades_cli.frontends.render.text import console
    from spades_cli.learn.themes import IDEAS, theme_named
    from spades_cli.store.log import Log
    from spades_cli.store.settings import load_settings

    if listing:
        console(plain).print(theme_list())
        return
    ideas, log = theme_named(theme) if theme else IDEAS, Log()
    drilling = Drilling(log, load_settings(), count, ideas)
    with reviewing_meanwhile(drilling.settings):
        run(drilling, plain)
