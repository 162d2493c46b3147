"""Hints, verdicts and reviews."""

from collections import Counter
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.game.table import Table
from spades_cli.teach.coach.verdict import GRADES, Choice, Hint, Verdict
from spades_cli.teach.notes import move_text
from spades_cli.ui.plot import plot
from spades_cli.ui.text import styled

if TYPE_CHECKING:
    from spades_cli.teach.coach.review import Decision, Review

COSTLIEST = 3
_GRADE_STYLES = {
    "blunder": "bold red",
    "mistake": "bold magenta",
    "inaccuracy": "bold",
    "good": "bold green",
}


def _odds(table: Table, choices: list[Choice]) -> list[RenderableType]:
    if not choices:
        return []
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(style="dim", no_wrap=True)
    for _ in choices:
        grid.add_column(justify="right", min_width=4)
    grid.add_row("", *(styled(move_text(table, choice.move), "bold") for choice in choices))
    grid.add_row("Points", *(f"{round(choice.points):+}" for choice in choices))
    for label in dict.fromkeys(label for choice in choices for label in choice.odds):
        grid.add_row(label, *(f"{c.odds[label]:.0%}" if label in c.odds else "" for c in choices))
    grid.add_row("Our bags", *(f"{choice.bags:.1f}" for choice in choices))
    return [grid]


def hint_shown(table: Table, hint: Hint) -> RenderableType:
    return Group(styled(hint.reason), *_odds(table, hint.choices))


def _graded(table: Table, verdict: Verdict) -> Text:
    cost = f", cost {verdict.loss:.0f} points"
    if verdict.chance_lost is not None:
        cost = f", cost {verdict.chance_lost:.0%} of a match"
    return Text.assemble(
        styled(f"{move_text(table, verdict.move)}: "),
        (verdict.grade, _GRADE_STYLES[verdict.grade]),
        "." if verdict.grade == "good" else f"{cost}.",
    )


def verdict_shown(table: Table, verdict: Verdict) -> RenderableType:
    return Group(_graded(table, verdict), styled(verdict.reason), *_odds(table, verdict.choices))


def decision_shown(decision: "Decision") -> RenderableType:
    table, verdict = decision.step.before.table, decision.verdict
    lines = [Text.assemble(f"{decision.where}, ", _graded(table, verdict)), styled(verdict.reason)]
    if decision.hindsight:
        made, best = decision.hindsight
        text = (
            f"Hindsight: the hand netted {made:+.0f}. Played out by the computer on the same "
            f"cards, {move_text(table, verdict.best)} nets {best:+.0f}."
        )
        lines.append(styled(text, "dim"))
    return Group(*lines)


def review_report(review: "Review") -> RenderableType:
    """Every decision in brief, then the summary."""
    grid = Grid.grid(padding=(0, 2))
    for each in review.decisions:
        table, verdict = each.step.before.table, each.verdict
        better = "" if verdict.grade == "good" else f"Better: {move_text(table, verdict.best)}."
        grid.add_row(
            each.where,
            _graded(table, verdict),
            styled(f"(aided) {better}" if each.aided else better),
        )
    return Group(grid, Text(), review_summary(review))


def review_summary(review: "Review") -> RenderableType:
    grades = Counter(each.verdict.grade for each in review.decisions if each.counts)
    accuracy = {"bidding": review.accuracy(bidding=True), "play": review.accuracy(bidding=False)}
    parts: list[RenderableType] = [
        Text(
            "Accuracy: "
            + ", ".join(f"{k} {'-' if v is None else f'{v:.0f}%'}" for k, v in accuracy.items()),
            "bold",
        ),
        Text("Decisions: " + ", ".join(f"{grade} {grades[grade]}" for grade in reversed(GRADES))),
    ]
    if uncounted := sum(not each.counts for each in review.decisions):
        parts.append(Text(f"Not counted: {uncounted} made by auto, after a hint or in a replay."))
    if chances := review.chances():
        result = "Lead, allowing for bags held: {net:+}. Choices {choices:+}, luck {luck:+}."
        if any(each.verdict.chance_lost for each in review.decisions):
            result += " Near the end, 1% of the chance to win counts as 3 points."
        caption = "Chance to win: at the start, then after each hand"
        parts += [
            Text(result.format_map(review.result())),
            Text(),
            plot([100 * c for c in chances], caption),
        ]
    if costliest := review.costliest(COSTLIEST):
        parts.append(Text("\nCostliest decisions", "bold"))
        parts += [part for each in costliest for part in (decision_shown(each), Text())][:-1]
    return Group(*parts)
