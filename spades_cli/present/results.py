"""This module formats the user's statistics, and arena results.

The arena plays computer players against each other to compare their strength.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from spades_cli.game.form import PARTNERSHIP, TITLES
from spades_cli.present.charts import chart_from_zero
from spades_cli.present.panels import (
    GAP,
    Block,
    Chart,
    Grid,
    Panel,
    Series,
    panel,
    paragraph,
    row,
    verbatim,
)
from spades_cli.store.history import Summary
from spades_cli.store.log import DamagedMatch
from spades_cli.store.stats import Stats, Tally, stats_of

CHARTED = 20  # hands


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "-"


def average(total: int, count: int) -> str:
    return f"{total / count:.1f}" if count else "-"


def _streak(run: int) -> str:
    return "-" if not run else f"won {run}" if run > 0 else f"lost {-run}"


def _won(counts: Mapping[str, int]) -> str:
    return share(counts["won"], counts["matches"])


_STATISTICS: dict[str, Callable[[dict[str, int]], str]] = {
    "Hands": lambda c: str(c["hands"]),
    "Contracts made": lambda c: share(c["contracts_made"], c["contracts"]),
    "Your average bid": lambda c: average(c["tricks_bid"], c["bids"]),
    "  and tricks taken": lambda c: average(c["tricks_taken"], c["bids"]),
    "Your nils made": lambda c: share(c["nils_made"], c["nils"]),
    "Bags a hand": lambda c: average(c["bags"], c["hands"]),
    "Streak": lambda c: _streak(c["streak"]),
    "Best streak": lambda c: _streak(c["best_streak"]),
}


def recent_charts(matches: Sequence[Summary | DamagedMatch]) -> list[Chart]:
    """Return charts of the user's latest hands: their bids beside their tricks, and the points.

    Only the form of the game that they last played is charted.
    """
    sound = [match for match in matches[-CHARTED:] if isinstance(match, Summary)]
    sound = [match for match in sound if match.form.name == sound[-1].form.name]
    hands = [(m, h.scored) for m in sound for h in m.finished[m.given_hands :]][-CHARTED:]
    if len(hands) < 2:
        return []
    bids, tricks, ours, theirs = (list[tuple[int, float]]() for _ in range(4))
    for number, (match, hand) in enumerate(hands, 1):
        seat = match.owner
        if (bid := hand.bids[seat]) is not None:
            bids.append((number, bid))
        tricks.append((number, hand.tricks[seat]))
        own = sum(line.points for line in hand.lines if line.team == match.side.name)
        others = sum(line.points for line in hand.lines) - own
        ours.append((number, own))
        theirs.append((number, others / (len(match.form.sides) - 1)))
    us, them = ("us", "them") if sound[-1].form.has_partners else ("you", "others")
    last = f"in your last {len(hands)} hands"
    return [
        chart_from_zero(f"Your tricks {last}", [Series(bids, "bid"), Series(tricks, "taken")], 2),
        chart_from_zero(f"Points scored {last}", [Series(ours, us), Series(theirs, them)], 100),
    ]


def stats_panel(matches: Sequence[Summary | DamagedMatch]) -> Panel:
    """Return a table of the user's results in each form of the game that they have played."""
    forms, damaged = stats_of(matches)
    played = {name: stats for name, stats in forms.items() if stats != Stats()} or forms
    blocks: list[Block] = []
    for name, stats in played.items():
        if list(played) != [PARTNERSHIP.name]:
            blocks += [*[GAP] * bool(blocks), paragraph(TITLES[name], role="strong")]
        blocks.append(_stats_grid(stats))
    aided = "Aided: with a rewind, hint, auto move, reveal, or chosen seed or deal."
    faults = (paragraph(verbatim(str(damage))) for damage in damaged)
    return panel(*blocks, paragraph(aided, role="quiet"), GAP, *faults)


def _stats_grid(stats: Stats) -> Grid:
    columns = {"Unaided": stats.unaided, "Aided": stats.aided}
    if stats.hosted != Tally():
        columns["Hosted"] = stats.hosted
    tallies = columns.values()
    rows = [row("Matches won", *(_won(each.counts) for each in tallies), role="strong")]
    for label, splits in (
        ("  against {}", [each.by_level for each in tallies]),
        ("  {} rules", [each.by_rules for each in tallies]),
    ):
        for key in sorted({key for split in splits for key in split}):
            won = (_won(split.get(key, Counter())) for split in splits)
            rows.append(row(verbatim(label.format(key)), *won))
    for label, figure in _STATISTICS.items():
        rows.append(row(label, *(figure(each.counts) for each in tallies)))
    return Grid(rows, ["", *columns], figures=(1, 2, 3))


_ARENA: dict[str, Callable[[dict[str, Any]], str]] = {
    "Points a hand": lambda side: f"{side['points_a_hand']:.1f}",
    "Contracts made": lambda side: share(side["contracts_made"], side["contracts"]),
    "Nils made": lambda side: share(side["nils_made"], side["nils"]),
    "Bags a hand": lambda side: f"{side['bags_a_hand']:.2f}",
    "ms a move": lambda side: f"{side['ms_a_move']:.2f}",
    "  95% within": lambda side: f"{side['ms_95th_percentile']:.2f}",
}


def arena_panel(report: dict[str, Any]) -> Panel:
    sides = report["sides"]
    rows = [row(label, *map(figure, sides)) for label, figure in _ARENA.items()]
    played = f"{report['matches']} matches" if report["won"] else f"{report['deals']} deals"
    return panel(
        Grid(rows, ["", *(side["name"] for side in sides)], figures=(1, 2)),
        GAP,
        paragraph(verbatim(sides[0]["name"]), f" over {played}, with 95% intervals:"),
        f"  Points a hand  {_interval(report['points'], '.1f')}",
        f"  Net            {_interval(report['net'], '.1f')}  (each bag charged its share)",
        *([f"  Matches won    {_interval(report['won'], '.1%')}"] if report["won"] else []),
    )


def _interval(figure: dict[str, Any], form: str) -> str:
    margin = "" if figure["margin"] is None else f" +- {figure['margin']:{form}}"
    return f"{figure['mean']:{'' if '%' in form else '+'}{form}}{margin}"
