"""This module judges the moves that were played, and caches each verdict to save redoing it."""

from collections import deque
from collections.abc import Iterator, Mapping
from os import cpu_count
from typing import Any, Generic, NamedTuple

from spades_cli import engine
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import A, Grade, Verdict
from spades_cli.game.actions import Action, Bid, Pass, Play
from spades_cli.game.dealing import keyed_random
from spades_cli.game.match import Step
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.store.coach_cache import recall, remember

THREADS = min(cpu_count() or 1, 2)


class Judged(NamedTuple, Generic[A]):
    """This is the verdict on a move and, after an error, how the best move would have gone."""

    verdict: Verdict[A]
    best_nets: float | None = None
    """This is the side's margin in points when the best move is played out on the real cards."""


_FORMS: dict[type, Any] = {Bid: Judged[Bid], Pass: Judged[Pass], Play: Judged[Play]}


def key_of(step: Step) -> str:
    position = write_position(step.before.mover)
    return f"verdict {keyed_random(position, step.before.hands, step.move)}"


def recalled(steps: Mapping[str, Step]) -> dict[str, Judged[Action]]:
    kinds = {key: type(step.move) for key, step in steps.items()}
    return recall({key: _FORMS[kind] for key, kind in kinds.items() if kind in _FORMS})


def judged(step: Step) -> Judged[Action]:
    assert step.move
    if found := recalled({(key := key_of(step)): step}):
        return found[key]
    verdict = judge(step.before.mover, step.move)
    if step.before.mover.face_down:  # which has no hindsight, and no form in the cache
        return Judged(verdict)
    erred = verdict.grade != Grade.GOOD
    result = Judged(verdict, engine.hindsight(step.before, verdict.best) if erred else None)
    remember(key, result)
    return result


def each_judged(steps: list[Step], threads: int) -> Iterator[Judged[Action]]:
    """Yield the coach's verdict on each move, in order, using several threads.

    Threads help because NumPy releases the GIL. Only a few moves are queued at a time, so the work
    stops soon after the caller stops iterating.
    """
    from concurrent.futures import Future, ThreadPoolExecutor  # which a replay need not load

    pool, in_hand = ThreadPoolExecutor(threads, "judging"), deque[Future[Judged[Action]]]()
    try:
        for step in steps:
            in_hand.append(pool.submit(judged, step))
            if len(in_hand) >= 2 * threads - 1:
                yield in_hand.popleft().result()
        while in_hand:
            yield in_hand.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
