"""Hints, verdicts and reviews."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.app.messages import Reader
from spades_cli.coach.findings import Choice, Grade, Hint, Reason, Verdict
from spades_cli.coach.review import Decision, Review
from spades_cli.coach.wording import (
    cost_text,
    moment_text,
    odds_by_label,
    reason_text,
    verdict_text,
)
from spades_cli.frontends.render.plot import plot
from spades_cli.frontends.render.text import styled, topic_names
from spades_cli.game.actions import Action
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View
from spades_cli.tutor.naming import action_text

COSTLIEST = 3
_GRADE_STYLES = {
    Grade.BLUNDER: "bold red",
    Grade.MISTAKE: "bold magenta",
    Grade.INACCURACY: "bold",
    Grade.GOOD: "bold green",
}


def as_own(seat: Seat, you: Seat | None) -> Seat | None:
    """The coach says "we" and "you" only of the reader's own decisions."""
    return you if you == seat else None


def _odds(view: View, choices: Sequence[Choice[Action]], you: Seat | None) -> list[Grid]:
    if not choices:
        return []
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(style="dim", no_wrap=True)
    for _ in choices:
        grid.add_column(justify="right", min_width=4)
    grid.add_row("", *(styled(action_text(view.table, each.action), "bold") for each in choices))
    grid.add_row("Points", *(f"{round(choice.points):+}" for choice in choices))
    odds = [odds_by_label(choice, as_own(view.seat, you)) for choice in choices]
    for label in dict.fromkeys(label for each in odds for label in each):
        grid.add_row(label, *(f"{each[label]:.0%}" if label in each else "" for each in odds))
    grid.add_row("Our bags", *(f"{choice.bags:.1f}" for choice in choices))
    return [grid]


def _said(view: View, text: str, reason: Reason[Action], reader: Reader) -> Text:
    """The coach speaks to whoever sat there, and names the page to read."""
    said = styled(text if reader.you == view.seat else f"To {view.seat.label}: {text}")
    names: list[str | Text] = (
        [" ", topic_names([reason.technique], reader.full_screen)] if reason.technique else []
    )
    return Text.assemble(said, *names)


def hint_shown(view: View, hint: Hint, reader: Reader) -> RenderableType:
    reason = _said(view, reason_text(view, hint.reason), hint.reason, reader)
    return Group(reason, *_odds(view, hint.choices, reader.you))


def _graded(table: Table, verdict: Verdict[Action]) -> Text:
    return Text.assemble(
        styled(f"{action_text(table, verdict.action)}: "),
        (verdict.grade.value, _GRADE_STYLES[verdict.grade]),
        "." if verdict.grade == Grade.GOOD else f", cost {cost_text(verdict)}.",
    )


def verdict_shown(view: View, verdict: Verdict[Action], reader: Reader) -> RenderableType:
    reason = _said(view, verdict_text(view, verdict), verdict.reason, reader)
    return Group(_graded(view.table, verdict), reason, *_odds(view, verdict.choices, reader.you))


def _when(decision: Decision) -> str:
    return moment_text(decision.turn.hand, decision.turn.step.before.table).capitalize()


def decision_shown(decision: Decision, reader: Reader) -> RenderableType:
    view, verdict = decision.turn.step.before.mover, decision.verdict
    lines = [
        Text.assemble(f"{_when(decision)}, ", _graded(view.table, verdict)),
        _said(view, verdict_text(view, verdict), verdict.reason, reader),
    ]
    if decision.hindsight:
        made, best = decision.hindsight
        text = (
            f"Hindsight: the hand netted {made:+.0f}. Played out by the computer on the same "
            f"cards, {action_text(view.table, verdict.best)} nets {best:+.0f}."
        )
        lines.append(styled(text, "dim"))
    return Group(*lines)


def review_report(review: Review, reader: Reader) -> RenderableType:
    """Every decision in brief, then the summary."""
    grid = Grid.grid(padding=(0, 2))
    for each in review.decisions:
        table, verdict = each.turn.step.before.table, each.verdict
        remarks = ["Aided."] if each.aided else []
        if verdict.grade != Grade.GOOD:
            remarks.append(f"Better: {action_text(table, verdict.best)}.")
        grid.add_row(_when(each), _graded(table, verdict), styled(" ".join(remarks)))
    return Group(grid, Text(), review_summary(review, reader))


def review_summary(review: Review, reader: Reader) -> RenderableType:
    grades = Counter(each.verdict.grade for each in review.decisions if each.counts)
    accuracy = (f"{k} {'-' if v is None else f'{v:.0f}%'}" for k, v in review.accuracy().items())
    parts: list[RenderableType] = [
        Text(f"Accuracy: {', '.join(accuracy)}", "bold"),
        Text("Decisions: " + ", ".join(f"{grade} {grades[grade]}" for grade in Grade)),
    ]
    if uncounted := sum(not each.counts for each in review.decisions):
        parts.append(Text(f"Not counted: {uncounted} made by auto, after a hint or in a replay."))
    if chances := review.chances():
        net, choices, luck = review.result()
        result = f"Lead, allowing for bags held: {net:+}. Choices {choices:+}, luck {luck:+}."
        if any(each.verdict.chance_lost for each in review.decisions):
            result += " Near the end, 1% of the chance to win counts as 3 points."
        caption = "Chance to win: at the start, then after each hand"
        parts += [Text(result), Text(), plot([100 * chance for chance in chances], caption)]
    if costliest := review.costliest(COSTLIEST):
        parts.append(Text("\nCostliest decisions", "bold"))
        parts += [part for each in costliest for part in (decision_shown(each, reader), Text())][
            :-1
        ]
    return Group(*parts)
