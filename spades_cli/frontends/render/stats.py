"""This module lays out the user's statistics."""

from collections import Counter
from collections.abc import Callable, Mapping

from rich.console import Group, RenderableType
from rich.text import Text

from spades_cli.coach.progress import Progress
from spades_cli.frontends.render.learner import progress_shown
from spades_cli.frontends.render.streams import one_line
from spades_cli.frontends.render.text import sheet
from spades_cli.store.stats import Stats, Tally


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "-"


def _average(total: int, count: int) -> str:
    return f"{total / count:.1f}" if count else "-"


def _streak(run: int) -> str:
    return "-" if not run else f"won {run}" if run > 0 else f"lost {-run}"


_ROWS: dict[str, Callable[[dict[str, int]], str]] = {
    "Hands": lambda c: str(c["hands"]),
    "Contracts made": lambda c: share(c["contracts_made"], c["contracts"]),
    "Your average bid": lambda c: _average(c["tricks_bid"], c["bids"]),
    "  and tricks taken": lambda c: _average(c["tricks_taken"], c["bids"]),
    "Your nils made": lambda c: share(c["nils_made"], c["nils"]),
    "Bags a hand": lambda c: _average(c["bags"], c["hands"]),
    "Streak": lambda c: _streak(c["streak"]),
    "Best streak": lambda c: _streak(c["best_streak"]),
}


def stats_shown(stats: Stats, progress: Progress) -> RenderableType:
    columns = {"Unaided": stats.unaided, "Aided": stats.aided}
    if stats.hosted != Tally():
        columns["Hosted"] = stats.hosted
    grid, tallies = sheet("", *columns), columns.values()
    grid.add_row(
        "Matches won", *(share(t.counts["won"], t.counts["matches"]) for t in tallies), style="bold"
    )

    def breakdown(label: str, of: Callable[[Tally], Mapping[str, Counter[str]]]) -> None:
        for key in sorted({key for tally in tallies for key in of(tally)}):
            counts = (of(tally).get(key, Counter()) for tally in tallies)
            grid.add_row(
                Text(label.format(one_line(key))), *(share(c["won"], c["matches"]) for c in counts)
            )

    breakdown("  against {}", lambda tally: tally.by_level)
    breakdown("  {} rules", lambda tally: tally.by_rules)
    for label, figure in _ROWS.items():
        grid.add_row(label, *(figure(tally.counts) for tally in tallies))
    aided = Text("Aided: with a rewind, hint, auto move, reveal, or chosen seed or deal.\n", "dim")
    damaged = (Text(one_line(str(damage))) for damage in stats.damaged)
    return Group(grid, aided, *damaged, progress_shown(progress))
