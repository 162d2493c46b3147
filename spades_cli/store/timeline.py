"""A match rebuilt from its events, with what each seat has been shown and what stays hidden."""

from itertools import takewhile
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.actions import Pass, Play
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Command, Match, Step, command_behind, step
from spades_cli.game.seating import PEOPLE, Person
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Phase, View
from spades_cli.records.record import Record
from spades_cli.records.typed import read_action
from spades_cli.store.branches import Branches


class FirstMove(NamedTuple):
    step: Step
    unaided: bool
    """Made here, with no hint or `auto`, and no sight of the hidden cards."""


class Timeline:
    """Every event is checked against the rules as it is folded in."""

    def __init__(self, match_id: int, start: ev.MatchStarted, given: int = 0) -> None:
        self.id, self.start, self.seq = match_id, start, 1
        self.seating, self._levels = start.seating, start.seating.levels
        """As it is now."""
        self.people = start.seating
        """With each person in their seat, even while a computer stands in."""
        self.steps = Branches[Step]()
        self.notices: dict[int, ev.Notice] = {}
        self.deals: dict[int, Deal] = {}
        self.hand_of: dict[int, int] = {}
        """The number of the hand that each deal or move belongs to, by its event's number."""
        self.owed: list[ev.GameEvent] = []
        """Results that the rules say must come next in the log."""
        self.given = given
        """How many of the first events came from a file or a replay, and were not played here."""
        self.shown = {seat: set(range(1, start.known_deals + 1)) for seat in SEATS}
        """The deals in which each seat has seen its cards, on any line."""
        self.helped: set[tuple[int, View]] = set()
        """Where a seat had help with a move, on any line: the hand, and its view."""
        self.revealed: dict[Seat, int] = {}
        """How many deals there had been when each seat last saw all the cards."""
        self._first: dict[tuple[int, Seat], dict[tuple[Phase, int], FirstMove]] = {}

    @property
    def owner(self) -> Seat:
        return self.start.seating.owner

    @property
    def match(self) -> Match:
        start, live = self.start, self.steps.live
        match = live[-1].item.after if live else Match.new(start.rules, start.standing)
        # Moves that came from a file were not made by the computers that are seated now.
        levels = PEOPLE if start.origin == "imported" and self.seq < self.given else self._levels
        if match.table.levels == levels:
            return match
        return match._replace(table=match.table._replace(levels=levels))

    def fold(self, event: ev.Event) -> None:
        match = self.match
        self.seq += 1
        if isinstance(event, ev.Notice):
            self.notices[self.seq] = event
        if self.owed:
            if event != self.owed.pop(0):
                raise SpadesError("It is not the result that the rules give.")
        elif isinstance(event, ev.Rewound):
            self.steps.rewind(event.to)
            if [node.seq for node in self.steps.live[-1:]] != [event.to]:
                raise SpadesError("It goes back to no point on the live line.")
        elif isinstance(event, ev.Aided) and event.kind == "reveal":
            self.shown[event.seat].update(self.deals)
            self.revealed[event.seat] = len(self.deals)
        elif isinstance(event, ev.Aided):
            if event.kind == "warning":  # a move that was thought better of is still a try
                self._note_if_first(step(match, read_action(match.view(event.seat), event.move)))
            self.helped.add((match.number, match.view(event.seat)))
        elif isinstance(event, ev.SeatTaken):
            self._seat(event)
        elif (command := command_behind(event)) is None:
            raise SpadesError("Nothing gave rise to it.")
        else:
            self._advance(step(match, command), event)

    def _seat(self, taken: ev.SeatTaken) -> None:
        if not self.people.is_person(taken.seat):
            raise SpadesError("That seat is a computer's.")
        self.seating = self.seating.giving(taken.seat, taken.occupant)
        self._levels = self.seating.levels
        if isinstance(taken.occupant, Person):
            self.people = self.people.giving(taken.seat, taken.occupant)

    def _advance(self, taken: Step, event: ev.Event) -> None:
        if taken.events[0] != event:
            raise SpadesError("It is not as the rules give it.")
        match, self.owed = taken.after, taken.events[1:]
        self.steps.add(taken, self.seq + len(self.owed))
        self.hand_of[self.seq] = match.number
        if isinstance(taken.command, Deal):
            self.deals.setdefault(match.number, taken.command)
        elif self._levels[taken.seat] is None and taken.move and not taken.before.table.claimed:
            self._note_if_first(taken)
        for seat, shown in self.shown.items() if match.over or not match.table.tricks else ():
            if match.over:
                shown.update(self.deals)
            elif match.number not in shown and not match.face_down(seat):
                shown.add(match.number)

    def _note_if_first(self, taken: Step) -> None:
        hand, seat, table = taken.before.number, taken.seat, taken.before.table
        replayed = self.start.known_deals if self.start.origin == "continued" else 0
        open_deal = hand <= max(self.revealed.get(seat, 0), replayed)
        unaided = self.seq > self.given and not (open_deal or self.was_aided(taken))
        moves = self._first.setdefault((hand, seat), {})
        moves.setdefault((table.phase, len(table.tricks)), FirstMove(taken, unaided))

    def first_moves(self, hand: int, person: Seat) -> list[FirstMove]:
        """The bid, the pass and the card to each trick, as first made, on whatever line."""
        return list(self._first.get((hand, person), {}).values())

    def was_aided(self, taken: Step) -> bool:
        return (taken.before.number, taken.before.mover) in self.helped

    def was_given(self, taken: Step) -> bool:
        given = takewhile(lambda node: node.seq <= self.given, self.steps.live)
        return any(node.item == taken for node in given)

    @property
    def hidden(self) -> frozenset[int]:
        """The deals whose cards no command may show: those not finished on the live line."""
        match = self.match
        if match.over:
            return frozenset()
        imported = self.start.known_deals if self.start.origin == "imported" else 0
        finished = match.number - 1 if match.in_play else match.number
        return frozenset(number for number in self.deals if number > max(finished, imported))

    def hides(self, hand: int, command: Command, viewer: Seat) -> bool:
        """Whether a move, made on whatever line, names a card that the viewer may not place."""
        if hand not in self.hidden or not isinstance(command, Play | Pass):
            return False
        known = set(self.deals[hand].hands[viewer])
        if hand == self.match.number:
            known.update(self.match.passes[viewer.partner])
            known.update(play.card for play in self.match.table.plays)
        if isinstance(command, Pass):
            return command.seat.team != viewer.team or not known.issuperset(command.cards)
        return command.card not in known

    def record(self, viewer: Seat, line: int = 0, reveal: bool = False) -> Record:
        """An abandoned line stops where it would show a card that is hidden again."""
        if line > self.steps.abandoned:
            raise SpadesError(
                f"Match {self.id} has no abandoned line {line}; it has {self.steps.abandoned}."
            )

        def is_open(taken: Step) -> bool:
            theirs = isinstance(taken.command, Pass) and taken.seat.team != viewer.team
            # The other side's pass can stay, since no note on it names its cards.
            return theirs or not self.hides(taken.after.number, taken.command, viewer)

        steps = [node.item for node in self.steps.line(line)]
        if line and not reveal:
            steps = list(takewhile(is_open, steps))
        hidden = frozenset() if reveal else self.hidden
        return Record(self.start.rules, self.start.standing, self.start.title, steps, hidden)

    def hand_ends(self) -> list[Match]:
        """The match after each finished hand of the live line."""
        return [node.item.after for node in self.steps.live if node.item.after.table.finished]

    def scored_at(self, last: Step) -> int:
        """The number of the hand_scored event, for the last step of a hand on any line."""
        lines = map(self.steps.line, range(self.steps.abandoned + 1))
        end = next(node.seq for line in lines for node in line if node.item == last)
        from_the_end = [type(event) for event in reversed(last.events)].index(ev.HandScored)
        return end - from_the_end
