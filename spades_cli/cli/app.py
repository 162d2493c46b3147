"""This module is the entry point of the `spades` command."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from spades_cli.cli.overview import welcome
from spades_cli.errors import SpadesError
from spades_cli.frontends.terminal.safe_text import one_line, prepare_streams
from spades_cli.frontends.terminal.shell import worded
from spades_cli.signals import unwinding_on_sigterm

EVERYDAY_COMMANDS = {
    "play": "play.play",
    "web": "web.web",
    "explain": "explain.explain",
    "host": "host.host",
    "daily": "daily.daily",
    "pad": "pad.pad",
    "review": "review.review",
    "analyse": "analyse.analyse",
    "drill": "drill.drill",
    "replay": "replay.replay",
    "stats": "stats.stats",
    "config": "config.config",
}
COMMANDS = EVERYDAY_COMMANDS | {
    "rewind": "play.rewind",
    "history": "history.history",
    "archive": "history.archive",
    "export": "import_export.export",
    "import": "import_export.import_",
    "log": "log.log",
    "bot": "arena.bot",
    "arena": "arena.arena",
    "help": "overview.help_",
}
"""This maps each command's name to the "module.function" in this package that implements it."""


class _Commands(TyperGroup):
    """This command group makes `--help` list the everyday commands apart from the rest."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, is_everyday in (("Everyday commands", True), ("More commands", False)):
            rows = [
                (name.ljust(width), command.get_short_help_str(formatter.width - width - 4))
                for name, command in self.commands.items()
                if (name in EVERYDAY_COMMANDS) == is_everyday
            ]
            with formatter.section(heading):
                formatter.write_dl(rows)


def _app(first_word: str) -> typer.Typer:
    """Build the Typer application, loading only the command that the user named, to start faster.

    All the commands are loaded for `help`, or if the first argument names no command.
    """
    app = typer.Typer(
        help="Play and learn Spades. Start with `spades explain`, or go straight to `spades play`.",
        cls=_Commands,
        callback=welcome,
        invoke_without_command=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [first_word] if first_word in COMMANDS.keys() - {"help"} else COMMANDS:
        module, function = COMMANDS[name].split(".")
        app.command(name)(getattr(import_module(f"{__package__}.{module}"), function))
    return app


def main() -> None:
    atexit.register(gc.freeze)  # nothing is worth collecting then
    prepare_streams()
    try:
        with unwinding_on_sigterm():
            _app("".join(sys.argv[1:2]))(prog_name="spades")
    except (SpadesError, OSError) as error:
        button = error.button if isinstance(error, SpadesError) else None
        print(one_line(f"{error} {worded(button)}" if button else str(error)), file=sys.stderr)
        sys.exit(1)
