"""Counting the cards for a seat: what is still out, and who is out of what."""

from typing import NamedTuple

from spades_cli.game.cards import SUITS, Cards, Suit
from spades_cli.game.seats import Seat, clockwise_from
from spades_cli.game.table import View


class SuitCount(NamedTuple):
    suit: Suit
    out: Cards
    """Held by the other three between them."""
    void: tuple[Seat, ...]
    """The others who have shown that they hold none."""


def counted_out(view: View) -> list[SuitCount]:
    deck, voids, others = view.table.rules.deck, view.table.voids(), clockwise_from(view.seat)[1:]
    return [
        SuitCount(
            suit, deck.of_suit(view.unseen, suit), tuple(s for s in others if suit in voids[s])
        )
        for suit in SUITS
    ]
