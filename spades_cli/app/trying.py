"""A scratch line is a past hand played on from another move, in a log that is only in memory."""

from dataclasses import replace
from pathlib import Path

from spades_cli.app.activity import Handler
from spades_cli.app.messages import Message, Place, reply
from spades_cli.app.scene import Scene
from spades_cli.app.seated import Seated
from spades_cli.app.session import Session, events_from, new_match
from spades_cli.app.stepping import Stepping
from spades_cli.app.whatif import weighed_against
from spades_cli.app.words import Word
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action
from spades_cli.game.match import Step
from spades_cli.players.levels import action_of, hard
from spades_cli.store.log import Log


class Trying(Seated):
    """This activity plays out a scratch line, and sets its result beside the real one."""

    def __init__(self, past: Stepping, place: int, action: Action | None) -> None:
        """Start the line. With no action it is a second try, with only one's own cards shown."""
        record = past.source.record
        self.past, self.made, self.first = past, record.steps[place], action
        self.really = record.hand(self.made.after.number)[-1].after
        start = new_match(record.rules, past.seating(self.made.seat))
        _, *events = events_from(replace(record, steps=record.steps[:place]), start, "continued")
        # No deal counts as seen, so that a blind bid can be tried again.
        unseen = replace(start, standing=record.standing, origin="continued")
        session = Session.begin(Log(Path(":memory:")), [unseen, *events])
        super().__init__(session, past.settings)
        self.fork, self.finishing = session.timeline.steps.live[-1].seq, False
        self.worth: list[Message] = []
        """This is the verdict on the move at the fork. It stays in sight until the user's next."""

    def opening(self) -> list[Message]:
        if self.first:
            self.session.commit(self.first)
            return self.news()
        text = "You are back in your seat, with only your own cards. Find a better move."
        return [Message(Place.ASIDE, text, "Try again")]

    def scene(self) -> Scene:
        match, scene = self.session.match, super().scene()
        if not match.in_play:
            prompt = "The line is over, and is lost unless you keep it."
            scene = scene._replace(prompt=prompt, buttons=("return", "undo", "keep"))
        heading = f"Scratch line, as {self.seat.label}"
        return scene._replace(heading=heading, open_hands=match.hands if self.first else ())

    def words(self) -> dict[Word, Handler]:
        return super().words() | {
            Word.RETURN: lambda _: self.hand_over(self.past),
            Word.FINISH: self._finish,
            Word.KEEP: self._keep,
        }

    def answer(self, text: str) -> list[Message]:
        if self.session.match.in_play:
            return super().answer(text)
        return [reply("Choose `return`, `undo` or `keep`.")] if text else self.hand_over(self.past)

    @property
    def busy(self) -> bool:
        return self.session.match.in_play and (self.finishing or super().busy)

    def work(self) -> list[Message]:
        session = self.session
        if self.finishing and session.awaited is not None:
            session.commit(action_of(hard, session.match, session.start.seed), auto=True)
            return self.news()
        return super().work()

    def news(self) -> list[Message]:
        live = self.session.timeline.steps.live
        own = [n.item for n in live if n.seq > self.heard and n.item.seat == self.seat]
        fresh = self._worth_of(own[-1]) if own else []
        self.worth = fresh if own else self.worth
        messages = [*super().news(), *(self.worth if self.full_screen else fresh)]
        if not self.session.match.in_play and any(m.place is Place.RESULT for m in messages):
            self.finishing = False
            messages.append(Message(Place.RESULT, self._comparison()))
        return messages

    def _worth_of(self, step: Step) -> list[Message]:
        now, then = step.before.mover, self.made.before.mover
        at_fork = now._replace(table=now.table._replace(levels=then.table.levels)) == then
        action = step.move or (self.first if step.command == self.first else None)
        return [weighed_against(self.made, action, self.seat)] if at_fork and action else []

    def _comparison(self) -> str:
        team = self.seat.team
        here = f"This line nets {self.session.match.net(team):+.0f}, allowing for bags."
        real = f"The real hand netted {self.really.net(team):+.0f}."
        return f"{here} {real}" if self.really.table.finished else here

    def _finish(self, _: str) -> list[Message]:
        self.finishing = self.session.match.in_play
        return []

    def take_back(self, count: int, unit: str) -> list[Message]:
        if self.session.point_before(self.seat, count, unit) < self.fork:
            raise SpadesError("The scratch line starts after that. `return` leaves it.")
        self.finishing, self.worth = False, []
        return super().take_back(count, unit)

    def _keep(self, _: str) -> list[Message]:
        return self.hand_over(
            self.past.played_on(self.session.timeline.record(self.seat), self.seat)
        )

    def farewell(self) -> str:
        return self.past.farewell()
