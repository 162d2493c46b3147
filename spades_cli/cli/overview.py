"""This module handles `spades` with no arguments, `spades --version` and `spades help`."""

from typing import Annotated

import typer

from spades_cli import __version__

WELCOME = """\
Play and learn Spades.

  spades play       play a match, or go on with the last one
  spades web        do that, and all the rest, in your browser
  spades explain    learn the rules in ten minutes, and then how to win
  spades host       play with friends, who need only a browser
  spades daily      today's four hands, the same for everyone
  spades pad        keep the score when you play with real cards

Get better
  spades review     the coach's verdict on your last match
  spades analyse    the coach's advice on any hand that you type in
  spades drill      puzzles on what costs you most
  spades replay     step through a match, every move explained
  spades stats      your rating, and what to work on

Make it yours
  spades play --level hard --rules kitchen
  spades config     colours, cards and pace

`spades --help` lists every command, and `spades help play` explains one."""


def welcome(
    ctx: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        print(f"spades {__version__}")
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        print(WELCOME)


def help_(
    ctx: typer.Context,
    name: Annotated[
        list[str] | None, typer.Argument(metavar="[COMMAND]", help="Or a rule, like trump.")
    ] = None,
) -> None:
    """Explain a command."""
    root = ctx.find_root()
    if not name:
        print(root.get_help())
    else:
        is_command = name[0] in getattr(root.command, "commands", ())
        root.command.main([name[0], "--help"] if is_command else ["explain", *name], "spades")
