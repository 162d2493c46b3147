"""This module lays out hints and verdicts."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.app.messages import Judgement, Reader
from spades_cli.coach.findings import Choice, Grade, Hint, Reason, Verdict
from spades_cli.coach.review import Decision
from spades_cli.explain.advice_text import (
    cost_text,
    moment_text,
    odds_by_label,
    reason_text,
    verdict_text,
)
from spades_cli.explain.names import action_text
from spades_cli.frontends.render.text import styled, topic_names
from spades_cli.game.actions import Action
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View

_GRADE_STYLES = {
    Grade.BLUNDER: "bold red",
    Grade.MISTAKE: "bold magenta",
    Grade.INACCURACY: "bold",
    Grade.GOOD: "bold green",
}


def as_own(seat: Seat, you: Seat | None) -> Seat | None:
    """Return the reader's seat if this is it, since only their own moves get "we" and "you"."""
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
    """Address the coach's text to whoever sat there, and name the page to read."""
    said = styled(text if reader.you == view.seat else f"To {view.seat.label}: {text}")
    names: list[str | Text] = (
        [" ", topic_names([reason.technique], reader.full_screen)] if reason.technique else []
    )
    return Text.assemble(said, *names)


def hint_shown(view: View, hint: Hint, reader: Reader) -> RenderableType:
    reason = _said(view, reason_text(view, hint.reason), hint.reason, reader)
    return Group(reason, *_odds(view, hint.choices, reader.you))


def graded(table: Table, verdict: Verdict[Action]) -> Text:
    return Text.assemble(
        styled(f"{action_text(table, verdict.action)}: "),
        (verdict.grade.value, _GRADE_STYLES[verdict.grade]),
        "." if verdict.grade == Grade.GOOD else f", cost {cost_text(verdict)}.",
    )


def verdict_shown(judgement: Judgement, reader: Reader) -> RenderableType:
    view, verdict, really = judgement
    grades = [graded(view.table, verdict)]
    if really and really.action != verdict.action:
        grades.append(Text.assemble("In the hand, ", graded(view.table, really), style="dim"))
    reason = _said(view, verdict_text(view, verdict), verdict.reason, reader)
    return Group(*grades, reason, *_odds(view, verdict.choices, reader.you))


def when(decision: Decision) -> str:
    return moment_text(decision.turn.hand, decision.turn.step.before.table).capitalize()


def decision_shown(decision: Decision, reader: Reader) -> RenderableType:
    view, verdict = decision.turn.step.before.mover, decision.verdict
    lines = [
        Text.assemble(f"{when(decision)}, ", graded(view.table, verdict)),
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
