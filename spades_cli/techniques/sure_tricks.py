"""This module counts the tricks that a player is certain to win, whoever holds the other cards."""

from spades_cli.game.cards import SPADES, SUITS, Card, Cards, Deck
from spades_cli.game.seats import Seat
from spades_cli.game.table import View


def sure_spades(deck: Deck, held: Cards, unseen: Cards) -> int:
    """Return how many tricks the held spades take even if one opponent has all the others."""
    sure = 0
    unbeaten = 0  # This counts the higher spades that have not yet captured one of ours.
    for card in deck.sorted(deck.of_suit(held + unseen, SPADES)):
        if card in unseen:
            unbeaten += 1
        elif unbeaten:
            unbeaten -= 1
        else:
            sure += 1
    return sure


def may_win(view: View, card: Card, may_hold: dict[Card, set[Seat]]) -> set[Seat]:
    """Return the seats that may win this trick if the card is played to it.

    `may_hold` gives, for each unseen card, the seats that may hold it.
    """
    table = view.table
    deck = table.rules.deck
    ahead, top = (view.seat, card) if table.would_be_winning(card) else table.winning(table.trick)
    later = view.others[: len(view.others) - len(table.trick)]
    beaters = (seats for each, seats in may_hold.items() if deck.beats(each, top))
    return {ahead} | {seat for seats in beaters for seat in seats if seat in later}


def sure_tricks_after(view: View, card: Card, unseen: Cards, on_lead: bool) -> int:
    """Return how many later tricks the player is certain to win after playing this card now.

    They are the spades that must win and, if the player will have the lead and can draw all the
    other spades, the top cards of the other suits.
    """
    table = view.table
    deck = table.rules.deck
    kept = tuple(each for each in view.cards if each != card)
    trumps = deck.of_suit(unseen, SPADES)
    sure = sure_spades(deck, kept, unseen)
    may_draw = not table.spades_barred or table.is_trumping(card)
    can_draw = _bosses(deck, kept, unseen, SPADES) if on_lead and may_draw else 0
    if on_lead and len(trumps) <= can_draw:
        sure += sum(_bosses(deck, kept, unseen, suit) for suit in SUITS if suit != SPADES)
    return sure


def _bosses(deck: Deck, cards: Cards, unseen: Cards, suit: str) -> int:
    """Return how many of the player's cards in a suit beat all that the others hold in it."""
    rival = deck.of_suit(unseen, suit)[:1]
    return sum(all(deck.beats(card, r) for r in rival) for card in deck.of_suit(cards, suit))
