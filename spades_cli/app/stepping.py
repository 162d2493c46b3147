"""This module has what a replay and a review share."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import accumulate
from math import inf
from typing import NamedTuple

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Message, Place, hand_score, reply
from spades_cli.app.movelist import Frame, MoveList
from spades_cli.app.scene import Scene
from spades_cli.app.session import Session, events_from, new_match, seating_from
from spades_cli.app.source import Source
from spades_cli.app.whatif import other_move, weighed_against
from spades_cli.app.why import named_move, why
from spades_cli.app.words import Word
from spades_cli.coach.findings import Grade
from spades_cli.coach.review import Decision
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import annotated
from spades_cli.game.actions import Action, Bid, Decline, Look
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Match, Step
from spades_cli.game.seating import PEOPLE, Seating
from spades_cli.game.seats import SEATS, Seat
from spades_cli.records.record import Record
from spades_cli.records.typed_move import read_action
from spades_cli.store.log import Log
from spades_cli.store.settings import Settings

_STOPS: dict[str, Callable[[Step], bool]] = {
    "move": lambda step: True,
    "trick": lambda step: step.after.table.between_tricks or isinstance(step.command, Deal),
    "hand": lambda step: isinstance(step.command, Deal),
}


class Exits(NamedTuple):
    """These start the activities that lead from a replay into play.

    They are handed in, since play leads back here by way of a review.
    """

    play_on: Callable[[Session, Settings], Activity]
    scratch: Callable[["Stepping", int, Action | None], Activity]
    """This starts a scratch line before the step at a place, with a move or to try again."""


class Stepping(Activity):
    """This activity moves a cursor through a past match, and tries other moves from there."""

    def __init__(self, source: Source, settings: Settings, exits: Exits) -> None:
        super().__init__(settings)
        self.exits, self.seat = exits, source.seat
        """`seat` is the one at the bottom of the screen, where its cards may be shown."""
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
        """The coach's decisions are found by the identity of their steps."""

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
        """Return the notes on the move at the cursor."""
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
        menu = tuple(MoveList(source, self.frame, self.grade, self.forks).items(self.frames))
        scene = scene._replace(you=source.you, prompt=prompt, menu=menu)
        step = self.frame.step
        if (
            self.full_screen
            and isinstance(step.move, Bid)
            and step.seat in shown
            and not self.hidden
        ):
            bids = scene._replace(view=step.before.mover).asking("").buttons
            return scene._replace(
                prompt=f"{prompt} To try another bid, click it, or type like `bid 4`.",
                buttons=bids,
                verb="bid",
            )
        return scene

    def hand_ends(self) -> list[Match]:
        return [step.after for step in self.source.record.steps if step.after.table.finished]

    def words(self) -> dict[Word, Handler]:
        return {
            Word.NEXT: partial(self._step, True),
            Word.BACK: partial(self._step, False),
            Word.START: lambda _: self.go(0),
            Word.END: lambda _: self.go(len(self.frames) - 1),
            Word.JUMP: self.answer,
            Word.WHAT_IF: self._what_if,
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
        if not (wanted := re.fullmatch(r"(?:(hand|trick|move) ?)?(\d{1,9})", text)):
            return self._what_if(text)
        unit, number = wanted[1] or "move", int(wanted[2])
        for cursor, frame in enumerate(self.frames):
            trick = frame.trick if frame.hand == self.frame.hand else None
            if number == {"move": frame.number, "trick": trick, "hand": frame.hand}[unit]:
                return self.go(cursor)
        raise SpadesError(f"There is no {unit} {number} here.")

    def _what_if(self, text: str) -> list[Message]:
        if not text:
            raise SpadesError("Name the move to try, like `QS` or `bid 4`.")
        shown = self.source.open_seats(self.frame.hand)
        hand = [frame for frame in self.frames if frame.hand == self.frame.hand]
        if self.hidden:
            read_action(self.frame.step.after.view(self.source.seat), text)
            raise SpadesError("Trying another move has to wait until this hand is over.")
        frame, action = other_move(hand, self.frame, self.seat, shown, text)
        return self.try_from(frame, action)

    def try_from(self, frame: Frame, action: Action | None) -> list[Message]:
        if action and min(self.source.record.known, default=inf) <= frame.hand:
            return [
                weighed_against(frame.step, action, self.source.you),
                reply("Some cards are not known, so the hand cannot be played on."),
            ]
        return self.hand_over(self.exits.scratch(self, frame.place, action))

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
        if (parent := self.source.session) and self.hidden:
            parent.reveal(self.source.seat)  # finishing the copy will show this deal's cards
        record = self.source.record
        so_far = replace(record, steps=record.steps[: self.frame.place + 1])
        return self.hand_over(self.played_on(so_far, self.source.seat))

    def seating(self, seat: Seat) -> Seating:
        """Seat the user here. Computers keep their seats, and take over from other people."""
        parent, usual = self.source.session, seating_from(self.settings, seat)
        levels = parent.start.seating.levels if parent else PEOPLE
        others = (
            usual.occupants[s] if s == seat else levels[s] or usual.occupants[s] for s in SEATS
        )
        return Seating(tuple(others), seat)

    def played_on(self, so_far: Record, seat: Seat) -> Activity:
        """Start a new match in the log from this record, and return the activity for it."""
        events = events_from(so_far, new_match(so_far.rules, self.seating(seat)), "continued")
        log = self.source.session.log if self.source.session else Log()
        return self.exits.play_on(Session.begin(log, events), self.settings)
