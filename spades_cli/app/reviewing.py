"""A replay with the coach's verdicts."""

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Message, Place
from spades_cli.app.source import Source
from spades_cli.app.stepping import PlayOn, Stepping
from spades_cli.app.words import Word
from spades_cli.coach.findings import Grade
from spades_cli.errors import SpadesError
from spades_cli.game.seats import Seat
from spades_cli.store.settings import Settings


class Reviewing(Stepping):
    def __init__(
        self,
        source: Source,
        settings: Settings,
        play_on: PlayOn,
        then: Activity | None = None,
        seat: Seat | None = None,
    ) -> None:
        super().__init__(source, settings, play_on)
        self.seat = source.seat if seat is None else seat
        self.review, self.then = source.review(self.seat), then
        if not self.review.hands:
            raise SpadesError(f"There is no finished hand to review. {source.notice}")
        self.running, self.working = self.review.run(), True

    def opening(self) -> list[Message]:
        self.mark(self.review.decisions)
        return self.notes() if self.full_screen or not self.working else []

    @property
    def busy(self) -> bool:
        return self.working

    @property
    def progress(self) -> tuple[int, int] | None:
        return (len(self.review.decisions), len(self.review.turns)) if self.working else None

    def work(self) -> list[Message]:
        if next(self.running, None):
            return []
        self.working = False
        self.mark(self.review.decisions)
        return [*self._summary(""), *self.notice()]

    def notes(self) -> list[Message]:
        decision = self.decisions.get(id(self.frame.step))
        return [Message(Place.ASIDE, decision), *super().notes()] if decision else super().notes()

    def words(self) -> dict[Word, Handler]:
        own: dict[Word, Handler] = {Word.ERROR: self._next_error, Word.SUMMARY: self._summary}
        if then := self.then:
            own[Word.RESUME] = lambda _: self.hand_over(then)
        return own | super().words()

    def _wait_for_coach(self) -> None:
        if self.working:
            raise SpadesError("The coach is still thinking.")

    def _summary(self, _: str) -> list[Message]:
        self._wait_for_coach()
        return [Message(Place.PAGE, self.review, f"Review of {self.review.seat.label}")]

    def _next_error(self, _: str) -> list[Message]:
        self._wait_for_coach()
        errors = [at for at, frame in enumerate(self.frames) if self.grade(frame) != Grade.GOOD]
        if not errors:
            raise SpadesError("The coach marked no error on this line.")
        return self.go(next((at for at in errors if at > self.cursor), errors[0]))

    def farewell(self) -> str:
        return self.then.farewell() if self.then else ""
