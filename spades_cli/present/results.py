"""This module formats the user's list of matches, their statistics, and arena results.

The arena plays computer players against each other to compare their strength.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from spades_cli.button import Button
from spades_cli.present.panels import GAP, Block, Grid, Panel, Row, panel, paragraph, row, verbatim
from spades_cli.records.hand_files import bundled_titles
from spades_cli.store.history import Summary, summaries
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.stats import Tally, stats_of

_HISTORY_HEADERS = ["Match", "Started", "Result", "Us    Them", "Hands", "Rules", "Against"]


def history_panel(log: Log, every: bool) -> Panel:
    """Return a list of the user's matches, and of the example hands supplied with the program.

    Unless `every` is true, old and archived matches are left out.
    """
    archived, bundled = log.archived(), bundled_titles()
    matches = [m for m in summaries(log, only_recent=not every) if every or m.id not in archived]
    left_out = log.count() - len(matches)
    blocks: list[str | Block] = []
    if rows := [_match_row(m, m.id in archived) for m in matches if isinstance(m, Summary)]:
        blocks.append(Grid(rows, _HISTORY_HEADERS, figures=(0, 3, 4)))
    blocks += [paragraph(verbatim(str(each))) for each in matches if isinstance(each, DamagedMatch)]
    if left_out:
        blocks.append(Button(f"List {left_out:,} more", "history all"))
    elif not matches:
        blocks += ["No matches yet.", Button("Start one", "match")]
    hands = [row(f"  {name}", title, words=f"replay {name}") for name, title in bundled.items()]
    return panel(*blocks, GAP, "Bundled hands", Grid(hands), Button("Replay one", hands[0].words))


def _match_row(match: Summary, is_archived: bool) -> Row:
    start, us, score = match.start, match.owner.team, match.standing.score
    against = "(imported)" if start.origin == "imported" else start.level
    cells = (
        str(match.id),
        match.started.astimezone().strftime("%Y-%m-%d %H:%M"),
        {None: "unfinished", us: "won", us.other: "lost"}[match.winner],
        f"{score[us]} to {score[us.other]:<4}",
        str(len(match.hands)),
        start.preset,
        "(hosted)" if start.hosted else against,
    )
    goes_on = match.winner is None and not start.hosted and start.origin != "imported"
    return Row(
        [verbatim(cell) for cell in cells],
        f"{'match' if goes_on else 'replay'} {match.id}",
        detail=f"{'(archived)' if is_archived else ''} {start.title}".strip(),
    )


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "-"


def _average(total: int, count: int) -> str:
    return f"{total / count:.1f}" if count else "-"


def _streak(run: int) -> str:
    return "-" if not run else f"won {run}" if run > 0 else f"lost {-run}"


def _won(counts: Mapping[str, int]) -> str:
    return _share(counts["won"], counts["matches"])


_STATISTICS: dict[str, Callable[[dict[str, int]], str]] = {
    "Hands": lambda c: str(c["hands"]),
    "Contracts made": lambda c: _share(c["contracts_made"], c["contracts"]),
    "Your average bid": lambda c: _average(c["tricks_bid"], c["bids"]),
    "  and tricks taken": lambda c: _average(c["tricks_taken"], c["bids"]),
    "Your nils made": lambda c: _share(c["nils_made"], c["nils"]),
    "Bags a hand": lambda c: _average(c["bags"], c["hands"]),
    "Streak": lambda c: _streak(c["streak"]),
    "Best streak": lambda c: _streak(c["best_streak"]),
}


def stats_panel(log: Log) -> Panel:
    stats = stats_of(summaries(log))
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
    aided = "Aided: with a rewind, hint, auto move, reveal, or chosen seed or deal."
    damaged = (paragraph(verbatim(str(damage))) for damage in stats.damaged)
    grid = Grid(rows, ["", *columns], figures=(1, 2, 3))
    return panel(grid, paragraph(aided, role="quiet"), GAP, *damaged)


_ARENA: dict[str, Callable[[dict[str, Any]], str]] = {
    "Points a hand": lambda side: f"{side['points_a_hand']:.1f}",
    "Contracts made": lambda side: _share(side["contracts_made"], side["contracts"]),
    "Nils made": lambda side: _share(side["nils_made"], side["nils"]),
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
