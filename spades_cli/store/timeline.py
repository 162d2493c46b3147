"""A match rebuilt from its events: the live line, the abandoned ones, and what stays hidden."""

from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Match, Step, command_behind, step
from spades_cli.game.seats import USER
from spades_cli.game.table import View
from spades_cli.records.record import Record


class Node(NamedTuple):
    step: Step
    seq: int
    """Of the step's last event."""
    parent: "Node | None"


class Timeline:
    """Every event is checked against the rules as it is folded in."""

    def __init__(self, match_id: int, start: ev.MatchStarted) -> None:
        self.id, self.start, self.seq = match_id, start, 1
        self.live: list[Node] = []
        self.abandoned: list[Node] = []
        """The last node of each line that was rewound, oldest first."""
        self.deals: dict[int, Deal] = {}
        self.shown = set(range(1, start.known_deals + 1))
        """The deals in which the user has seen their cards, on any line."""
        self.hand_of: dict[int, int] = {}
        """The number of the hand that each deal or move belongs to, by its event's number."""
        self.owed: list[ev.GameEvent] = []
        """Results that the rules say must come next in the log."""
        self.helped: set[tuple[int, View]] = set()
        """Where the user had a hint or an `auto` move, on any line: the hand, and their view."""
        self.revealed: int | None = None
        """How many deals there had been at the last reveal."""
        self.given = 0
        """How many of the first events came from a file or a replay, and were not played here."""

    @property
    def match(self) -> Match:
        if self.live:
            return self.live[-1].step.after
        return Match.new(self.start.rules, self.start.standing)

    def fold(self, event: ev.Event) -> None:
        self.seq += 1
        if self.owed:
            if event != self.owed.pop(0):
                raise SpadesError("It is not the result that the rules give.")
        elif isinstance(event, ev.Rewound):
            self._rewind(event.to)
        elif isinstance(event, ev.Aided):
            if event.kind == "reveal":
                self.shown.update(self.deals)
                self.revealed = len(self.deals)
            else:
                self.helped.add((self.match.number, self.match.mover))
        elif (command := command_behind(event)) is None:
            raise SpadesError("Nothing gave rise to it.")
        else:
            self._advance(step(self.match, command), event)

    def _advance(self, taken: Step, event: ev.Event) -> None:
        if taken.events[0] != event:
            raise SpadesError("It is out of turn.")
        self.owed = taken.events[1:]
        parent = self.live[-1] if self.live else None
        self.live.append(Node(taken, self.seq + len(self.owed), parent))
        match = taken.after
        self.hand_of[self.seq] = match.number
        if isinstance(taken.command, Deal):
            self.deals.setdefault(match.number, taken.command)
        if match.over:
            self.shown.update(self.deals)
        elif match.number not in self.shown and not match.face_down(USER):
            self.shown.add(match.number)

    def _rewind(self, to: int) -> None:
        self.abandoned.append(self.live[-1])
        while self.live and self.live[-1].seq > to:
            self.live.pop()
        if not self.live or self.live[-1].seq != to:
            raise SpadesError("It goes back to no point on the live line.")

    def was_aided(self, taken: Step) -> bool:
        return (taken.before.number, taken.before.mover) in self.helped

    def was_given(self, taken: Step) -> bool:
        return any(node.step == taken for node in self.live[: self.given] if node.seq <= self.given)

    @property
    def hidden(self) -> frozenset[int]:
        """The deals whose cards no command may show: those not finished on the live line."""
        match = self.match
        if match.over:
            return frozenset()
        imported = self.start.known_deals if self.start.origin == "imported" else 0
        finished = match.number - match.in_play
        return frozenset(number for number in self.deals if number > max(finished, imported))

    def record(self, line: int = 0, reveal: bool = False) -> Record:
        """The live line, or the abandoned line of this number (from 1).

        An abandoned line stops where it would show a card that is back in a hidden hand.
        """
        if line > len(self.abandoned):
            raise SpadesError(
                f"Match {self.id} has no abandoned line {line}; it has {len(self.abandoned)}."
            )
        hidden = frozenset() if reveal else self.hidden
        steps, open_cards = [], self.open_cards()
        for node in lineage(self.abandoned[line - 1]) if line else self.live:
            number, command = node.step.after.number, node.step.command
            is_card = not isinstance(command, Deal) and not node.step.before.table.bidding
            if (
                number in hidden
                and is_card
                and node.step.seat != USER
                and (number, command) not in open_cards
            ):
                break
            steps.append(node.step)
        return Record(self.start.rules, self.start.standing, self.start.title, steps, hidden)

    def hand_ends(self) -> list[Match]:
        """The match after each finished hand of the live line."""
        return [node.step.after for node in self.live if node.step.after.table.finished]

    def scored_at(self, last: Step) -> int:
        """The number of the hand_scored event, for the last step of a hand on any line."""
        nodes = (node for tip in (*self.live[-1:], *self.abandoned) for node in lineage(tip))
        seq = next(node.seq for node in nodes if node.step == last)
        return seq - last.after.over  # match_ended comes after it

    def forks(self, line: int) -> dict[int, list[int]]:
        """For steps of this line, by index, the other lines that part from it there."""
        tips: list[Node | None] = [*self.live[-1:], *self.abandoned]
        place = {node.seq: index for index, node in enumerate(lineage(tips[line]))}
        forks: dict[int, list[int]] = {}
        for other, node in enumerate(tips):
            while node and node.seq not in place:
                node = node.parent
            if node and other != line:
                forks.setdefault(place[node.seq], []).append(other)
        return forks

    def open_cards(self) -> set[tuple[int, str]]:
        """The cards played in the hand now on the table, with its number."""
        return {(self.match.number, play.card) for play in self.match.table.plays}


def lineage(last: Node | None) -> list[Node]:
    nodes = []
    while last:
        nodes.append(last)
        last = last.parent
    return nodes[::-1]
