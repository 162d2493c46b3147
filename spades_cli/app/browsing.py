"""A seat in a browser. It can reach nothing but its own table."""

from collections.abc import Iterator

from spades_cli.app.messages import Message, Place, Report
from spades_cli.app.room import Room
from spades_cli.app.sharing import Sharing
from spades_cli.app.source import Source
from spades_cli.app.words import Word
from spades_cli.coach.review import Review
from spades_cli.game.seats import Seat
from spades_cli.store.settings import DEFAULTS


class Browsing(Sharing):
    barred = frozenset({Word.SETTINGS, Word.QUIT})

    def __init__(self, room: Room, seat: Seat) -> None:
        guests = DEFAULTS | {"teach": room.settings["teach"]}
        super().__init__(room, seat, room.settings if seat == room.owner else guests)
        self.full_screen = True
        self.reviewing: tuple[Review, Iterator[object]] | None = None

    @property
    def busy(self) -> bool:
        with self.room.lock:
            return self.has_news or bool(self.reviewing or self._automatic())

    @property
    def progress(self) -> tuple[int, int] | None:
        return self.reviewing and self.reviewing[0].progress

    def work(self) -> list[Message]:
        if self.has_news or not self.reviewing:
            return super().work()
        review, running = self.reviewing
        if next(running, None):
            return []
        self.reviewing = None
        return [Message(Place.PAGE, Report(review), "Your review")]

    def _review(self, _: str) -> list[Message]:
        """As one page, since a replay has words that would write to the host's log."""
        self._last_hand()
        if not self.reviewing:
            review = Source.of_match(self.session, self.seat).review(self.seat)
            self.reviewing = review, review.run(threads=1)
        return []
