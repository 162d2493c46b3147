"""This module runs an activity in the front end that suits the terminal, and says goodbye."""

import sys

import typer

from spades_cli.app.activity import Activity
from spades_cli.app.driver import Driver
from spades_cli.frontends.plain.prompt import run_lines
from spades_cli.frontends.render.streams import is_interactive
from spades_cli.frontends.render.text import console, styled


def has_terminal(plain: bool) -> bool:
    return not plain and is_interactive()


def has_table(plain: bool) -> bool:
    """Return whether the full-screen table can be drawn."""
    if not (has_terminal(plain) and sys.stderr and sys.stderr.isatty()):  # Textual draws there
        return False
    out = console()
    return out.encoding.startswith("utf") and not out.is_dumb_terminal


def run(activity: Activity, plain: bool) -> None:
    out, driver = console(plain), Driver(activity, full_screen=has_table(plain))
    interrupted = False
    try:
        if activity.full_screen:
            from spades_cli.frontends.table.app import run_table

            run_table(driver)
        else:
            run_lines(driver, out)
    except KeyboardInterrupt:
        interrupted = True
        out.print()
    if farewell := driver.activity.farewell():
        out.print(styled(farewell), soft_wrap=True)
    if interrupted:
        raise typer.Exit(130)
