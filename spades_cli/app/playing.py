"""This module has the activity behind `spades play`."""

from collections.abc import Callable, Sequence

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.competing import Competing
from spades_cli.app.messages import Message, Place, note, reply
from spades_cli.app.reviewing import Reviewing
from spades_cli.app.scene import Scene
from spades_cli.app.seated import NO, YES
from spades_cli.app.session import Session, new_match, seating_from
from spades_cli.app.setup import Setup
from spades_cli.app.source import Source
from spades_cli.app.stepping import Exits
from spades_cli.app.trying import Trying
from spades_cli.app.words import Word
from spades_cli.explain.commentary import commentary
from spades_cli.game.seats import Seat
from spades_cli.records.presets import load_rules
from spades_cli.store.log import Log
from spades_cli.store.settings import Settings


class Playing(Competing):
    """This activity is a match for one person, with three computers."""

    def __init__(
        self,
        session: Session,
        settings: Settings,
        greeting: str = "Resumed",
        remarks: Sequence[str] = (),
        seat: Seat | None = None,
    ) -> None:
        super().__init__(session, settings, seat)
        self.greeting, self.remarks = greeting, remarks
        self.settings_before = dict(settings)
        self.setup = Setup.like(session.start)

    @classmethod
    def afresh(cls, log: Log, settings: Settings) -> "Playing":
        rules = load_rules(settings["rules"])
        start = new_match(rules, seating_from(settings), preset=settings["rules"])
        return cls(Session.begin(log, [start]), settings, "Started new")

    def opening(self) -> list[Message]:
        session, seat = self.session, self.seat
        occupants = session.start.seating.occupants
        about = f"{occupants[seat.left]} opponents, {occupants[seat.partner]} partner"
        greeting = "This is" if session.match.over else self.greeting
        first = f"{greeting} match {session.id}: {session.start.preset} rules, {about}."
        messages = [note(" ".join([first, *self.remarks]))]
        untouched = not session.match.table.moves_made
        if session.match.in_play and (self.full_screen or untouched):
            live, number = session.timeline.steps.live, session.match.number
            hand = [node for node in live if node.item.after.number == number]
            notes = [note(commentary(node.item, seat), node.seq) for node in hand]
            messages = [*messages, *notes] if untouched else [*notes, *messages]
        self.greeting, self.remarks = "Resumed", ()
        return messages

    def scene(self) -> Scene:
        match, scene = self.session.match, super().scene()
        if not match.over:
            return scene
        prompt = f"{scene.prompt} The seed was {self.session.start.seed}. Review it with the coach?"
        return scene._replace(prompt=prompt, buttons=("review", "new", "undo", "quit"))

    def words(self) -> dict[Word, Handler]:
        return super().words() | {
            Word.NEW: lambda _: self._setup("" if self.full_screen else "start"),
            Word.SETUP: self._setup,
        }

    def answer(self, text: str) -> list[Message]:
        if self.session.match.over and text in YES:
            return self._review("")
        if self.session.match.over and text in NO:
            self.done = True
            return []
        return super().answer(text)

    def _on_turn(self, act: Callable[[], list[Message]]) -> list[Message]:
        if self.session.match.over:
            self.done = not self.full_screen  # the offer of a review must not hold up a script
            over = "The match is over. Choose `review`, `new`, `undo` or `quit`."
            return [] if self.done else [reply(over)]
        return super()._on_turn(act)

    def _review(self, _: str) -> list[Message]:
        self._last_hand()
        source = Source.of_match(self.session, self.seat)
        return self.hand_over(Reviewing(source, self.settings, EXITS, then=self))

    def _setup(self, text: str) -> list[Message]:
        self.setup.follow(dict(self.settings.items() - self.settings_before.items()))
        self.settings_before = dict(self.settings)
        key, _, value = text.partition(" ")
        if key == "start":
            session = Session.begin(self.session.log, [self.setup.match()])
            return self.hand_over(Playing(session, self.settings, "Started new"))
        if key == "save":
            return [reply(f"{self.setup.save(value)} `setup start` plays it.")]
        if not key:
            return [Message(Place.PAGE, self.setup, "New match")]
        self.setup.change_by_words(text)
        done = "Changed. `setup` shows it all, and `setup start` begins the match."
        return [reply(self.setup.clash() or done)]

    def farewell(self) -> str:
        number, seed = self.session.id, self.session.start.seed
        if self.session.match.over:
            return f"Match {number} is over; its seed was {seed}. Try `spades review`."
        which = "" if self.session.log.resumable() == number else f" --match {number}"
        return f"Match {number} is saved. Resume it with `spades play{which}`."


def played_on(session: Session, settings: Settings) -> Activity:
    return Playing(session, settings, "Playing on as")


EXITS = Exits(played_on, Trying)
