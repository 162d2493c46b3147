"""Deals: shuffling one from a seed, and checking one from elsewhere."""

from hashlib import sha256
from typing import NamedTuple

from spades_cli.game.cards import Cards, Deck, show
from spades_cli.game.english import counted
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import TRICKS


class Deal(NamedTuple):
    dealer: Seat
    hands: tuple[Cards, ...]
    """Indexed by seat."""


def keyed_random(*keys: object) -> int:
    """A random number fixed by its keys. Unlike `random`, it is the same in every Python."""
    return int.from_bytes(sha256("/".join(map(str, keys)).encode()).digest()[:8])


def shuffled(deck: Deck, seed: int, number: int, dealer: Seat | None = None) -> Deal:
    """The deal for hand `number` of the match with this seed; the first dealer is drawn too."""
    cards = sorted(deck.cards, key=lambda card: keyed_random(seed, number, card))
    if dealer is None:
        dealer = SEATS[keyed_random(seed, number, "dealer") % 4]
    return Deal(dealer, tuple(deck.sorted(cards[seat::4]) for seat in SEATS))


def refuse_deal(deck: Deck, deal: Deal) -> Refusal | None:
    holder: dict[str, Seat] = {}
    for seat, hand in zip(SEATS, deal.hands, strict=True):
        for card in hand:
            if card not in deck.suit:
                reason = f"{seat.label} holds {show(card)}, which is not in this rule set's deck."
                return Refusal(Rule.DEAL, reason)
            if card in holder:
                reason = f"{show(card)} is dealt twice, to {holder[card].label} and {seat.label}."
                return Refusal(Rule.DEAL, reason)
            holder[card] = seat
    for seat, hand in zip(SEATS, deal.hands, strict=True):
        if len(hand) != TRICKS:
            return Refusal(Rule.DEAL, f"{seat.label} has {counted(len(hand), 'card')}, not 13.")
    return None
