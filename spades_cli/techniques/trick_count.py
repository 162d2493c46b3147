"""This module counts a hand's likely tricks, suit by suit, as a person does before bidding.

The rules course teaches this count, and the coach's advice on a bid starts from it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spades_cli.game.cards import SPADES, SUITS, Cards, Suit
from spades_cli.game.table import View
from spades_cli.techniques.situation import QUEEN

ACE = 14  # its rank
USUAL_SPADES = 3
LONG_SUIT = 6
"""A side suit with this many cards is soon trumped, so that only its ace counts."""


class SuitCount(NamedTuple):
    """This is what one suit of a hand is counted for."""

    suit: Suit
    honours: Cards
    """These are the suit's ace, its king if another card guards it, and its queen if two do."""
    length_tricks: float
    """These come from a long holding of spades, or from trumping a suit that is short."""

    @property
    def honour_tricks(self) -> float:
        """An ace counts 1, as does any honour in spades. Another king or queen counts ½."""
        return sum(1 if self.suit == SPADES or card[0] == "A" else 0.5 for card in self.honours)

    @property
    def tricks(self) -> float:
        return self.honour_tricks + self.length_tricks


def count_tricks(view: View) -> list[SuitCount]:
    """Return what each suit of the player's hand is counted for, spades first.

    Each spade after the third counts 1. A suit of one card or none counts ½, as long as there is a
    spade to trump it with that has not been counted already.
    """
    deck, counts, spare_spades = view.table.rules.deck, [], 0
    for suit in SUITS:
        held = deck.of_suit(view.cards, suit)
        high = (card for card in held if deck.rank[card] >= QUEEN)
        honours = tuple(card for card in high if len(held) > ACE - deck.rank[card])
        if suit != SPADES and len(held) >= LONG_SUIT:
            honours = tuple(card for card in honours if deck.rank[card] == ACE)
        if suit == SPADES:
            length_tricks: float = max(0, len(held) - USUAL_SPADES)
            spare_spades = min(len(held), USUAL_SPADES) - len(honours)
        else:
            can_trump = len(held) <= 1 and spare_spades > 0
            length_tricks, spare_spades = can_trump / 2, spare_spades - can_trump
        counts.append(SuitCount(suit, honours, length_tricks))
    return counts


def total_of(counts: Iterable[SuitCount]) -> float:
    return sum(each.tricks for each in counts)


def by_winning_suit(counts: Sequence[SuitCount]) -> dict[Suit, float]:
    """Return the counted tricks by the suit of the card that wins them, so trumping is spades'."""
    tricks = {each.suit: each.honour_tricks for each in counts}
    tricks[SPADES] += sum(each.length_tricks for each in counts)
    return tricks
