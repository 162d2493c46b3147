"""This module formats the coach's review of a match: how it went, what to learn, and the errors."""

from collections import Counter
from collections.abc import Callable, Iterator

from spades_cli.coach.findings import Grade
from spades_cli.coach.review import Decision, Review
from spades_cli.explain.advice_text import margin_text, moment_text
from spades_cli.explain.names import action_text
from spades_cli.explain.review_text import result_text, totals_text, turning_point_text
from spades_cli.explain.technique_pages import technique
from spades_cli.game.seats import Seat
from spades_cli.present.coaching import as_own, graded, verdict_reason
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

THINKING = "The coach is thinking: {} of {} moves."


def review_panel(
    review: Review,
    you: Seat | None,
    title: str,
    every_move: bool = False,
    words_to: Callable[[Decision], str] = lambda _: "",
) -> Panel:
    """Return the summary page of the coach's review of a match.

    It gives the result, the turning point, one thing to learn, the player's statistics, and a list
    of their errors. With `every_move`, the good moves are listed too. `words_to` gives the command
    that goes to a listed move.
    """
    blocks = [*_story(review, you), *lesson_blocks(review, you)]
    if every_move and (errors := review.lesson()):
        blocks += hindsight_blocks(errors[0])
    blocks += [GAP, *_figures(review)]
    if chances := review.chances():
        series = Series([(hand, 100 * chance) for hand, chance in enumerate(chances)])
        marks = [(share, f"{share}%") for share in (0, 50, 100)]
        blocks += [GAP, Chart("Chance to win, after each hand", [series], marks)]
    if moves := [d for d in review.decisions if every_move or d.verdict.grade != Grade.GOOD]:
        heading = paragraph("Every decision" if every_move else "Every error", role="strong")
        blocks += [GAP, heading, Grid([_row(each, words_to(each)) for each in moves])]
    return Panel(blocks[blocks[0] is GAP :], title, Place.PAGE)


def decision_blocks(decision: Decision, you: Seat | None) -> list[Block]:
    """Return paragraphs that give the coach's grade for one move, and explain the best move."""
    view, verdict = decision.turn.step.before.mover, decision.verdict
    return [
        paragraph(f"{_when(decision)}, ", graded(view.table, verdict)),
        verdict_reason(view, verdict, you),
    ]


def hindsight_blocks(decision: Decision) -> list[Block]:
    """Return a paragraph on how the hand ended after an error, and how the best move would have.

    The list is empty if that comparison was not made, since it needs all four players' cards.
    """
    if not decision.hindsight:
        return []
    made, best = map(margin_text, decision.hindsight)
    move = action_text(decision.turn.step.before.table, decision.verdict.best)
    computers = f"Played out by the computer on the same cards, {move} ends {best}."
    return [paragraph(f"Hindsight: the hand ended {made}. {computers}")]


def _when(decision: Decision) -> str:
    return moment_text(decision.turn.hand, decision.turn.step.before.table).capitalize()


def _story(review: Review, you: Seat | None) -> Iterator[Block]:
    judged, moves = review.progress
    if judged < moves:
        yield paragraph(f"So far: the coach has judged {judged} of {moves} moves.", role="quiet")
    if ends := list(review.ends().values()):
        text_of = totals_text if review.hands_stand_apart else result_text
        yield paragraph(text_of(ends, review.seat, as_own(review.seat, you)), role="strong")
    if swing := review.turning_point():
        yield paragraph(turning_point_text(swing, review.seat, as_own(review.seat, you)))


def _figures(review: Review) -> Iterator[Block]:
    accuracy = (f"{k} {'-' if v is None else f'{v:.0f}%'}" for k, v in review.accuracy().items())
    rating = review.rating()
    rated = (
        f". Rating {rating.mean} ± {rating.margin}" if rating and not rating.hands_wanted else ""
    )
    yield paragraph(f"Accuracy: {', '.join(accuracy)}{rated}", role="strong")
    grades = Counter(verdict.grade for _, verdict in review.own_verdicts())
    yield paragraph("Decisions: " + ", ".join(f"{grade} {grades[grade]}" for grade in Grade))
    if uncounted := sum(not each.counts for each in review.decisions):
        why = "Only a first try counts, unaided, on a fresh deal."
        yield paragraph(f"Not counted: {uncounted}. {why}")
    if review.ends():
        net, choices, luck = review.result()
        result = (
            f"Points difference, allowing for bags: {net:+}. Choices {choices:+}, luck {luck:+}."
        )
        if any(each.verdict.chance_lost for each in review.decisions):
            result += " Near the end, 1% of the chance to win counts as 3 points."
        yield paragraph(result)


def lesson_blocks(review: Review, you: Seat | None) -> Iterator[Block]:
    """Yield the one thing that the player has most to learn from, if they made any error."""
    if not (errors := review.lesson()):
        return
    name, cost = errors[0].verdict.technique, sum(each.verdict.loss for each in errors)
    title = f"One thing to learn: {technique(name).title}" if name else "One thing to learn"
    again = f" ({len(errors)} errors, {cost:.0f} points)" if len(errors) > 1 else ""
    yield from (GAP, paragraph(prose(title, role="strong"), again))
    yield from decision_blocks(errors[0], you)


def _row(decision: Decision, words: str) -> Row:
    table, verdict = decision.turn.step.before.table, decision.verdict
    remarks = ["Aided."] if decision.aided else []
    if verdict.grade != Grade.GOOD:
        remarks.append(f"Better: {action_text(table, verdict.best)}.")
    return row(_when(decision), graded(table, verdict), " ".join(remarks), words=words)
