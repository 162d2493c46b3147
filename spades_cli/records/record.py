"""A match, or part of one, as a checked sequence of steps: what replay, review and export read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from spades_cli.errors import SpadesError
from spades_cli.game.match import Command, Match, Step, steps
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table
from spades_cli.records.move_recorder import MoveRecorder
from spades_cli.records.partial_hand import PartialHand


@dataclass
class Record(MoveRecorder):
    rules: RuleSet
    standing: Standing = field(default_factory=Standing)
    title: str = ""
    steps: list[Step] = field(default_factory=list)
    hidden: frozenset[int] = frozenset()
    """The numbers of the hands in which only the viewer's own cards may be shown."""
    known: dict[int, tuple[Seat, ...]] = field(default_factory=dict)
    """For each hand with unknown cards, the seats whose cards are real and not stand-ins."""
    levels: Levels = PEOPLE

    @property
    def end(self) -> Match:
        if self.steps:
            return self.steps[-1].after
        return Match.new(self.rules, self.standing, self.levels)

    @property
    def table(self) -> Table:
        return self.end.table

    def hands(self) -> dict[int, list[Step]]:
        """The steps of each hand, by its number; the first is the deal."""
        return {n: list(hand) for n, hand in groupby(self.steps, lambda step: step.after.number)}

    def hand(self, number: int) -> list[Step]:
        hands = self.hands()
        if number not in hands:
            raise SpadesError(f"There is no hand {number} here; the last is hand {len(hands)}.")
        return hands[number]

    def add(self, commands: Iterable[Command]) -> None:
        self.steps.extend(steps(self.end, commands))

    def add_partial_hand(self, sketch: PartialHand) -> None:
        self.add(sketch.commands())
        if (known := sketch.known) != SEATS:
            self.known[self.end.number] = known

    def refuse_unknown_cards(self, purpose: str, up_to_hand: int) -> None:
        if unknown := [number for number in self.known if number <= up_to_hand]:
            raise SpadesError(f"Hand {unknown[0]} has unknown cards, so it cannot be {purpose}.")
