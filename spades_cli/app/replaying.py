"""This module has the activity behind `spades replay`."""

from spades_cli.app.activity import Handler
from spades_cli.app.messages import Message
from spades_cli.app.playing import EXITS
from spades_cli.app.reviewing import Reviewing
from spades_cli.app.source import Source
from spades_cli.app.stepping import Stepping
from spades_cli.app.words import Word
from spades_cli.store.settings import Settings


class Replaying(Stepping):
    """This activity steps through a past match, with the coach's marks if it has been reviewed."""

    def __init__(self, source: Source, settings: Settings) -> None:
        super().__init__(source, settings, EXITS)

    def opening(self) -> list[Message]:
        if self.full_screen and self.source.session:
            self.mark(self.source.review(self.seat).decisions)
        return [*self.notes(), *self.notice()]

    def words(self) -> dict[Word, Handler]:
        return super().words() | {Word.REVIEW: self._review}

    def _review(self, _: str) -> list[Message]:
        return self.hand_over(Reviewing(self.source, self.settings, self.exits))
