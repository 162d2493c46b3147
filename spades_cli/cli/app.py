"""The `spades` command."""

import atexit
import gc
import sys

import typer

from spades_cli.cli import (
    arena,
    config,
    drill,
    explain,
    history,
    log,
    play,
    replay,
    review,
    transfer,
)
from spades_cli.errors import SpadesError
from spades_cli.ui.streams import one_line, prepare_streams

app = typer.Typer(
    help="Play and learn Spades. Start with `spades explain`, or go straight to `spades play`.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    play.rewind,
    replay.replay,
    explain.explain,
    review.review,
    drill.drill,
    history.history,
    history.stats,
    log.log,
    transfer.export,
    transfer.import_,
    config.config,
    arena.bot,
    arena.arena,
):
    app.command(command.__name__.rstrip("_"))(command)


def main() -> None:
    # Start-up makes many objects and no garbage, and at exit none is worth collecting.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    prepare_streams()
    try:
        app(prog_name="spades")
    except (SpadesError, OSError) as error:
        print(one_line(str(error)), file=sys.stderr)
        sys.exit(1)
