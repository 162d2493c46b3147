"""Stepping through a past match."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Message, Place, hand_score, reply
from spades_cli.app.scene import MenuItem, Scene
from spades_cli.app.session import Session, events_from, new_match, seating_from
from spades_cli.app.source import Source
from spades_cli.app.why import named_move, why
from spades_cli.app.words import Word
from spades_cli.coach.findings import Grade
from spades_cli.coach.review import Decision
from spades_cli.coach.wording import MARKS
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Claim, Decline, Look
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Match, Step
from spades_cli.game.seats import SEATS
from spades_cli.records.typed import Unreadable
from spades_cli.store.log import Log
from spades_cli.store.settings import Settings
from spades_cli.tutor.commentary import annotated, seen_move
from spades_cli.tutor.naming import deed_text, name

PlayOn = Callable[[Session, Settings], Activity]
"""Starts play in a new match. It is handed in, since play leads back here by way of a review."""
_STOPS: dict[str, Callable[[Step], bool]] = {
    "move": lambda step: True,
    "trick": lambda step: step.after.table.between_tricks or isinstance(step.command, Deal),
    "hand": lambda step: isinstance(step.command, Deal),
}


class Frame(NamedTuple):
    """A deal, a move, a claim or a resignation."""

    step: Step
    place: int
    """Among the record's steps."""
    number: int
    """Of moves made so far in the match."""


class Stepping(Activity):
    """What a replay and a review share."""

    def __init__(self, source: Source, settings: Settings, play_on: PlayOn) -> None:
        super().__init__(settings)
        self.play_on, self.seat = play_on, source.seat
        """The one at the bottom of the screen, where its cards may be shown."""
        self._load(source)

    def _load(self, source: Source) -> None:
        self.source, steps, wanted = source, source.record.steps, set(source.hands)
        numbers = accumulate(int(step.move is not None) for step in steps)
        self.frames = [
            Frame(step, place, number)
            for place, (step, number) in enumerate(zip(steps, numbers, strict=True))
            if not isinstance(step.command, Look | Decline) and step.after.number in wanted
        ]
        self.cursor = 0
        self.forks = source.session.timeline.steps.forks(source.line) if source.session else {}
        self.decisions: dict[int, Decision] = {}
        """The coach's, by the identity of their steps."""

    @property
    def frame(self) -> Frame:
        return self.frames[self.cursor]

    @property
    def hidden(self) -> bool:
        return self.frame.step.after.number in self.source.record.hidden

    def mark(self, decisions: Iterable[Decision]) -> None:
        self.decisions = {id(each.turn.step): each for each in decisions}

    def grade(self, frame: Frame) -> Grade:
        decision = self.decisions.get(id(frame.step))
        return decision.verdict.grade if decision else Grade.GOOD

    def notes(self) -> list[Message]:
        """On the move at the cursor."""
        step, source = self.frame.step, self.source
        said = annotated(step, source.you, source.open_seats(step.after.number))
        return [Message(Place.ASIDE, said), *hand_score(said)]

    def notice(self) -> list[Message]:
        return [reply(self.source.notice)] if self.source.notice else []

    def scene(self) -> Scene:
        match, source = self.frame.step.after, self.source
        shown = source.open_seats(match.number)
        seat = self.seat if self.seat in shown else shown[0]
        scene = Scene.of(match, seat, f"Hand {match.number} · {source.name}", shown == SEATS)
        prompt = f"Move {self.frame.number} of {self.frames[-1].number}."
        return scene._replace(you=source.you, prompt=prompt, menu=self._menu())

    def hand_ends(self) -> list[Match]:
        return [step.after for step in self.source.record.steps if step.after.table.finished]

    def _menu(self) -> tuple[MenuItem, ...]:
        items = []
        for frame in self.frames:
            step, current = frame.step, frame is self.frame
            hand, who = step.after.number, name(step.seat, self.source.you)
            if isinstance(step.command, Deal):
                items.append(MenuItem(f"Hand {hand}", f"hand {hand}", current))
            elif move := seen_move(step, self.source.open_seats(hand)):
                deed = deed_text(step.before.table, move).replace("passed", "pass")
                label = f"{frame.number:>3} {who:<5} {deed} {MARKS[self.grade(frame)]}"
                items.append(MenuItem(label, str(frame.number), current))
            else:
                deed = "claim" if isinstance(step.command, Claim) else "resign"
                items.append(MenuItem(f"    {who:<5} {deed}", str(frame.number), current))
            for line in self.forks.get(frame.place, ()):
                label = f"abandoned line {line}" if line else "live line"
                items.append(MenuItem(f"    ↳ {label}", f"line {line}"))
        return tuple(items)

    def words(self) -> dict[Word, Handler]:
        return {
            Word.NEXT: partial(self._step, True),
            Word.BACK: partial(self._step, False),
            Word.START: lambda _: self.go(0),
            Word.END: lambda _: self.go(len(self.frames) - 1),
            Word.JUMP: self.answer,
            Word.WHY_THIS: self._why,
            Word.PLAY_ON: self._play_on,
            Word.LINE: self._line,
        }

    def go(self, cursor: int) -> list[Message]:
        self.cursor = cursor
        return self.notes()

    def answer(self, text: str) -> list[Message]:
        if not text:
            return self._step(True, "")
        number = text.removeprefix("hand ")
        if not number.isdecimal():
            raise Unreadable(f"{text[:40]!r} means nothing in a replay.")
        for cursor, frame in enumerate(self.frames):
            if int(number) == (frame.number if number == text else frame.step.after.number):
                return self.go(cursor)
        raise SpadesError(f"There is no {'move ' if number == text else ''}{text} here.")

    def _step(self, onward: bool, unit: str) -> list[Message]:
        if (stops_at := _STOPS.get(unit or "move")) is None:
            raise SpadesError("Step by a move, a trick or a hand, like `next trick`.")
        way = range(self.cursor + 1, len(self.frames)) if onward else range(self.cursor)[::-1]
        if not way:
            raise SpadesError("That is the end." if onward else "That is the start.")
        return self.go(next((each for each in way if stops_at(self.frames[each].step)), way[-1]))

    def _why(self, named: str) -> list[Message]:
        step, source = self.frame.step, self.source
        if self.hidden:
            raise SpadesError("`why` has to wait until this hand is over.")
        if named:
            step = named_move(source.record.hand(step.after.number), named, source.seat)
        if step.move is None:
            raise SpadesError("Step to a bid, a pass or a card first.")
        if step.seat not in source.open_seats(step.after.number):
            raise SpadesError(f"{step.seat.label}'s cards are not known, so the coach cannot say.")
        return [why(step, source.you)]

    def _line(self, number: str) -> list[Message]:
        source, session = self.source, self.source.session
        if not session or not (last := session.timeline.steps.abandoned):
            raise SpadesError("Nothing was rewound here, so there is only one line.")
        if not number.isdecimal():
            raise SpadesError(f"Choose `line 0`, the live line, up to `line {last}`.")
        other = Source.of_match(session, source.seat, int(number), source.revealed)
        self._load(other._replace(you=source.you))
        fork = next((place for place, lines in self.forks.items() if source.line in lines), 0)
        self.cursor = sum(frame.place <= fork for frame in self.frames[1:])
        return self.opening()

    def _play_on(self, _: str) -> list[Message]:
        if self.frame.step.after.over:
            raise SpadesError("The match is over here. Step back first.")
        record, parent = self.source.record, self.source.session
        if parent and self.hidden:
            parent.reveal(self.source.seat)  # finishing the copy will show this deal's cards
        seating = parent.start.seating if parent else seating_from(self.settings)
        so_far = replace(record, steps=record.steps[: self.frame.place + 1])
        events = events_from(so_far, new_match(record.rules, seating), "continued")
        session = Session.begin(parent.log if parent else Log(), events)
        return self.hand_over(self.play_on(session, self.settings))
