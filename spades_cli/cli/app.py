"""The `spades` command."""

import atexit
import gc
import sys
from importlib import import_module

import typer

from spades_cli.cli.overview import welcome
from spades_cli.errors import SpadesError
from spades_cli.frontends.render.streams import one_line, prepare_streams
from spades_cli.signals import unwinding_on_sigterm

COMMANDS = {
    "play": "play.play",
    "host": "host.host",
    "rewind": "play.rewind",
    "replay": "replay.replay",
    "explain": "explain.explain",
    "review": "review.review",
    "analyse": "analyse.analyse",
    "drill": "drill.drill",
    "history": "history.history",
    "archive": "history.archive",
    "stats": "stats.stats",
    "log": "log.log",
    "export": "transfer.export",
    "import": "transfer.import_",
    "config": "config.config",
    "bot": "arena.bot",
    "arena": "arena.arena",
    "help": "overview.help_",
}
"""Each with its module in this package, and its function there."""


def _app(first_word: str) -> typer.Typer:
    """Typer reads every signature that it is given, so it gets only the one that is to run."""
    app = typer.Typer(
        help="Play and learn Spades. Start with `spades explain`, or go straight to `spades play`.",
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
        print(one_line(str(error)), file=sys.stderr)
        sys.exit(1)
