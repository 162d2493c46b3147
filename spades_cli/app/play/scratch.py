"""This module has the base class of screens that play one hand, and keep it in memory only."""

from collections.abc import Sequence
from pathlib import Path

from spades_cli.app.play.room import Room
from spades_cli.app.play.screen import PlayScreen
from spades_cli.app.play.session import Session
from spades_cli.app.screen import Context, Navigation, Pop
from spades_cli.errors import SpadesError
from spades_cli.game.events import Event
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Place
from spades_cli.store.log import Log


class ScratchScreen(PlayScreen):
    """This screen plays on from some given events to the end of that hand, and saves nothing."""

    TOO_FAR_BACK: str
    """This refuses a take-back that would undo any of the given events."""
    HAND_IS_OVER: str
    """This refuses a move after the last card."""

    def __init__(self, context: Context, given: Sequence[Event], opened_by: str) -> None:
        """`opened_by` is the command that starts this hand again, from the screen beneath."""
        self._opened_by = opened_by
        session = Session.begin(Log(Path(":memory:")), given)
        self._last_given = session.timeline.steps.live[-1].seq
        super().__init__(context, Room(session, context.settings, is_scratch=True))

    def frame(self) -> Frame:
        frame = super().frame()
        # What the hand was played to find out matters more than its score, and so comes first.
        frame.panels.sort(key=lambda each: each.place is Place.RESULT and bool(each.title))
        return frame

    def bookmark(self) -> list[str]:
        return [self._opened_by]

    @property
    def wait(self) -> float | None:
        return self._wait_in_play if self.session.match.in_play else None

    @property
    def _wait_in_play(self) -> float | None:
        return super().wait

    def answer(self, text: str) -> Navigation:
        if self.session.match.in_play:
            return super().answer(text)
        if text:
            raise SpadesError(self.HAND_IS_OVER)
        return Pop()

    def take_back(self, count: int, unit: str) -> None:
        if self.session.point_before(self.seat, count, unit) < self._last_given:
            raise SpadesError(self.TOO_FAR_BACK)
        super().take_back(count, unit)
