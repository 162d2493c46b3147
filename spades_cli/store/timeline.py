"""This module rebuilds a match from its saved events, and tracks which cards each player saw."""

from itertools import takewhile
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.actions import Pass, Play
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Command, Match, Step, command_behind, step
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Person
from spades_cli.game.seats import Seat
from spades_cli.game.table import Phase, View
from spades_cli.records.record import Record
from spades_cli.records.typed_move import read_action
from spades_cli.store.branches import Branches


class FirstAttempt(NamedTuple):
    """This is the move that a person first chose for a bid, pass or card, even if they undid it."""

    step: Step
    unaided: bool
    """This is true if the person chose the move in this program and without help.

    Help means a hint, having the computer choose the move, or having seen the hidden cards.
    """


Occasion = tuple[int, Seat, Phase, int]
"""An occasion identifies one turn, such as South's card to trick 3 of hand 2.

It is the hand's number, the seat, the phase of the hand and the count of completed tricks. It stays
the same if the turn is undone and played again.
"""


def _occasion(match: Match) -> Occasion:
    return match.number, match.table.turn, match.table.phase, len(match.table.tricks)


class Timeline:
    """A timeline is the full history of one match, including the moves that were undone.

    It also knows which cards each player may see. Pass the match's events to `fold` in order, which
    checks each against the rules. `match` is then the current state of play, and `record` gives the
    moves as one player may see them.
    """

    def __init__(self, match_id: int, start: ev.MatchStarted, given: int = 0) -> None:
        self.id, self.start, self.seq = match_id, start, 1
        self.seating, self._levels = start.seating, start.seating.levels
        """This is who sits where now."""
        self.people = start.seating
        """This says who each seat belongs to, even while a computer plays for an absent person."""
        self.steps = Branches[Step]()
        self.notices: dict[int, ev.Notice] = {}
        self.deals: dict[int, Deal] = {}
        self.hand_of: dict[int, int] = {}
        """This maps the event number of each deal or move to the number of its hand."""
        self.owed: list[ev.GameEvent] = []
        """These events must come next, as results of the last move, such as a trick being won."""
        self.given = given
        """This many of the first events came from a file or a replay, and were not played here."""
        self.shown = {seat: set(range(1, start.known_deals + 1)) for seat in start.rules.form.seats}
        """For each seat, these are the numbers of the hands in which it has seen its own cards."""
        self.helped: set[tuple[int, View]] = set()
        """These are the moments at which a player had help, such as a hint, even if later undone.

        Each is the number of the hand, and what that player could see at the time.
        """
        self.revealed: dict[Seat, int] = {}
        """For each player who was shown everyone's cards, this counts the hands dealt by then."""
        self.first_scored: dict[int, tuple[int, Standing]] = {}
        """This maps a hand's number to the event that first scored it, and the score after it."""
        self.pars: dict[int, ev.ParSet] = {}
        """In a daily deal, this has par for each finished hand, once it has been worked out."""
        self._first: dict[Occasion, FirstAttempt] = {}
        self._prompted: set[tuple[Occasion, bool]] = set()
        """At these turns, the coach showed a person a move, or a computer made it for them.

        Each comes with whether the person's cards were still face down.
        """
        self._open_deals = start.known_deals if start.origin == "continued" else 0
        """Everyone's cards have been shown for this many hands, counting from the first.

        That happens in a replay, or when the match ends.
        """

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
        elif isinstance(event, ev.ParSet):
            self.pars.setdefault(event.hand, event)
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
            self._first.setdefault(occasion, FirstAttempt(taken, unaided))

    def first_moves(self, hand: int, person: Seat) -> list[FirstAttempt]:
        """Return a person's first choice at each of their turns in a hand, even if later undone."""
        return [move for occasion, move in self._first.items() if occasion[:2] == (hand, person)]

    def made_by_another(self) -> list[Step]:
        """Return the moves that were made for a person while someone else had their seat.

        That is a computer, or a person of another name who had the seat earlier. Moves that were
        undone are left out.
        """
        changes = [(seq, n) for seq, n in self.notices.items() if isinstance(n, ev.SeatTaken)]
        found = []
        for node in self.steps.live:
            seat = node.item.seat
            before = [n.occupant for seq, n in changes if n.seat == seat and seq < node.seq]
            since = [n.occupant for seq, n in changes if n.seat == seat and seq > node.seq]
            mover = [self.start.seating.occupant(seat), *before][-1]
            if isinstance(mover, Person):
                # A seat is left nameless when it changes hands. Until then a new name is their own.
                stay = takewhile(lambda each: each != Person(), since)
                mover = [mover, *(each for each in stay if isinstance(each, Person))][-1]
            if mover not in (self.people.occupants[seat], Person()):
                found.append(node.item)
        return found

    def was_aided(self, taken: Step) -> bool:
        return (taken.before.number, taken.before.mover) in self.helped

    def was_given(self, taken: Step) -> bool:
        given = takewhile(lambda node: node.seq <= self.given, self.steps.live)
        return any(node.item == taken for node in given)

    @property
    def hidden(self) -> frozenset[int]:
        """These are the numbers of the unfinished hands, whose cards must not be shown yet."""
        match = self.match
        if match.over:
            return frozenset()
        imported = self.start.known_deals if self.start.origin == "imported" else 0
        finished = match.number - 1 if match.in_play else match.number
        return frozenset(number for number in self.deals if number > max(finished, imported))

    def _side(self, seat: Seat) -> tuple[Seat, ...]:
        return self.start.rules.form.side_of(seat).seats

    def hides(self, hand: int, command: Command, viewer: Seat) -> bool:
        """Return whether showing this card or pass would tell the viewer who has a hidden card."""
        if hand not in self.hidden or not isinstance(command, Play | Pass):
            return False
        known = set(self.deals[hand].hands[viewer])
        if hand == self.match.number:
            known.update(self.match.view(viewer).received)
            known.update(play.card for play in self.match.table.plays)
        if isinstance(command, Pass):
            return command.seat not in self._side(viewer) or not known.issuperset(command.cards)
        return command.card not in known

    def record(self, viewer: Seat, line: int = 0, reveal: bool = False) -> Record:
        """Return the match's deals and moves, with only what the viewer may see of the cards.

        `line` is 0 for the match as it stands, or the number of a version that an undo left behind.
        Such a version is cut off before any move that would give away a card that is now hidden.
        """
        if line > self.steps.abandoned:
            raise SpadesError(
                f"Match {self.id} has no abandoned line {line}; it has {self.steps.abandoned}."
            )

        def is_open(taken: Step) -> bool:
            theirs = isinstance(taken.command, Pass) and taken.seat not in self._side(viewer)
            # The other side's pass can stay, since no note on it names its cards.
            return theirs or not self.hides(taken.after.number, taken.command, viewer)

        steps = [node.item for node in self.steps.line(line)]
        if line and not reveal:
            steps = list(takewhile(is_open, steps))
        hidden = frozenset() if reveal else self.hidden
        return Record(self.start.rules, self.start.standing, self.start.title, steps, hidden)

    def hand_ends(self) -> list[Match]:
        """Return the state of the match after each finished hand, leaving out any undone."""
        return [node.item.after for node in self.steps.live if node.item.after.table.finished]
