"""The coach ponders, as a chess engine does: it works on a position while the person thinks."""

import sys
from concurrent.futures import Future
from functools import cache
from queue import Queue
from threading import Thread, Timer

from spades_cli.coach.advice import opinion_on
from spades_cli.coach.findings import Verdict
from spades_cli.coach.verdict_cache import judged
from spades_cli.game.actions import Action
from spades_cli.game.match import Step
from spades_cli.game.table import View

DELAY = 0.3  # seconds in which the position is drawn first, and a script has answered already


class Ponderer:
    """A ponderer has the coach analyse a position in the background, so that a hint is instant."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._timer: Timer | None = None
        # Drawing an answer hands the interpreter to the coach's thread many times, for this long.
        sys.setswitchinterval(0.001)

    def think_about(self, view: View) -> None:
        if view == self._view:
            return
        if self._timer:
            self._timer.cancel()
        self._view = view
        self._timer = Timer(DELAY, opinion_on, [view])
        self._timer.daemon = True
        self._timer.start()


def judge_meanwhile(step: Step) -> Future[Verdict[Action]]:
    """Start to judge a move that has been made. The verdict is saved, for the hand's review."""
    verdict = Future[Verdict[Action]]()
    _moves_to_judge().put((step, verdict))
    return verdict


@cache
def _moves_to_judge() -> Queue[tuple[Step, Future[Verdict[Action]]]]:
    """Return the queue of the one thread that judges moves.

    With a thread for each move, quick play would take too much memory. A standard thread pool
    would keep the program from ending until its queue was empty.
    """
    queue = Queue[tuple[Step, Future[Verdict[Action]]]]()

    def judge_each() -> None:
        while True:
            step, verdict = queue.get()
            try:
                verdict.set_result(judged(step).verdict)
            except Exception as error:  # It is raised for whoever asks for the verdict.
                verdict.set_exception(error)
            queue.task_done()

    Thread(target=judge_each, name="pondering", daemon=True).start()
    return queue
