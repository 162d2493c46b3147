"""A card is a short string, and the deck says which suit it counts as and what it beats."""

from collections.abc import Iterable
from functools import cache

Card = str
"""A card is written as its rank and its printed suit ("QS", "TH"), or is a joker ("BJ", "LJ")."""
Suit = str
Cards = tuple[Card, ...]

SPADES, CLUBS = "S", "C"
SUITS = "SHDC"
RANKS = "AKQJT98765432"
JOKERS = ("BJ", "LJ")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
"""The pack is the ordinary 52 cards, without jokers, suit by suit and highest first."""

SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("spade", "heart", "diamond", "club"), strict=True))
_RANK_WORDS = ["ace", "king", "queen", "jack", "ten", "nine", "eight"]
_RANK_WORDS += ["seven", "six", "five", "four", "three", "two"]
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS, strict=True))


def show(card: Card) -> str:
    """Return the card as people read it, such as Q♠, 10♥ or BJ."""
    if card in JOKERS:
        return card
    return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]


class Deck:
    """A deck is the 52 cards that a rule set plays with, and the order in which they win.

    The `top_trumps` rank above the ace of spades, highest first, and count as spades whatever is
    printed on them. So look a card up in `suit`, and do not go by its second letter. The `removed`
    cards are left out to make room for jokers.

    >>> deck = Deck(top_trumps=("BJ", "LJ", "2D"), removed=("2C", "2H"))
    >>> deck.suit["2D"]
    'S'
    >>> deck.beats("2D", "AS")
    True
    >>> deck.sorted(["AH", "AS", "3D", "2D", "BJ"])
    ('BJ', '2D', 'AS', 'AH', '3D')
    """

    def __init__(self, top_trumps: Cards, removed: Cards) -> None:
        plain = (card for card in PACK if card not in top_trumps + removed)
        self.cards: Cards = (*top_trumps, *plain)
        self.suit = {card: SPADES if card in top_trumps else card[1] for card in self.cards}
        self.height = {card: -place for place, card in enumerate(self.cards)}
        """This gives each card a number for comparing it: within a suit, the higher number wins."""
        by_suit = (self.of_suit(self.cards, suit) for suit in SUITS)
        self.rank = {card: 14 - place for suit in by_suit for place, card in enumerate(suit)}
        """The top card of each suit has rank 14, as an ace does. The next has 13, and so on."""

    def sorted(self, cards: Iterable[Card]) -> Cards:
        """Return the cards suit by suit, spades first, and each suit from its highest card down."""
        return tuple(sorted(cards, key=self.height.__getitem__, reverse=True))

    def of_suit(self, cards: Iterable[Card], suit: Suit) -> Cards:
        """Return those of the cards that count as this suit, in the order given."""
        return tuple([card for card in cards if self.suit[card] == suit])

    def beats(self, card: Card, winning: Card) -> bool:
        """Return whether `card` would take a trick that `winning` is winning so far."""
        if self.suit[card] == self.suit[winning]:
            return self.height[card] > self.height[winning]
        return self.suit[card] == SPADES


deck_of = cache(Deck)
"""This returns the `Deck` with these top trumps and removed cards, building each only once."""
