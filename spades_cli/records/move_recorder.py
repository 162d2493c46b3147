"""This module works out who made each move, as written bids and tricks do not name the seats."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from spades_cli.errors import SpadesError
from spades_cli.game.actions import BlindBid, Claim, Decline, Pass, Play
from spades_cli.game.cards import Cards, show
from spades_cli.game.english import players_in_words
from spades_cli.game.match import Command
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table
from spades_cli.records.files import at
from spades_cli.records.notation import parse_bid


class MoveRecorder(ABC):
    """A move recorder takes bids, passes and tricks as written, and works out who made each.

    If a move is illegal, the error says which, as in "West plays Q♠". A subclass supplies `table`
    and `add`: `Record` for a hand whose cards are all known, and `PartialHand` for one in which
    some are not.
    """

    @property
    @abstractmethod
    def table(self) -> Table: ...

    @abstractmethod
    def add(self, commands: Iterable[Command]) -> None:
        """Carry out these deals and moves in order, or raise an error if one is illegal."""

    def add_blind_bids(self, named: Mapping[Seat, int]) -> None:
        """Add the contracts that these seats bid without seeing their cards.

        Anyone whose chance to make such a bid came earlier is recorded as declining it.
        """
        for seat in sorted(named, key=self.table.bid_order.index):
            while (table := self.table).offering and seat in table.waiting[1:]:
                self.add([Decline(table.turn)])
            with at(f"{seat.label} bids blind {named[seat]}"):
                self.add([BlindBid(seat, named[seat])])

    def add_passes(self, passes: Mapping[Seat, Cards]) -> None:
        """Add the cards that each seat passed, in the order that the rules require."""
        due = self.table.passers
        # A seat that is not due to pass comes last, where it is refused.
        for seat in sorted(passes, key=(*due, *passes).index):
            with at(f"{seat.label} passes"):
                self.add([Pass(seat, passes[seat])])

    def decline_offers(self) -> None:
        """Answer no for each player still being asked whether to bid the side's contract blind."""
        while self.table.offering:
            self.add([Decline(self.table.turn)])

    def add_bids(self, bids: Sequence[object]) -> None:
        """Add the bids, which are in the order of bidding and written like 3 or "nil"."""
        if len(bids) > len((form := self.table.form).seats):
            raise SpadesError(f"There are {len(bids)} bids; a hand has {players_in_words(form)}.")
        for written in bids:
            self.decline_offers()
            bid = parse_bid(written, self.table.turn)
            with at(f"{bid.seat.label} bids {written}"):
                self.add([bid])

    def add_claim(self) -> None:
        """Add a claim of all the remaining tricks, by the player whose turn it is."""
        with at(f"{self.table.turn.label} claims"):
            self.add([Claim(self.table.turn)])

    def add_trick(self, cards: Cards) -> None:
        """Add the next trick, or the start of it. The cards are in the order of play."""
        size = players_in_words(self.table.form)
        if self.table.trick:
            raise SpadesError(f"The trick before this one has fewer than {size} cards.")
        if len(cards) > len(self.table.form.seats):
            raise SpadesError(f"There are {len(cards)} cards; a trick has {size}.")
        for card in cards:
            with at(f"{self.table.turn.label} plays {show(card)}"):
                self.add([Play(self.table.turn, card)])
