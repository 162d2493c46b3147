"""This module works out where a side's tricks should come from, using the coach's simulations."""

from collections import defaultdict
from typing import NamedTuple

from spades_cli.coach.advice import opinion_on
from spades_cli.game.cards import SPADES, SUITS, Card, Cards
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.techniques.equal_cards import lowest_equal
from spades_cli.techniques.sure_tricks import sure_spades


class HandPlan(NamedTuple):
    """A plan says which tricks are sure, which are hoped for, and how the bids should fare."""

    sure: int
    """The player's spades must win this many more tricks, however the other cards lie."""
    spade_tricks: float
    """This is the number of tricks that the player's spades are expected to win in all."""
    by_trumping: float
    """This is how many tricks the player is expected to win by trumping another suit."""
    side_cards: dict[Card, float]
    """This maps each of the player's cards, other than spades, to its chance of winning a trick."""
    partners_tricks: float
    odds: dict[Goal, float]
    """This gives the chance that each contract and nil is made, and the bags to expect."""


def plan_for(view: View) -> HandPlan:
    """Return the tricks and odds that the player on turn can expect, if they follow the hint."""
    analysis, hint, _ = opinion_on(view)
    advised, deck = lowest_equal(view, hint.reason.action), view.table.rules.deck
    wins, by_trumping, partners = defaultdict[Card, float](float), 0.0, 0.0
    for playout in analysis.playouts(advised):
        own = [card for seat, card in playout.winners if seat == view.seat]
        for suit in SUITS:  # A player thinks of a suit's tricks as won by its top cards.
            for card in deck.of_suit(view.cards, suit)[: len(deck.of_suit(own, suit))]:
                wins[card] += playout.weight
        for trick, (seat, card) in zip(playout.tricks, playout.winners, strict=True):
            trumps = deck.suit[card] != deck.suit[trick[0].card]
            by_trumping += playout.weight * (seat == view.seat and trumps)
            partners += playout.weight * (seat == view.partner)
    spades = deck.of_suit(view.cards, SPADES)
    return HandPlan(
        sure_spades(deck, view.cards, view.unseen + _on_the_table(view)),
        sum(wins[card] for card in spades),
        by_trumping,
        {card: wins[card] for card in view.cards if card not in spades},
        partners,
        analysis.outlook(advised).figures,
    )


def _on_the_table(view: View) -> Cards:
    return tuple(card for _, card in view.table.trick)
