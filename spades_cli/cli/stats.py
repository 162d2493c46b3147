"""This module has the command `spades stats`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from spades_cli.cli.options import AsJson, Plain

if TYPE_CHECKING:
    from spades_cli.store.history import OwnHand
    from spades_cli.store.log import Log


def stats(
    review: Annotated[
        bool, typer.Option("--review", help="First review pending hands, even with no terminal.")
    ] = False,
    as_json: AsJson = False,
    plain: Plain = False,
) -> None:
    """See your results, your rating, and what to work on. Imported matches are left out.

    In a terminal it first reviews any hands that are pending. Ctrl-C skips the rest of them.
    """
    import json

    from spades_cli.cli.json_output import progress_json
    from spades_cli.coach.progress import Progress, accuracy_by_match
    from spades_cli.frontends.terminal.printer import Printer
    from spades_cli.frontends.terminal.safe_text import is_interactive
    from spades_cli.present.daily import record_panels
    from spades_cli.present.progress import progress_panel
    from spades_cli.present.results import stats_panel
    from spades_cli.store.days import DailyRecord, days_among
    from spades_cli.store.history import summaries
    from spades_cli.store.log import Log
    from spades_cli.store.stats import stats_of

    log, status = Log(), 0
    progress = Progress.of(log)
    if progress.pending and (review or is_interactive()):
        status = _catch_up(log, progress.pending, plain)
        progress = Progress.of(log)
    matches = summaries(log)
    daily = DailyRecord.of(days_among(matches))
    if as_json:
        accuracy = {"accuracy": accuracy_by_match(log, matches)}
        figures = stats_of(matches).json() | accuracy | progress_json(progress)
        print(json.dumps(figures | {"daily": daily.json()}))
    else:
        panels = [stats_panel(matches), progress_panel(progress), *record_panels(daily)]
        Printer(plain).panels(panels)
    raise typer.Exit(status)


def _catch_up(log: "Log", hands: "list[OwnHand]", plain: bool) -> int:
    """Have the coach review these hands, print any errors, and return the exit status."""
    from spades_cli.coach.backlog import NowhereToKeep, catch_up
    from spades_cli.frontends.terminal.printer import tracked
    from spades_cli.frontends.terminal.safe_text import is_interactive, one_line
    from spades_cli.game.english import counted

    label, faults = f"Reviewing {counted(len(hands), 'hand')} (Ctrl-C stops)", list[str]()
    if plain and is_interactive():
        print(label, file=sys.stderr)
    try:
        faults.extend(filter(None, tracked(catch_up(log, hands), len(hands), label, plain)))
    except NowhereToKeep as error:
        faults.append(str(error))
    except KeyboardInterrupt:
        return 130
    for fault in faults:
        print(one_line(fault), file=sys.stderr)
    return 1 if faults else 0
