"""A replay with the coach's verdicts."""

from typing import ClassVar

from rich.console import Group

from spades_cli.activities.activity import Activity
from spades_cli.activities.replaying import Replaying
from spades_cli.activities.source import Source
from spades_cli.errors import SpadesError
from spades_cli.game.seats import USER, Seat
from spades_cli.session import Session
from spades_cli.store.settings import Settings
from spades_cli.ui.coaching import decision_shown, review_summary
from spades_cli.ui.scene import Kind, Message, reply


class Reviewing(Replaying):
    words: ClassVar = {
        "error": "go to the next inaccuracy, mistake or blunder",
        "summary": "the summary again",
        "resume": "back to the match, if you came from it",
    } | {word: meaning for word, meaning in Replaying.words.items() if word != "review"}
    shortcuts = ("error", "summary", "why")
    keys: ClassVar = Replaying.keys | {"tab": "error"}

    def __init__(
        self, source: Source, settings: Settings, seat: Seat = USER, then: Activity | None = None
    ) -> None:
        super().__init__(source, settings)
        self.review, self.then = source.review(seat), then
        if not self.review.hands:
            raise SpadesError(f"There is no finished hand to review. {source.notice}")
        self.running, self.working = self.review.run(), True

    @classmethod
    def of_match(cls, session: Session, settings: Settings, then: Activity) -> "Reviewing":
        return cls(Source.of_match(session), settings, then=then)

    def opening(self) -> list[Message]:
        self.mark(self.review.decisions)
        return self.told() if self.pauses or not self.working else []

    @property
    def busy(self) -> bool:
        return self.working

    @property
    def progress(self) -> tuple[int, int] | None:
        return (len(self.review.decisions), len(self.review.pending)) if self.working else None

    def work(self) -> list[Message]:
        if next(self.running, None):
            return []
        self.working = False
        self.mark(self.review.decisions)
        return [self._summary(), *([reply(self.source.notice)] if self.source.notice else [])]

    def _summary(self) -> Message:
        return Message(
            Kind.PAGE, review_summary(self.review), f"Review of {self.review.seat.label}"
        )

    def told(self) -> list[Message]:
        notes, *pages = super().told()
        verdicts = [
            decision_shown(each) for each in self.review.decisions if each.step is self.step
        ]
        return [notes._replace(body=Group(*verdicts, notes.body)), *pages]

    def answer(self, text: str) -> list[Message]:
        if text in ("summary", "review", "error") and self.working:
            raise SpadesError("The coach is still thinking.")
        if text in ("summary", "review"):
            return [self._summary()]
        if text == "resume" and self.then:
            self.then.successor = None
            return self.hand_over(self.then)
        if text != "error":
            return super().answer(text)
        errors = [
            frame for frame in range(len(self.frames)) if self.marks.get(id(self._step(frame)))
        ]
        if not errors:
            raise SpadesError("The coach marked no error on this line.")
        self.cursor = next((frame for frame in errors if frame > self.cursor), errors[0])
        return self.told()

    def farewell(self) -> str:
        return self.then.farewell() if self.then else ""
