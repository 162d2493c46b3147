"""This module runs an interactive screen in the terminal, and prints its parting message.

It uses the full-screen display if the terminal can show it, and plain lines of text if not.
"""

import sys
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING

import typer

from spades_cli.app.driver import Driver
from spades_cli.app.navigation import owners_context
from spades_cli.app.screen import Context, Screen
from spades_cli.frontends.terminal.printer import Printer
from spades_cli.frontends.terminal.safe_text import is_interactive
from spades_cli.store.log import Log
from spades_cli.store.settings import Settings

if TYPE_CHECKING:
    from spades_cli.app.pad.sharing import SharedPads
    from spades_cli.store.invite_links import Links

_SERVERS = ExitStack()
"""Any server that a screen has started is stopped when the user leaves."""


def has_table(plain: bool) -> bool:
    """Return whether to use the full-screen display: the terminal can, and `--plain` is off."""
    # Textual draws on standard error.
    if plain or not (is_interactive() and sys.stderr and sys.stderr.isatty()):
        return False
    out = Printer().console
    return out.encoding.startswith("utf") and not out.is_dumb_terminal


def terminal_context(
    settings: Settings, plain: bool, log: Log | None = None, reach: "Links | None" = None
) -> Context:
    """Return the owner's context in a terminal. `reach` says where to serve a shared pad."""

    @cache
    def shared_pads() -> "SharedPads":
        from spades_cli.cli.friends_servers import FriendsServers  # which is slow to load

        return _SERVERS.enter_context(FriendsServers([], reach)).pads

    context = owners_context(settings, line_mode=not has_table(plain), log=log)
    return context._replace(shared_pads=shared_pads)


def run(screen: Screen, plain: bool) -> None:
    printer, driver, interrupted = Printer(plain), Driver(screen), False
    try:
        if screen.context.line_mode:
            from spades_cli.frontends.line_mode import run_lines

            run_lines(driver, printer)
        else:
            from spades_cli.frontends.table.app import run_table

            run_table(driver)
    except KeyboardInterrupt:
        interrupted = True
        printer.lines("")
    finally:
        _SERVERS.close()
    printer.lines(*driver.farewell())
    if interrupted:
        raise typer.Exit(130)
