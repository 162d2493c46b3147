"""This module works out which cards the other players still hold, and which suits they lack."""

from typing import NamedTuple

from spades_cli.game.cards import SUITS, Cards, Suit
from spades_cli.game.seats import Seat
from spades_cli.game.table import View


class SuitCount(NamedTuple):
    """A suit count is what one seat knows of the other players' cards in one suit."""

    suit: Suit
    out: Cards
    """These are the suit's unplayed cards that the other players hold between them."""
    void: tuple[Seat, ...]
    """These other players have shown that they hold none of the suit."""


def suit_counts(view: View) -> list[SuitCount]:
    """Return, for each suit, the cards that the others still hold and who is known to have none."""
    deck = view.table.rules.deck
    voids = view.table.voids()
    others = view.others
    counts = []
    for suit in SUITS:
        void = tuple(seat for seat in others if suit in voids[seat])
        counts.append(SuitCount(suit, deck.of_suit(view.unseen, suit), void))
    return counts
