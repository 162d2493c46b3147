"""This module has the command `spades drill`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Plain, starting


def _themes(incomplete: str) -> list[str]:
    from spades_cli.learn.drill_themes import IDEAS, THEMES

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
    from spades_cli.app.background_reviews import reviewing_meanwhile
    from spades_cli.app.drill import DrillScreen
    from spades_cli.cli.run_screen import run, terminal_context
    from spades_cli.frontends.terminal.printer import Printer
    from spades_cli.present.progress import themes_panel
    from spades_cli.store.settings import load_settings

    if listing:
        Printer(plain).panels([themes_panel()])
        return
    screen = DrillScreen(terminal_context(settings := load_settings(), plain), theme or "", count)
    with reviewing_meanwhile(settings):
        run(screen, plain)
