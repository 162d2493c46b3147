"""Cards, and the deck that gives each its suit and height."""

from collections.abc import Iterable
from functools import cache

Card = str
"""Rank then printed suit ("QS", "TH"), or a joker ("BJ", "LJ")."""
Suit = str
Cards = tuple[Card, ...]

SPADES, CLUBS = "S", "C"
SUITS = "SHDC"
RANKS = "AKQJT98765432"
JOKERS = ("BJ", "LJ")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)

SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("spade", "heart", "diamond", "club"), strict=True))
_RANK_WORDS = ["ace", "king", "queen", "jack", "ten", "nine", "eight"]
_RANK_WORDS += ["seven", "six", "five", "four", "three", "two"]
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS, strict=True))


def show(card: Card) -> str:
    """The card as people read it: Q♠, 10♥, BJ."""
    return card if card in JOKERS else card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]


class Deck:
    """The 52 cards in play. A top trump is a spade here, whatever is printed on it."""

    def __init__(self, top_trumps: Cards, removed: Cards) -> None:
        plain = (card for card in PACK if card not in top_trumps + removed)
        self.cards: Cards = (*top_trumps, *plain)
        self.suit = {card: SPADES if card in top_trumps else card[1] for card in self.cards}
        self.height = {card: -place for place, card in enumerate(self.cards)}
        by_suit = (self.of_suit(self.cards, suit) for suit in SUITS)
        self.rank = {card: 14 - place for suit in by_suit for place, card in enumerate(suit)}
        """14 for the top card of a suit, as for an ace, and so on down."""

    def sorted(self, cards: Iterable[Card]) -> Cards:
        """Suit by suit, spades first, highest first."""
        return tuple(sorted(cards, key=self.height.__getitem__, reverse=True))

    def of_suit(self, cards: Iterable[Card], suit: Suit) -> Cards:
        return tuple([card for card in cards if self.suit[card] == suit])

    def beats(self, card: Card, winning: Card) -> bool:
        if self.suit[card] == self.suit[winning]:
            return self.height[card] > self.height[winning]
        return self.suit[card] == SPADES


deck_of = cache(Deck)
