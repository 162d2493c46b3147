"""Counting a hand."""

from spades_cli.game.cards import SPADES, SUITS
from spades_cli.game.table import View


def _holdings(view: View) -> dict[str, list[int]]:
    """For each suit, how many cards of the deck outrank each card held: 0 is the ace."""
    deck = view.table.rules.deck
    return {
        suit: [
            place for place, card in enumerate(deck.of_suit(deck.cards, suit)) if card in view.cards
        ]
        for suit in SUITS
    }


def count_tricks(view: View) -> float:
    sides = _holdings(view)
    spades = sides.pop(SPADES)
    deck = view.table.rules.deck
    trumps = len(deck.of_suit(deck.cards, SPADES))
    # An honour needs as many guards as there are cards above it.
    honours = sum(place < min(len(spades), 3) for place in spades)
    length = max(0, len(spades) - max(trumps // 4, honours))
    ruffs = sum((1, 0.7, 0.25)[len(held)] for held in sides.values() if len(held) < 3)
    tricks = honours + length + min(ruffs, 0.7 * (len(spades) - honours - length))
    for held in sides.values():
        tricks += (0 in held) + 0.7 * (1 in held and 2 <= len(held) <= 5)
        tricks += 0.3 * (2 in held and 3 <= len(held) <= 4)
    # With more trumps in the deck, every other winner is the likelier to be trumped.
    return tricks - (tricks - honours) * max(0, 1 - 13 / trumps)


def fit_for_nil(view: View) -> bool:
    """Few and low spades, and in each side suit low cards to duck with."""
    sides = _holdings(view)
    spades = sides.pop(SPADES)
    guarded = all(
        place >= least
        for held in sides.values()
        for place, least in zip(held[::-1], (6, 4, 2), strict=False)
    )
    return guarded and len(spades) <= 3 and all(place >= 4 for place in spades)
