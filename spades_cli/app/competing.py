"""This module has what a seat in a real match offers, whether the table is shared or not."""

from abc import abstractmethod

from spades_cli.app.activity import Handler
from spades_cli.app.messages import Message, Place
from spades_cli.app.scene import Scene
from spades_cli.app.seated import Confirmation, Seated
from spades_cli.app.why import named_move, why
from spades_cli.app.words import Word
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Resign
from spades_cli.game.match import Step


class Competing(Seated):
    """This activity adds the result, `why`, `resign` and `review` to a seat at a table."""

    def scene(self) -> Scene:
        winner, scene = self.session.match.winner, super().scene()
        if winner is None:
            return scene
        return scene._replace(prompt="You won!" if winner == self.seat.team else "You lost.")

    def news(self) -> list[Message]:
        timeline, match = self.session.timeline, self.session.match
        just_ended = match.over and timeline.steps.live[-1].seq > self.heard
        messages = super().news()
        if not just_ended or self.seat != timeline.owner:
            return messages
        # These take as long to load as all the rest, and are not needed before a match is over.
        from spades_cli.coach.progress import Progress
        from spades_cli.explain.progress_text import after_a_match

        counsel = after_a_match(Progress.of(self.session.log), match.table.levels[self.seat.left])
        return [*messages, Message(Place.RESULT if match.table.finished else Place.NOTE, counsel)]

    def words(self) -> dict[Word, Handler]:
        return super().words() | {
            Word.WHY: self._why,
            Word.RESIGN: self._resign,
            Word.REVIEW: self._review,
        }

    def _why(self, named: str) -> list[Message]:
        return [why(named_move(self._last_hand(), named, self.seat), self.seat)]

    def _resign(self, _: str) -> list[Message]:
        if not self.session.match.in_play:
            raise SpadesError("No hand is being played, so there is nothing to give up.")
        asked = "Resign? The match will count as a loss."
        self._confirmation = Confirmation(self.session.timeline.seq, Resign(self.seat), asked)
        return []

    @abstractmethod
    def _review(self, _: str) -> list[Message]: ...

    def _last_hand(self) -> list[Step]:
        hands = self.session.timeline.record(self.seat).hands().values()
        if not (finished := [hand for hand in hands if not hand[-1].after.in_play]):
            raise SpadesError(
                "That has to wait until the hand is over. For your own move, try `hint`."
            )
        return finished[-1]
