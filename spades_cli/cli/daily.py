"""This module has the command `spades daily`."""

from typing import Annotated

import typer

from spades_cli.cli.options import Plain


def daily(
    day: Annotated[
        str | None, typer.Argument(metavar="[DATE]", help="Like 2027-01-01. Default: today.")
    ] = None,
    compare: Annotated[
        str | None, typer.Option(metavar="CODE", help="Set a friend's result beside yours.")
    ] = None,
    plain: Plain = False,
) -> None:
    """Play the day's four hands, the same for everyone, against par."""
    from spades_cli.app.background_reviews import reviewing_meanwhile
    from spades_cli.app.daily.comparison import comparison
    from spades_cli.app.daily.day import read_day
    from spades_cli.app.daily.screen import screen_of_day
    from spades_cli.cli.run_screen import run, terminal_context
    from spades_cli.records.notation import tidy
    from spades_cli.store.settings import load_settings

    if day and compare is not None:
        raise typer.BadParameter("A code has its own date. If it was pasted with spaces, quote it.")
    context = terminal_context(load_settings(), plain)
    if compare is not None:
        run(comparison(context, compare), plain)
        return
    screen = screen_of_day(context, read_day(tidy(day or "")))
    with reviewing_meanwhile(context.settings):
        run(screen, plain)
