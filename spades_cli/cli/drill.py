"""`spades drill`."""

from typing import Annotated, Literal

import typer

from spades_cli.cli.options import Plain

Theme = Literal["bidding", "covering-a-nil", "setting-a-nil", "ducking-bags", "trumping"]


def drill(
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many puzzles.")] = 10,
    theme: Annotated[
        Theme | None, typer.Option(help="Generated puzzles on this theme only.")
    ] = None,
    plain: Plain = False,
) -> None:
    """Puzzles from your own mistakes, or generated ones if you have made none."""
    from spades_cli.activities.drilling import Drilling
    from spades_cli.cli.front import run
    from spades_cli.store.log import Log
    from spades_cli.store.settings import load_settings

    run(Drilling(Log(), load_settings(), count, theme and theme.replace("-", " ")), plain)
