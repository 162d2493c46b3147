"""The coach ponders, as a chess engine does: it works on a position while the person thinks."""

from concurrent.futures import Future
from threading import Thread, Timer

from spades_cli.coach.advice import opinion_on
from spades_cli.coach.findings import Verdict
from spades_cli.coach.verdict_cache import judged
from spades_cli.game.actions import Action
from spades_cli.game.match import Step
from spades_cli.game.table import View
from spades_cli.techniques.equal_cards import has_choice

DELAY = 0.3  # seconds in which the position is drawn first, and a script has answered already


class Ponderer:
    """A ponderer has the coach analyse a position in the background, so that a hint is instant."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._timer: Timer | None = None

    def think_about(self, view: View) -> None:
        if view == self._view:
            return
        if self._timer:
            self._timer.cancel()
        self._view = view
        if view.face_down or has_choice(view):
            self._timer = Timer(DELAY, opinion_on, [view])
            self._timer.daemon = True
            self._timer.start()


def judge_meanwhile(step: Step) -> Future[Verdict[Action]]:
    """Start judging a move in a background thread, and return a future for the verdict.

    The verdict is also cached, for the later review of the hand.
    """
    verdict = Future[Verdict[Action]]()

    def judge() -> None:
        try:
            verdict.set_result(judged(step).verdict)
        except Exception as error:  # It is raised for whoever asks for the verdict.
            verdict.set_exception(error)

    Thread(target=judge, name="judging", daemon=True).start()
    return verdict
