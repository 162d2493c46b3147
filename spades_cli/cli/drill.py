"""`spades drill`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Plain


def drill(
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many puzzles.")] = 10,
    theme: Annotated[
        str | None, typer.Option(help="Generated puzzles on one theme or technique, like trumping.")
    ] = None,
    plain: Plain = False,
) -> None:
    """Puzzles from your own mistakes, or generated ones if you have made none."""
    from spades_cli.app.drilling import Drilling
    from spades_cli.cli.front import run
    from spades_cli.coach.themes import theme_named
    from spades_cli.store.log import Log
    from spades_cli.store.settings import load_settings

    run(Drilling(Log(), load_settings(), count, theme and theme_named(theme)), plain)
