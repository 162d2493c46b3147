"""A match, or part of one, as a checked sequence of steps: what replay, review and export read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from spades_cli.errors import SpadesError
from spades_cli.game.actions import BlindBid, Claim, Decline, Pass, Play
from spades_cli.game.cards import Cards, show
from spades_cli.game.match import Command, Match, Step, steps
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.records.files import at
from spades_cli.records.notation import parse_bid


@dataclass
class Record:
    rules: RuleSet
    standing: Standing = field(default_factory=Standing)
    title: str = ""
    steps: list[Step] = field(default_factory=list)
    hidden: frozenset[int] = frozenset()
    """The numbers of the hands in which only the viewer's own cards may be shown."""

    @property
    def end(self) -> Match:
        return self.steps[-1].after if self.steps else Match.new(self.rules, self.standing)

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

    def add_blind_bids(self, named: Mapping[Seat, int]) -> None:
        """Anyone else who is asked declines."""
        for seat in sorted(named, key=self.end.table.bid_order.index):
            while (table := self.end.table).offering and seat in table.waiting[1:]:
                self.add([Decline(table.turn)])
            with at(f"{seat.label} bids blind {named[seat]}"):
                self.add([BlindBid(seat, named[seat])])

    def add_passes(self, passes: Mapping[Seat, Cards]) -> None:
        due = self.end.table.passers
        for seat in sorted(passes, key=(*due, *passes).index):
            with at(f"{seat.label} passes"):
                self.add([Pass(seat, passes[seat])])

    def _decline_offers(self) -> None:
        while self.end.table.offering:
            self.add([Decline(self.end.table.turn)])

    def add_bids(self, bids: Sequence[object]) -> None:
        """As they are written, in order."""
        if len(bids) > 4:
            raise SpadesError(f"There are {len(bids)} bids; a hand has four.")
        for written in bids:
            self._decline_offers()
            bid = parse_bid(written, self.end.table.turn)
            with at(f"{bid.seat.label} bids {written}"):
                self.add([bid])

    def add_claim(self) -> None:
        with at(f"{self.end.table.turn.label} claims"):
            self.add([Claim(self.end.table.turn)])

    def add_trick(self, cards: Cards) -> None:
        """The next trick, or the start of it, in order of play."""
        if self.end.table.trick:
            raise SpadesError("The trick before this one has fewer than four cards.")
        if len(cards) > 4:
            raise SpadesError(f"There are {len(cards)} cards; a trick has four.")
        for card in cards:
            with at(f"{self.end.table.turn.label} plays {show(card)}"):
                self.add([Play(self.end.table.turn, card)])
