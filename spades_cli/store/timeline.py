"""A timeline is a match rebuilt from its events, with what each seat has been shown."""

from itertools import takewhile
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.actions import Pass, Play
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Command, Match, Step, command_behind, step
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Person
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Phase, View
from spades_cli.records.record import Record
from spades_cli.records.typed_move import read_action
from spades_cli.store.branches import Branches


class FirstMove(NamedTuple):
    """This is a person's first try at one decision, even if they took it back."""

    step: Step
    unaided: bool
    """It was made here, with no hint or `auto`, and no sight of the hidden cards."""


Occasion = tuple[int, Seat, Phase, int]
"""An occasion is a seat's bid, its pass or its card to one trick, on any line.

It is named by the hand, the seat, the phase and the trick.
"""


def _occasion(match: Match) -> Occasion:
    return match.number, match.table.turn, match.table.phase, len(match.table.tricks)


class Timeline:
    """A timeline holds every line of one match, and knows what is hidden from whom.

    `fold` takes the match's events in order, and checks each against the rules. `match` is then the
    position on the live line, and `record` gives a line as one seat may see it.
    """

    def __init__(self, match_id: int, start: ev.MatchStarted, given: int = 0) -> None:
        self.id, self.start, self.seq = match_id, start, 1
        self.seating, self._levels = start.seating, start.seating.levels
        """This is who sits where now."""
        self.people = start.seating
        """This has each person in their seat, even while a computer stands in."""
        self.steps = Branches[Step]()
        self.notices: dict[int, ev.Notice] = {}
        self.deals: dict[int, Deal] = {}
        self.hand_of: dict[int, int] = {}
        """This gives the hand that each deal or move belongs to, by its event's number."""
        self.owed: list[ev.GameEvent] = []
        """The rules say that these results must come next in the log."""
        self.given = given
        """This many of the first events came from a file or a replay, and were not played here."""
        self.shown = {seat: set(range(1, start.known_deals + 1)) for seat in SEATS}
        """These are the deals in which each seat has seen its cards, on any line."""
        self.helped: set[tuple[int, View]] = set()
        """A seat had help at these positions, on any line. Each is a hand's number and a view."""
        self.revealed: dict[Seat, int] = {}
        """This is how many deals there had been when each seat last saw all the cards."""
        self.first_scored: dict[int, tuple[int, Standing]] = {}
        """This has, for each hand, the event that first scored it and the standing then."""
        self._first: dict[Occasion, FirstMove] = {}
        self._prompted: set[tuple[Occasion, bool]] = set()
        """The coach or a stand-in has shown a move on these occasions, face down or not."""
        self._open_deals = start.known_deals if start.origin == "continued" else 0
        """A replay, or the end of the match, has laid open this many of the first deals."""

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
            if isinstance(event, ev.HandScored):
                self.first_scored.setdefault(match.number, (self.seq, event.standing))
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
            self._prompted.add((_occasion(match), match.mover.face_down))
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
        elif taken.move and not taken.before.table.claimed:
            if self._levels[taken.seat] is None:
                self._note_if_first(taken)
            elif self.people.is_person(taken.seat):
                self._prompted.add((_occasion(taken.before), taken.before.mover.face_down))
        if match.over:
            self._open_deals = len(self.deals)
        for seat, shown in self.shown.items() if match.over or not match.table.tricks else ():
            if match.over:
                shown.update(self.deals)
            elif match.number not in shown and not match.face_down(seat):
                shown.add(match.number)

    def _note_if_first(self, taken: Step) -> None:
        hand, occasion = taken.before.number, _occasion(taken.before)
        if hand not in self.first_scored:
            is_open = hand <= max(self.revealed.get(taken.seat, 0), self._open_deals)
            prompted = (occasion, taken.before.mover.face_down) in self._prompted
            unaided = self.seq > self.given and not (is_open or prompted)
            self._first.setdefault(occasion, FirstMove(taken, unaided))

    def first_moves(self, hand: int, person: Seat) -> list[FirstMove]:
        """Return the bid, the pass and the card to each trick, as first made, on whatever line."""
        return [move for occasion, move in self._first.items() if occasion[:2] == (hand, person)]

    def made_by_another(self) -> list[Step]:
        """Return the live line's moves that a person's seat made while somebody else had it.

        That is a stand-in, or a person of another name whose link has since been replaced.
        """
        changes = [(seq, n) for seq, n in self.notices.items() if isinstance(n, ev.SeatTaken)]
        seating, found = self.start.seating, []
        for node in self.steps.live:
            while changes and changes[0][0] < node.seq:
                _, change = changes.pop(0)
                seating = seating.giving(change.seat, change.occupant)
            seat = node.item.seat
            if seating.occupants[seat] not in (self.people.occupants[seat], Person()):
                found.append(node.item)
        return found

    def was_aided(self, taken: Step) -> bool:
        return (taken.before.number, taken.before.mover) in self.helped

    def was_given(self, taken: Step) -> bool:
        given = takewhile(lambda node: node.seq <= self.given, self.steps.live)
        return any(node.item == taken for node in given)

    @property
    def hidden(self) -> frozenset[int]:
        """No command may show the cards of these deals, which the live line has not finished."""
        match = self.match
        if match.over:
            return frozenset()
        imported = self.start.known_deals if self.start.origin == "imported" else 0
        finished = match.number - 1 if match.in_play else match.number
        return frozenset(number for number in self.deals if number > max(finished, imported))

    def hides(self, hand: int, command: Command, viewer: Seat) -> bool:
        """Return whether a move, on whatever line, names a card that the viewer may not place."""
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
        """Return one line of the match as the viewer may see it.

        An abandoned line stops where it would show a card that is hidden again.
        """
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
        """Return the match as it stood after each finished hand of the live line."""
        return [node.item.after for node in self.steps.live if node.item.after.table.finished]
