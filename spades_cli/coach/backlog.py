"""This module reviews the user's finished hands that have no review yet."""

from collections.abc import Callable, Iterable, Iterator

from spades_cli.coach.first_tries import first_choices, keep_review, steps_to_judge
from spades_cli.coach.verdict_cache import THREADS, each_judged, key_of
from spades_cli.errors import SpadesError
from spades_cli.paths import cache_path
from spades_cli.store.history import OwnHand
from spades_cli.store.log import Log


class NowhereToKeep(SpadesError):
    """This error means that reviews cannot be saved, so there is no use in reviewing more hands."""


def catch_up(
    log: Log,
    hands: Iterable[OwnHand],
    threads: int = THREADS,
    stopped: Callable[[], bool] = lambda: False,
) -> Iterator[str]:
    """Review each hand in turn, and yield an error message for it, or "" if all went well.

    The verdict on each move is saved at once, so little work is lost by stopping early.
    """
    for outcome in move_by_move(log, hands, threads):
        if outcome is not None:
            yield outcome
        elif stopped():
            return


def move_by_move(
    log: Log, hands: Iterable[OwnHand], threads: int = THREADS
) -> Iterator[str | None]:
    """Review the hands, and yield None after each move, so that the caller can do other things.

    After each hand, yield an error message if its review failed, or "" if it succeeded.
    """
    for hand in hands:
        try:
            timeline, judged = log.timeline(hand.match.id), {}
            moves = first_choices(timeline, hand.number, timeline.owner)
            steps = steps_to_judge(moves)
            for step, judgement in zip(steps, each_judged(steps, threads), strict=True):
                judged[key_of(step)] = judgement
                yield None
        except Exception as error:  # Whatever is wrong with one hand must hold up no other.
            yield f"Hand {hand.number} of match {hand.match.id} cannot be reviewed. {error}"
            continue
        if not keep_review(timeline, hand.number, judged):
            raise NowhereToKeep(
                f"Reviews cannot be saved in {cache_path()}. Is the disk full, or read-only?"
            )
        yield ""
