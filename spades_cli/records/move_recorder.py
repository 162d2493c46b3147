"""Taking down the moves of a hand as people write them, with no seats named."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from spades_cli.errors import SpadesError
from spades_cli.game.actions import BlindBid, Claim, Decline, Pass, Play
from spades_cli.game.cards import Cards, show
from spades_cli.game.match import Command
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table
from spades_cli.records.files import at
from spades_cli.records.notation import parse_bid


class MoveRecorder(ABC):
    @property
    @abstractmethod
    def table(self) -> Table: ...

    @abstractmethod
    def add(self, commands: Iterable[Command]) -> None:
        """Or raise an error that says why not."""

    def add_blind_bids(self, named: Mapping[Seat, int]) -> None:
        """Anyone else who is asked declines."""
        for seat in sorted(named, key=self.table.bid_order.index):
            while (table := self.table).offering and seat in table.waiting[1:]:
                self.add([Decline(table.turn)])
            with at(f"{seat.label} bids blind {named[seat]}"):
                self.add([BlindBid(seat, named[seat])])

    def add_passes(self, passes: Mapping[Seat, Cards]) -> None:
        due = self.table.passers
        for seat in sorted(passes, key=(*due, *passes).index):
            with at(f"{seat.label} passes"):
                self.add([Pass(seat, passes[seat])])

    def decline_offers(self) -> None:
        while self.table.offering:
            self.add([Decline(self.table.turn)])

    def add_bids(self, bids: Sequence[object]) -> None:
        """As they are written, in order."""
        if len(bids) > 4:
            raise SpadesError(f"There are {len(bids)} bids; a hand has four.")
        for written in bids:
            self.decline_offers()
            bid = parse_bid(written, self.table.turn)
            with at(f"{bid.seat.label} bids {written}"):
                self.add([bid])

    def add_claim(self) -> None:
        with at(f"{self.table.turn.label} claims"):
            self.add([Claim(self.table.turn)])

    def add_trick(self, cards: Cards) -> None:
        """The next trick, or the start of it, in order of play."""
        if self.table.trick:
            raise SpadesError("The trick before this one has fewer than four cards.")
        if len(cards) > 4:
            raise SpadesError(f"There are {len(cards)} cards; a trick has four.")
        for card in cards:
            with at(f"{self.table.turn.label} plays {show(card)}"):
                self.add([Play(self.table.turn, card)])
