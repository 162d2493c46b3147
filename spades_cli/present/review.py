"""This module sets out a review: its summary, the things to learn, and then the moves."""

from collections import Counter
from collections.abc import Iterator

from spades_cli.coach.findings import Grade
from spades_cli.coach.rating import ENOUGH
from spades_cli.coach.review import Decision, Review
from spades_cli.explain.advice_text import margin_text, moment_text
from spades_cli.explain.names import action_text
from spades_cli.explain.technique_pages import technique
from spades_cli.game.english import counted
from spades_cli.game.seats import Seat
from spades_cli.present.coaching import graded, verdict_reason
from spades_cli.present.panels import (
    GAP,
    Block,
    Chart,
    Grid,
    Panel,
    Place,
    Row,
    Series,
    paragraph,
    prose,
    row,
)

LESSONS = 3
THINKING = "The coach is thinking: {} of {} moves."


def review_panel(review: Review, you: Seat | None, title: str, every_move: bool = False) -> Panel:
    blocks = [*_summary(review), *_lessons(review, you)]
    if chances := review.chances():
        series = Series([(hand, 100 * chance) for hand, chance in enumerate(chances)])
        marks = [(share, f"{share}%") for share in (0, 50, 100)]
        blocks += [GAP, Chart("Chance to win, after each hand", [series], marks)]
    if moves := [d for d in review.decisions if every_move or d.verdict.grade != Grade.GOOD]:
        heading = paragraph("Every decision" if every_move else "Every error", role="strong")
        blocks += [GAP, heading, Grid([_row(each) for each in moves])]
    return Panel(blocks, title, Place.PAGE)


def decision_blocks(decision: Decision, you: Seat | None) -> list[Block]:
    """Return one move's grade and its reason, and how it turned out if all four hands are known."""
    view, verdict = decision.turn.step.before.mover, decision.verdict
    blocks: list[Block] = [
        paragraph(f"{_when(decision)}, ", graded(view.table, verdict)),
        verdict_reason(view, verdict, you),
    ]
    if decision.hindsight:
        made, best = map(margin_text, decision.hindsight)
        text = (
            f"Hindsight: the hand ended {made}. Played out by the computer on the same cards, "
            f"{action_text(view.table, verdict.best)} ends {best}."
        )
        blocks.append(paragraph(text, role="quiet"))
    return blocks


def _when(decision: Decision) -> str:
    return moment_text(decision.turn.hand, decision.turn.step.before.table).capitalize()


def _summary(review: Review) -> Iterator[Block]:
    judged, moves = review.progress
    if judged < moves:
        yield paragraph(f"So far: the coach has judged {judged} of {moves} moves.", role="quiet")
    accuracy = (f"{k} {'-' if v is None else f'{v:.0f}%'}" for k, v in review.accuracy().items())
    rating = review.rating()
    rated = f". Rating {rating.mean} ± {rating.margin}" if rating and rating.hands >= ENOUGH else ""
    yield paragraph(f"Accuracy: {', '.join(accuracy)}{rated}", role="strong")
    grades = Counter(verdict.grade for _, verdict in review.own_verdicts())
    yield paragraph("Decisions: " + ", ".join(f"{grade} {grades[grade]}" for grade in Grade))
    if uncounted := sum(not each.counts for each in review.decisions):
        why = "Only a first try counts, unaided, on a fresh deal."
        yield paragraph(f"Not counted: {uncounted}. {why}")
    if review.chances():
        net, choices, luck = review.result()
        result = (
            f"Points difference, allowing for bags: {net:+}. Choices {choices:+}, luck {luck:+}."
        )
        if any(each.verdict.chance_lost for each in review.decisions):
            result += " Near the end, 1% of the chance to win counts as 3 points."
        yield paragraph(result)


def _lessons(review: Review, you: Seat | None) -> Iterator[Block]:
    for number, errors in enumerate(review.lessons(LESSONS), 1):
        name, cost = errors[0].verdict.technique, sum(each.verdict.loss for each in errors)
        title = technique(name).title if name else "An exception to the playbook"
        figures = f" ({counted(len(errors), 'error')}, {cost:.0f} points)"
        yield from [GAP, paragraph("To learn", role="strong")] if number == 1 else [GAP]
        yield paragraph(prose(f"{number}. {title}", role="strong"), figures)
        yield from decision_blocks(errors[0], you)


def _row(decision: Decision) -> Row:
    table, verdict = decision.turn.step.before.table, decision.verdict
    remarks = ["Aided."] if decision.aided else []
    if verdict.grade != Grade.GOOD:
        remarks.append(f"Better: {action_text(table, verdict.best)}.")
    return row(_when(decision), graded(table, verdict), " ".join(remarks))
