"""This module formats the coach's hints, and its verdicts on moves, for display."""

from collections.abc import Sequence
from typing import cast

from spades_cli.coach.findings import Choice, Grade, Hint, Reason, Verdict
from spades_cli.explain.advice_text import (
    cost_text,
    odds_by_label,
    reason_text,
    remark_text,
    verdict_text,
)
from spades_cli.explain.bidding_text import checklist_said, count_said
from spades_cli.explain.names import action_text
from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.english import listed
from spades_cli.game.scoring import is_nil
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View
from spades_cli.present.notes import topic_links
from spades_cli.present.panels import (
    Block,
    Grid,
    Panel,
    Paragraph,
    Prose,
    Role,
    panel,
    paragraph,
    prose,
    row,
)


def as_own(seat: Seat, you: Seat | None) -> Seat | None:
    """Return `seat` if it is the user's own seat, and otherwise None.

    The result tells the wording functions whether to say "we" and "you" about a move.
    """
    return you if you == seat else None


def hint_panel(view: View, hint: Hint) -> Panel:
    reason = _addressed(view, reason_text(view, hint.reason), hint.reason, view.seat)
    return panel(reason, *more_links(hint), title="Hint")


def advice_panel(view: View, hint: Hint) -> Panel:
    """Return a hint for display, together with the odds behind it.

    It is for output that is printed once, where the user cannot ask for the odds afterwards.
    """
    reason = _addressed(view, reason_text(view, hint.reason), hint.reason, view.seat)
    return panel(
        reason, *figures_blocks(view, hint.reason, hint.choices, view.seat), title="Advice"
    )


def more_links(advice: Hint | Verdict[Action], may_retry: bool = False) -> list[Paragraph]:
    """Return a "More:" line that links to the commands `show` and `figures`, where they apply."""
    words = ["show"] if can_be_shown(advice.reason) else []
    words += ["figures"] if advice.choices else []
    links = [part for each in words for part in (" or ", prose(f"`{each}`", words=each))]
    if may_retry:  # as only a page does, where the three are buttons
        return [paragraph(" ".join(f"`{each}`" for each in ("retry", *words)))]
    return [paragraph(prose("For more: ", role="quiet"), *links[1:])] if links else []


def can_be_shown(reason: Reason[Action]) -> bool:
    return bool(reason.comparison) and isinstance(reason.action, Play)


def figures_blocks(
    view: View, reason: Reason[Action], choices: Sequence[Choice[Action]], you: Seat | None
) -> list[Block]:
    """Return the numbers behind the coach's advice: a table of the odds after each leading move.

    Below the table come any moves that are too close to tell apart and, for a bid, a way to check
    it by counting the hand.
    """
    blocks: list[Block] = [*_odds(view, choices, you)]
    if reason.equals and choices:
        moves = listed(action_text(view.table, each) for each in (reason.action, *reason.equals))
        blocks.append(paragraph(f"{moves} are too close to tell apart."))
    if isinstance(reason.action, Bid):
        by_points = f"You can check it by the point count. {count_said(view)}"
        if is_nil(view.table.rules, reason.action.tricks):
            by_points = f"By the nil checklist, {checklist_said(view)}."
        blocks.append(paragraph(by_points, role="quiet"))
    return blocks


def verdict_panel(
    view: View,
    verdict: Verdict[Action],
    you: Seat | None,
    title: str,
    really: Verdict[Action] | None = None,
    may_retry: bool = False,
) -> Panel:
    """Return the coach's verdict on a move for display: the grade, and the reason for it.

    If the user tried the move in place of a real one, `really` is the verdict on the real move.
    """
    grades = [paragraph(graded(view.table, verdict))]
    if really and really.action != verdict.action:
        grades.append(paragraph("In the hand, ", graded(view.table, really), role="quiet"))
    reason = verdict_reason(view, verdict, you)
    return panel(*grades, reason, *more_links(verdict, may_retry), title=title)


def remark(view: View, verdict: Verdict[Action]) -> Paragraph:
    topics = [verdict.technique] if verdict.technique else []
    offer = " `show` plays it out." if verdict.loss and can_be_shown(verdict.reason) else ""
    return paragraph(prose(remark_text(view, verdict), offer, role="coaching"), topic_links(topics))


def graded(table: Table, verdict: Verdict[Action]) -> Prose:
    """Return text that names a move and the coach's grade for it, with the cost of any error."""
    grade = prose(verdict.grade.value, role=cast(Role, verdict.grade.value))
    cost = "." if verdict.grade == Grade.GOOD else f", cost {cost_text(verdict)}."
    return prose(f"{action_text(table, verdict.action)}: ", grade, cost)


def verdict_reason(view: View, verdict: Verdict[Action], you: Seat | None) -> Paragraph:
    return _addressed(view, verdict_text(view, verdict), verdict.reason, you)


def _addressed(view: View, text: str, reason: Reason[Action], you: Seat | None) -> Paragraph:
    """Return the coach's text as a paragraph, with a link to the technique that it relies on.

    Advice for a player other than the user is prefixed with their seat, as in "To West:".
    """
    said = text if you == view.seat else f"To {view.seat.label}: {text}"
    return paragraph(said, topic_links([reason.technique] if reason.technique else []))


def _odds(view: View, choices: Sequence[Choice[Action]], you: Seat | None) -> list[Grid]:
    if not choices:
        return []
    figures = {"Points": [f"{round(choice.points):+}" for choice in choices]}
    odds = [odds_by_label(choice, as_own(view.seat, you)) for choice in choices]
    for label in dict.fromkeys(label for each in odds for label in each):
        figures[label] = [f"{each[label]:.0%}" if label in each else "" for each in odds]
    figures["Our bags" if view.side.is_team else "Own bags"] = [
        f"{choice.bags:.1f}" for choice in choices
    ]
    rows = [row("", *(action_text(view.table, each.action) for each in choices), role="strong")]
    rows += [row(prose(label, role="quiet"), *cells) for label, cells in figures.items()]
    return [Grid(rows, figures=tuple(range(1, len(choices) + 1)))]
