"""Reading the other players: layouts weighted by how well they explain the bids and plays."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from spades_cli.engine.bidder import Question, asked
from spades_cli.engine.layouts import every_layout, product_of, sample, suspicions
from spades_cli.engine.network import shipped
from spades_cli.engine.policy import call_chances, card_chances
from spades_cli.engine.positions import before_play, mask_of, public, spots
from spades_cli.engine.simulator import Array, Batch
from spades_cli.engine.styles import WILDNESS, WILDNESS_ODDS
from spades_cli.game.cards import Cards, Deck
from spades_cli.game.knowledge import others
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Phase, Table, View

DRAWN, REPLAYED = 12, 3  # for each layout that is kept
SPREAD = 0.7  # of the number kept: the least that their weights may in effect come to
REMEMBERED = 18  # unseen cards; with more, the same hand hardly ever comes up again
# Here a hand is a number, with a bit for each card of the deck.
_BITS = 1 << np.arange(52, dtype=np.int64)
Chance = Callable[[View, Seat, Array], Array]
"""That the seat would have moved as it did, for each hand."""


def _code(deck: Deck, cards: Cards) -> int:
    return sum(1 << -deck.height[card] for card in cards)


def _seated(start: Table, played: Cards, hands: Array) -> Batch:
    """The position after these cards, for each hand that the mover may have begun with."""
    deck = start.rules.deck
    where = spots(deck, tuple([card for card in deck.cards if card not in played]))
    suit, place = np.array(list(where.values())).T
    bit = np.zeros((4, len(where)), np.float64)
    bit[suit, np.arange(len(where))] = 1 << place
    holds = (hands & _BITS[[-deck.height[card] for card in where], None]) != 0
    tables = public(start, played).pick(np.zeros(len(hands), int))
    tables.hands[0] = bit @ holds
    tables.hands[1] = bit.sum(1, keepdims=True) - tables.hands[0]
    return tables


def _bid_chance(view: View, seat: Seat, hands: Array) -> Array:
    table, deck, bid = view.table, view.table.rules.deck, view.table.bids[seat]
    if seat == view.seat.partner:  # as it was before the exchange
        passed, received = _code(deck, view.passed), _code(deck, view.received)
        partner_first = seat in table.passers[::2]
        hands = hands & ~passed | received if partner_first else (hands | received) & ~passed
    elif seat in table.have_passed and (bid or table.rules.bidding == "mirror"):
        bid = None  # it was made on other cards, though a nil's can only have got better
    if bid is None or seat in table.blind:
        return np.ones(len(hands))
    later = table.bid_order[table.bid_order.index(seat) :]
    later = tuple(each for each in later if not table.blind_contract(each.team))
    then = before_play(table)._replace(
        phase=Phase.BIDDING,
        bids=tuple(None if each in later else table.bids[each] for each in SEATS),
        blind=table.blind.difference(later),
        turn=seat,
        waiting=later,
    )
    question = asked([Question(then, False)], np.zeros(len(hands), int), _seated(then, (), hands))
    return np.asarray(call_chances(shipped(), question)[bid])


def _play_chance(view: View, seat: Seat, hands: Array) -> Array:
    start, cards = before_play(view.table), tuple([play.card for play in view.table.plays])
    given = view.received if seat == view.seat.partner else ()
    chance = np.ones((len(hands), len(WILDNESS)))
    for made in (n for n, play in enumerate(view.table.plays, 1) if play.seat == seat):
        if len(view.unseen) > REMEMBERED:
            chance *= _last_card_chance(start, cards[:made], given, hands)
            continue
        known = _known_chances(start, cards[:made], given)
        if new := [hand for hand in hands.tolist() if hand not in known]:
            fresh = _last_card_chance(start, cards[:made], given, np.array(new))
            known.update(zip(new, fresh.tolist(), strict=True))
        chance *= [known[hand] for hand in hands.tolist()]
    return np.asarray(chance @ WILDNESS_ODDS)


@lru_cache(maxsize=48)
def _known_chances(start: Table, played: Cards, given: Cards) -> dict[int, list[float]]:
    """What is worked out for one move serves the later ones, and the other seats too."""
    return {}


def _last_card_chance(start: Table, played: Cards, given: Cards, hands: Array) -> Array:
    """[hand, wildness]"""
    deck, before = start.rules.deck, played[:-1]
    where = spots(deck, tuple([card for card in deck.cards if card not in before]))
    tables = _seated(start, before, hands)
    tables.given[0] = mask_of(where, given)
    choices = tables.playable()
    chosen = tables.standing_for(choices, *where[played[-1]])
    return np.asarray(card_chances(shipped(), start.levels, tables, choices, WILDNESS).T[chosen])


def _likelihood(view: View, layouts: Array, chance: Chance, seat: Seat) -> Array:
    """A seat's moves depend on its own hand alone, so each hand that it may hold is tried once."""
    deck = view.table.rules.deck
    bits = _BITS[[-deck.height[card] for card in view.unseen]]
    played = _code(deck, tuple([card for who, card in view.table.plays if who == seat]))
    held = (layouts == (seat - view.seat) % 4) @ bits
    hands, index = np.unique(held + played, return_inverse=True)
    return np.asarray(chance(view, seat, hands)[index])


def _of_all(view: View, layouts: Array, chance: Chance) -> Array:
    return np.asarray(np.prod([_likelihood(view, layouts, chance, s) for s in others(view)], 0))


def _thinned(
    layouts: Array, weights: Array, count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """At most `count` of the layouts, weighted to stand for them all."""
    marks = (rng.random() + np.arange(count)) / count * weights.sum()
    kept, copies = np.unique(np.searchsorted(weights.cumsum()[:-1], marks), return_counts=True)
    return layouts[kept], copies.astype(float)


def _tempered(weights: Array, evidence: Array, enough: float) -> Array:
    """With as much of the evidence as leaves the weight spread over enough layouts."""
    tried = weights * evidence ** np.linspace(0, 1, 21)[:, None]
    spread = tried.sum(1) ** 2 / np.square(tried).sum(1)
    return np.asarray(tried[np.flatnonzero(spread >= min(enough, spread[0]))[-1]])


def likely_layouts(view: View, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """At most `count` layouts, and their weights.

    They are drawn from a network's guess, and sieved by the bids, which are cheap to check. Then
    the plays take the place of the guess, so far as they can without leaving only a few layouts.
    """
    guess, drawn = suspicions(view), count * DRAWN
    layouts, weights = sample(view, guess, drawn, rng), np.ones(drawn)
    for seat, most in zip(others(view), (drawn, drawn, count * REPLAYED), strict=True):
        weights *= _likelihood(view, layouts, _bid_chance, seat)
        layouts, weights = _thinned(layouts, weights, most, rng)
    evidence = _of_all(view, layouts, _play_chance) / product_of(guess, layouts)
    return _thinned(layouts, _tempered(weights, evidence, count * SPREAD), count, rng)


def all_layouts(view: View) -> tuple[Array, Array]:
    """Every possible layout, and its weight, which is never zero."""
    if not view.unseen:  # the hand's last card
        return np.zeros((1, 0), np.int8), np.ones(1)
    layouts = every_layout(view)
    weights = _of_all(view, layouts, _bid_chance) * _of_all(view, layouts, _play_chance)
    return layouts, weights / weights.sum()
