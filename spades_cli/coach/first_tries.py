"""A person's rating and accuracy use only the first move that they tried at each turn.

Taking a move back therefore changes neither.
"""

from collections.abc import Mapping, Sequence

from spades_cli.coach.findings import FirstTry, Grade, ReviewedHand
from spades_cli.coach.verdict_cache import Judged, key_of, recalled
from spades_cli.game.actions import Action
from spades_cli.game.match import Step
from spades_cli.game.seats import Seat
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.store.coach_cache import hand_key, recall, remember
from spades_cli.store.timeline import FirstAttempt, Timeline
from spades_cli.techniques.equal_cards import has_choice

Judgements = Mapping[str, Judged[Action]]
"""This maps the cache key of each move to the coach's verdict on that move."""


def first_choices(timeline: Timeline, hand: int, person: Seat) -> list[FirstAttempt]:
    """Return the person's first move at each point of the hand where they had a real choice."""
    moves = timeline.first_moves(hand, person)
    return [each for each in moves if has_choice(each.step.before.mover)]


def steps_to_judge(moves: Sequence[FirstAttempt]) -> list[Step]:
    """Return the moves of a hand that a rating needs: the unaided ones, and the first with help."""
    first_aided = next((each for each in moves if not each.unaided), None)
    return [each.step for each in moves if each.unaided or each is first_aided]


def first_tries(moves: Sequence[FirstAttempt], judged: Judgements) -> list[FirstTry]:
    """Return what the player's first move at each turn cost.

    The cost is None for a move that was made with help, or has not been judged yet.
    """
    wanted = steps_to_judge(moves)
    return [
        _first_try(each, judged.get(key_of(each.step)) if each.step in wanted else None)
        for each in moves
    ]


def _first_try(move: FirstAttempt, judged: Judged[Action] | None) -> FirstTry:
    view = move.step.before.mover
    if not judged:
        return FirstTry(view.table.bidding)
    verdict = judged.verdict
    if not move.unaided:
        return FirstTry(view.table.bidding, par=verdict.par, worst_loss=verdict.worst_loss)
    teaches = verdict.is_mistake and verdict.technique and not view.face_down
    right, puzzle = verdict.grade == Grade.GOOD, write_position(view) if teaches else ""
    return FirstTry(
        view.table.bidding, verdict.shortfall, verdict.technique, right, puzzle, verdict.par
    )


def keep_review(timeline: Timeline, hand: int, judged: Judgements) -> bool:
    """Save a summary of a finished hand's review, for statistics and drills.

    A summary that was saved earlier is left as it is. Return False if saving fails.
    """
    key = hand_key(timeline.id, *timeline.first_scored[hand])
    return bool(recall({key: ReviewedHand})) or _store_review(timeline, hand, judged)


def restate_review(timeline: Timeline, hand: int) -> None:
    """Rebuild a hand's saved review from the cached verdicts on its moves, if all are there."""
    moves = first_choices(timeline, hand, timeline.owner)
    steps = {key_of(step): step for step, unaided in moves if unaided}
    if len(judged := recalled(steps)) == len(steps):
        _store_review(timeline, hand, judged)


def _store_review(timeline: Timeline, hand: int, judged: Judgements) -> bool:
    moves = first_choices(timeline, hand, timeline.owner)
    accuracy = [judged[key_of(step)].verdict.accuracy for step, unaided in moves if unaided]
    review = ReviewedHand(timeline.id, hand, accuracy, first_tries(moves, judged))
    return remember(hand_key(timeline.id, *timeline.first_scored[hand]), review)
