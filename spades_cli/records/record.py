"""A record is a match, or part of one, as a list of deals and moves checked against the rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from spades_cli.errors import SpadesError
from spades_cli.game.match import Command, Match, Step, steps
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table
from spades_cli.records.move_recorder import MoveRecorder
from spades_cli.records.partial_hand import PartialHand


@dataclass
class Record(MoveRecorder):
    """A record holds the deals and moves of a match, or of part of one, in order.

    Each is kept as a `Step`, with the state of the match before and after it. Imported files and
    saved matches are both read into records, and replay, review and export work from them. `add`
    checks each move against the rules, so a record never holds an illegal one.
    """

    rules: RuleSet
    standing: Standing
    """This holds the score and the bags from before the record's first hand."""
    title: str = ""
    steps: list[Step] = field(default_factory=list)
    hidden: frozenset[int] = frozenset()
    """In the hands with these numbers, only the viewer's own cards may be shown."""
    known: dict[int, tuple[Seat, ...]] = field(default_factory=dict)
    """For each hand that has unknown cards, this gives the seats whose cards are real.

    The other seats hold placeholder cards, which must never be shown or stored.
    """
    levels: Levels = PEOPLE

    @classmethod
    def new(cls, rules: RuleSet) -> "Record":
        """Return an empty record of a match that starts from no score."""
        return cls(rules, Standing.opening(rules))

    @property
    def end(self) -> Match:
        """This is the state of the match after the last recorded move or deal, if there is one.

        For an empty record, it is the state before the first deal.
        """
        if self.steps:
            return self.steps[-1].after
        return Match.new(self.rules, self.standing, self.levels)

    @property
    def table(self) -> Table:
        return self.end.table

    def hands(self) -> dict[int, list[Step]]:
        """Return each hand's deal and the moves that followed it, by the hand's number."""
        return {n: list(hand) for n, hand in groupby(self.steps, lambda step: step.after.number)}

    def hand(self, number: int) -> list[Step]:
        """Return the deal and moves of the hand with this number, or raise an error if absent."""
        hands = self.hands()
        if number not in hands:
            raise SpadesError(f"There is no hand {number} here; the last is hand {len(hands)}.")
        return hands[number]

    def add(self, commands: Iterable[Command]) -> None:
        self.steps.extend(steps(self.end, commands))

    def add_partial_hand(self, partial: PartialHand) -> None:
        """Add a hand in which some cards may be unknown, and note whose cards are all known."""
        self.add(partial.commands())
        if (known := partial.known) != self.rules.form.seats:
            self.known[self.end.number] = known

    def known_in(self, hand: int) -> tuple[Seat, ...]:
        """Return the seats whose cards are known in the hand with this number."""
        return self.known.get(hand, self.rules.form.seats)

    def refuse_unknown_cards(self, purpose: str, up_to_hand: int) -> None:
        """Raise an error if any hand up to this one has unknown cards.

        `purpose` ends the message, as in "so it cannot be imported".
        """
        if unknown := [number for number in self.known if number <= up_to_hand]:
            raise SpadesError(f"Hand {unknown[0]} has unknown cards, so it cannot be {purpose}.")
