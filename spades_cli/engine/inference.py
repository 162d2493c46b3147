"""Inference weights each layout by how well it explains the other seats' bids and plays.

In this module a hand is a number, with one bit for each card of the deck.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from spades_cli.engine.bidder import CallTurn, call_batch
from spades_cli.engine.layouts import every_layout, holder_odds, proposal_weights, sample_layouts
from spades_cli.engine.network import shipped_network
from spades_cli.engine.policy import call_chances, card_chances
from spades_cli.engine.positions import before_play, card_slots, mask_of, public_position
from spades_cli.engine.simulator import Array, TableBatch
from spades_cli.engine.styles import WILDNESS, WILDNESS_ODDS
from spades_cli.game.cards import Cards, Deck
from spades_cli.game.knowledge import others
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Phase, Table, View

DRAWN_PER_KEPT = 12
"""This many layouts are drawn for each one that is kept."""
REPLAYED_PER_KEPT = 3
"""For each layout that is kept, at most this many are checked against the cards played."""
MIN_EFFECTIVE_SHARE = 0.7
"""Tempering keeps the effective sample size above this share of the layouts that are wanted."""
MAX_UNSEEN_TO_CACHE = 18
"""Likelihoods are cached when this many cards or fewer are unseen. With more, the same hand hardly
ever comes up again."""
_BITS = 1 << np.arange(52, dtype=np.int64)
HandLikelihood = Callable[[View, Seat, Array], Array]
"""Such a function returns, for each possible hand, the likelihood of a seat's moves so far."""


def _hand_code(deck: Deck, cards: Cards) -> int:
    """Return these cards as a number, with one bit for each."""
    return sum(1 << -deck.height[card] for card in cards)


def _batch_with_hands(start: Table, played: Cards, hands: Array) -> TableBatch:
    """Return the position after these cards, once for each starting hand of the mover."""
    deck = start.rules.deck
    where = card_slots(deck, tuple([card for card in deck.cards if card not in played]))
    suit, place = np.array(list(where.values())).T
    bit = np.zeros((4, len(where)), np.float64)
    bit[suit, np.arange(len(where))] = 1 << place
    holds = (hands & _BITS[[-deck.height[card] for card in where], None]) != 0
    tables = public_position(start, played).pick(np.zeros(len(hands), int))
    tables.hands[0] = bit @ holds
    tables.hands[1] = bit.sum(1, keepdims=True) - tables.hands[0]
    return tables


def _bid_likelihood(view: View, seat: Seat, hands: Array) -> Array:
    """Return, for each possible hand, the likelihood of the seat's bid."""
    table = view.table
    deck = view.table.rules.deck
    bid = view.table.bids[seat]
    if seat == view.seat.partner:  # Undo the exchange, which came after the bid.
        passed, received = _hand_code(deck, view.passed), _hand_code(deck, view.received)
        partner_first = seat in table.passers[::2]
        hands = hands & ~passed | received if partner_first else (hands | received) & ~passed
    elif seat in table.have_passed and (bid or table.rules.bidding == "mirror"):
        bid = None  # The bid was made on other cards. A nil is kept, as passing only helps it.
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
    asked = call_batch(
        [CallTurn(then, False)], np.zeros(len(hands), int), _batch_with_hands(then, (), hands)
    )
    return np.asarray(call_chances(shipped_network(), asked)[bid])


def _play_likelihood(view: View, seat: Seat, hands: Array) -> Array:
    """Return, for each possible hand, the likelihood of the cards that the seat has played.

    It is averaged over how wild the player may be throughout the hand.
    """
    start = before_play(view.table)
    cards = tuple([play.card for play in view.table.plays])
    given = view.received if seat == view.seat.partner else ()
    likelihood = np.ones((len(hands), len(WILDNESS)))
    for made in (n for n, play in enumerate(view.table.plays, 1) if play.seat == seat):
        if len(view.unseen) > MAX_UNSEEN_TO_CACHE:
            likelihood *= _last_card_likelihood(start, cards[:made], given, hands)
            continue
        known = _likelihood_cache(start, cards[:made], given)
        if new := [hand for hand in hands.tolist() if hand not in known]:
            fresh = _last_card_likelihood(start, cards[:made], given, np.array(new))
            known.update(zip(new, fresh.tolist(), strict=True))
        likelihood *= [known[hand] for hand in hands.tolist()]
    return np.asarray(likelihood @ WILDNESS_ODDS)


@lru_cache(maxsize=48)
def _likelihood_cache(start: Table, played: Cards, given: Cards) -> dict[int, list[float]]:
    """Return the cache of the last card's likelihoods by hand, which the caller fills.

    What is worked out for one move thus serves the later moves, and the other seats too.
    """
    return {}


def _last_card_likelihood(start: Table, played: Cards, given: Cards, hands: Array) -> Array:
    """Return the likelihood of the last card in `played`, indexed by hand and wildness."""
    deck = start.rules.deck
    before = played[:-1]
    where = card_slots(deck, tuple([card for card in deck.cards if card not in before]))
    tables = _batch_with_hands(start, before, hands)
    tables.given[0] = mask_of(where, given)
    choices = tables.playable()
    chosen = tables.lowest_equal(choices, *where[played[-1]])
    return np.asarray(
        card_chances(shipped_network(), start.levels, tables, choices, WILDNESS).T[chosen]
    )


def _seat_likelihood(view: View, layouts: Array, likelihood: HandLikelihood, seat: Seat) -> Array:
    """Return, for each layout, the likelihood of one seat's moves.

    A seat's moves depend on its own hand alone, so each distinct hand is tried only once.
    """
    deck = view.table.rules.deck
    bits = _BITS[[-deck.height[card] for card in view.unseen]]
    played = _hand_code(deck, tuple([card for who, card in view.table.plays if who == seat]))
    held = (layouts == (seat - view.seat) % 4) @ bits
    hands, index = np.unique(held + played, return_inverse=True)
    return np.asarray(likelihood(view, seat, hands)[index])


def _joint_likelihood(view: View, layouts: Array, likelihood: HandLikelihood) -> Array:
    """Return, for each layout, the likelihood of the moves of all three other seats."""
    return np.asarray(
        np.prod([_seat_likelihood(view, layouts, likelihood, s) for s in others(view)], 0)
    )


def _systematic_resample(
    layouts: Array, weights: Array, count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Return at most `count` of the layouts, chosen by systematic resampling, and their weights.

    A layout's new weight is the number of times that it was chosen.
    """
    pointers = (rng.random() + np.arange(count)) / count * weights.sum()
    kept, copies = np.unique(np.searchsorted(weights.cumsum()[:-1], pointers), return_counts=True)
    return layouts[kept], copies.astype(float)


def _tempered_weights(weights: Array, evidence: Array, enough: float) -> Array:
    """Return the weights multiplied by the evidence, tempered by a power between 0 and 1.

    The power is the highest that leaves an effective sample size of `enough`, or else leaves it no
    smaller than it was.
    """
    tried = weights * evidence ** np.linspace(0, 1, 21)[:, None]
    effective_size = tried.sum(1) ** 2 / np.square(tried).sum(1)
    return np.asarray(tried[np.flatnonzero(effective_size >= min(enough, effective_size[0]))[-1]])


def likely_layouts(view: View, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Return at most `count` layouts and their weights, by importance sampling.

    The layouts are drawn from a network's guess, and resampled by the likelihood of the bids, which
    is cheap to work out. Then they are reweighted so that the likelihood of the plays takes the
    place of the guess. That step is tempered, so that the weight does not fall on a few layouts.
    """
    guess = holder_odds(view)
    drawn = count * DRAWN_PER_KEPT
    layouts = sample_layouts(view, guess, drawn, rng)
    weights = np.ones(drawn)
    for seat, most in zip(others(view), (drawn, drawn, count * REPLAYED_PER_KEPT), strict=True):
        weights *= _seat_likelihood(view, layouts, _bid_likelihood, seat)
        layouts, weights = _systematic_resample(layouts, weights, most, rng)
    evidence = _joint_likelihood(view, layouts, _play_likelihood) / proposal_weights(guess, layouts)
    return _systematic_resample(
        layouts, _tempered_weights(weights, evidence, count * MIN_EFFECTIVE_SHARE), count, rng
    )


def all_layouts(view: View) -> tuple[Array, Array]:
    """Return every possible layout and its probability, which is never zero."""
    if not view.unseen:  # Only the hand's last card is left.
        return np.zeros((1, 0), np.int8), np.ones(1)
    layouts = every_layout(view)
    weights = _joint_likelihood(view, layouts, _bid_likelihood) * _joint_likelihood(
        view, layouts, _play_likelihood
    )
    return layouts, weights / weights.sum()
