"""This module formats the user's list of matches, their statistics, and arena results.

The arena plays computer players against each other to compare their strength.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor
from typing import Any

from spades_cli.button import Button
from spades_cli.present.panels import (
    GAP,
    Block,
    Chart,
    Grid,
    Panel,
    Row,
    Series,
    panel,
    paragraph,
    row,
    verbatim,
)
from spades_cli.records.hand_files import bundled_titles
from spades_cli.store.history import Summary, summaries
from spades_cli.store.log import DamagedMatch, Log
from spades_cli.store.stats import Tally, stats_of

CHARTED = 20  # hands
_HISTORY_HEADERS = ["Match", "Started", "Result", "Us    Them", "Hands", "Rules", "Against"]


def history_panel(log: Log, every: bool) -> Panel:
    """Return a list of the user's matches, and of the example hands supplied with the program.

    Unless `every` is true, old and archived matches are left out.
    """
    (matches, archived), bundled = _listed(log, every), bundled_titles()
    blocks: list[str | Block] = []
    if rows := [_match_row(m, m.id in archived) for m in matches if isinstance(m, Summary)]:
        blocks.append(Grid(rows, _HISTORY_HEADERS, figures=(0, 3, 4)))
    blocks += [paragraph(verbatim(str(each))) for each in matches if isinstance(each, DamagedMatch)]
    blocks += _the_rest(log, len(matches))
    hands = [row(f"  {name}", title, words=f"replay {name}") for name, title in bundled.items()]
    return panel(*blocks, GAP, "Bundled hands", Grid(hands), Button("Replay one", hands[0].words))


def history_buttons(log: Log, every: bool) -> list[Panel]:
    """Return the same list as a page shows it: newest first, with a button for each match."""
    matches, archived = _listed(log, every)
    blocks: list[str | Block] = []
    for match in reversed(matches):
        if isinstance(match, Summary):
            about = match_facts(match, match.id in archived)
            blocks.append(Button(match_result(match), f"details {match.id}", detail=about))
        else:
            blocks.append(Button(f"Match {match.id} is damaged", f"details {match.id}"))
    hands: list[Block] = [Button(title, f"replay {n}") for n, title in bundled_titles().items()]
    return [
        panel(*blocks, *_the_rest(log, len(matches)), Button("Import hands", "import", icon="add")),
        Panel(hands, "Example hands", folded=True),
    ]


def _listed(log: Log, every: bool) -> tuple[list[Summary | DamagedMatch], set[int]]:
    """Return the matches to list, oldest first, and the ids of all the archived ones."""
    archived = log.archived()
    found = summaries(log, only_recent=not every)
    return [match for match in found if every or match.id not in archived], archived


def _the_rest(log: Log, listed: int) -> list[str | Block]:
    if left_out := log.count() - listed:
        return [Button(f"List {left_out:,} more", "history all")]
    return [] if listed else ["No matches yet.", Button("Start one", "match")]


def match_result(match: Summary) -> str:
    """Return how a match ended or stands, such as "Won, 512 to 340"."""
    us, score = match.owner.team, match.standing.score
    return f"{_outcome(match).capitalize()}, {score[us]} to {score[us.other]}"


def match_facts(match: Summary, is_archived: bool = False) -> str:
    """Return a line that tells a match from the others: its number, date, rules and opponents."""
    start, day = match.start, match.started.astimezone()
    against = "with friends" if start.hosted else f"against {start.level}"
    facts = (
        f"Match {match.id}",
        f"{day.day} {day:%b %Y}",
        f"{start.preset} rules",
        "imported" if start.origin == "imported" else against,
        "archived" if is_archived else "",
        start.title,
    )
    return " · ".join(filter(None, facts))


def _outcome(match: Summary) -> str:
    us = match.owner.team
    return {None: "unfinished", us: "won", us.other: "lost"}[match.winner]


def _match_row(match: Summary, is_archived: bool) -> Row:
    start, us, score = match.start, match.owner.team, match.standing.score
    against = "(imported)" if start.origin == "imported" else start.level
    cells = (
        str(match.id),
        match.started.astimezone().strftime("%Y-%m-%d %H:%M"),
        _outcome(match),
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


def recent_charts(matches: Sequence[Summary | DamagedMatch]) -> list[Chart]:
    """Return charts of the user's latest hands: their bids beside their tricks, and the points."""
    sound = [match for match in matches[-CHARTED:] if isinstance(match, Summary)]
    hands = [(m.owner, h.scored) for m in sound for h in m.finished[m.given_hands :]][-CHARTED:]
    if len(hands) < 2:
        return []
    bids, tricks, ours, theirs = (list[tuple[int, float]]() for _ in range(4))
    for number, (seat, hand) in enumerate(hands, 1):
        if (bid := hand.bids[seat]) is not None:
            bids.append((number, bid))
        tricks.append((number, hand.tricks[seat]))
        for points, team in ((ours, seat.team), (theirs, seat.team.other)):
            points.append(
                (number, sum(each.points for each in hand.lines if each.team == team.name))
            )
    last = f"in your last {len(hands)} hands"
    return [
        _chart(f"Your tricks {last}", [Series(bids, "bid"), Series(tricks, "taken")], step=2),
        _chart(f"Points scored {last}", [Series(ours, "us"), Series(theirs, "them")], step=100),
    ]


def _chart(title: str, series: list[Series], step: int) -> Chart:
    """Return a chart whose axis takes in 0 and every point, and is marked at each `step`."""
    values = [0, step, *(value for line in series for _, value in line.points)]
    steps = range(floor(min(values) / step), ceil(max(values) / step) + 1)
    return Chart(title, series, [(n * step, str(n * step)) for n in steps])


def stats_panel(matches: Sequence[Summary | DamagedMatch]) -> Panel:
    stats = stats_of(matches)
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
