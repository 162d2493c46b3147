"""This module has the activity behind `spades review`."""

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Message, Place, Report, reply
from spades_cli.app.movelist import Frame
from spades_cli.app.scene import Scene
from spades_cli.app.source import Source
from spades_cli.app.stepping import Exits, Stepping
from spades_cli.app.words import Word
from spades_cli.coach.findings import Grade
from spades_cli.errors import SpadesError
from spades_cli.game.seats import Seat
from spades_cli.store.settings import Settings


class Reviewing(Stepping):
    """This activity is a replay with the coach's verdicts, which it works out as it goes."""

    def __init__(
        self,
        source: Source,
        settings: Settings,
        exits: Exits,
        then: Activity | None = None,
        seat: Seat | None = None,
    ) -> None:
        super().__init__(source, settings, exits)
        self.seat = source.seat if seat is None else seat
        self.review, self.then = source.review(self.seat), then
        if not self.review.hands:
            raise SpadesError(f"There is no finished hand to review. {source.notice}")
        self.running, self.working = self.review.run(), True

    def opening(self) -> list[Message]:
        self.mark(self.review.decisions)
        return self.notes() if self.full_screen or not self.working else []

    def scene(self) -> Scene:
        scene = super().scene()
        if self.grade(self.frame) == Grade.GOOD or self.frame.hand in self.source.record.known:
            return scene
        offer = f"Move {self.frame.number} was an error. `retry` puts you back in your seat."
        if scene.buttons:
            return scene._replace(prompt=f"{offer} Or click a bid.")
        return scene._replace(prompt=offer, buttons=("retry",))

    @property
    def busy(self) -> bool:
        return self.working

    @property
    def progress(self) -> tuple[int, int] | None:
        judged, moves = self.review.progress
        return (judged, moves) if judged < moves else None

    def work(self) -> list[Message]:
        self.working = next(self.running, None) is not None
        self.mark(self.review.decisions)
        if self.working:
            return []
        if self.cursor:  # a page would break in on the user
            return [*self.notes(), reply("The review is complete. `summary` sums it up.")]
        return [*self._summary(""), *self.notice()]

    def notes(self) -> list[Message]:
        decision = self.decisions.get(id(self.frame.step))
        return [Message(Place.ASIDE, decision), *super().notes()] if decision else super().notes()

    def words(self) -> dict[Word, Handler]:
        own: dict[Word, Handler] = {
            Word.ERROR: lambda _: self.go(self.frames.index(self._error_after(self.frame.place))),
            Word.RETRY: self._retry,
            Word.SUMMARY: self._summary,
        }
        if then := self.then:
            own[Word.RESUME] = lambda _: self.hand_over(then)
        return own | super().words()

    def _summary(self, more: str) -> list[Message]:
        if more not in ("", "all"):
            raise SpadesError("Type `summary`, or `summary all` for the good moves too.")
        report = Report(self.review, every_move=bool(more))
        return [Message(Place.PAGE, report, f"Review of {self.review.seat.label}")]

    def _error_after(self, place: int) -> Frame:
        if not (errors := [frame for frame in self.frames if self.grade(frame) != Grade.GOOD]):
            so_far = "yet, and is still thinking" if self.working else "on this line"
            raise SpadesError(f"The coach has marked no error {so_far}.")
        return next((frame for frame in errors if frame.place > place), errors[0])

    def _retry(self, _: str) -> list[Message]:
        frame = self._error_after(self.frame.place - 1)
        self.source.record.refuse_unknown_cards("played again", frame.hand)
        self.cursor = self.frames.index(frame)
        return self.try_from(frame, None)

    def farewell(self) -> str:
        return self.then.farewell() if self.then else ""
