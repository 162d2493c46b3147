"""This module works out where the unseen cards are likely to be, from the bids and plays so far.

Each possible placing of those cards, called a layout, is weighted by how well it explains what the
other seats did. In this module a hand is a number, with one bit for each card of the deck.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spades_cli.engine.bid_inputs import CallTurn, call_batch
from spades_cli.engine.conversion import (
    before_play,
    card_slots,
    mask_of,
    public_position,
    seats_from,
)
from spades_cli.engine.layouts import (
    every_layout,
    holder_odds,
    odds_from_the_bids,
    proposal_weights,
    sample_layouts,
)
from spades_cli.engine.network import network_for
from spades_cli.engine.policy import call_chances, card_chances
from spades_cli.engine.simulator import Array, TableBatch
from spades_cli.engine.styles import STYLE_OF, Habits, habits_of, usual_habits
from spades_cli.game.cards import JOKERS, PACK, Cards, Deck
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Phase, Table, View

DRAWN_PER_KEPT = 12
"""This many random deals of the unseen cards are drawn for each one that the search will use."""
REPLAYED_PER_KEPT = 3
"""At most this many deals are checked against the cards played, for each that the search uses.

A deal here is one guess at who holds the unseen cards. The check is slow, so the deals that fit the
bids badly are dropped first.
"""
MIN_EFFECTIVE_SHARE = 0.7
"""This stops a few guesses at the unseen cards from getting nearly all the weight.

The evidence of the cards played is weakened until the effective sample size is at least this share
of the number of guesses asked for.
"""
MAX_UNSEEN_TO_CACHE = 18
"""Likelihoods are cached when this many cards or fewer are unseen. With more, the same hand hardly
ever comes up again."""
_BITS = 1 << np.arange(len(PACK + JOKERS), dtype=np.int64)
HandLikelihood = Callable[[View, Seat, Array], Array]
"""Such a function returns, for each hand a seat might hold, the chance it would act as it did."""


class Guesses(NamedTuple):
    """These are guesses at who holds the unseen cards, and at how the players play."""

    layouts: Array
    weights: Array
    """These are in proportion to the layouts' probabilities."""
    network_shares: Array
    """By seat number, this is the share of each player's moves that seems to be the network's."""


def _hand_code(deck: Deck, cards: Cards) -> int:
    """Return these cards as a number, with one bit for each."""
    return sum(1 << -deck.height[card] for card in cards)


def _batch_with_hands(start: Table, played: Cards, hands: Array) -> TableBatch:
    """Return the position after `played`, once for each hand the player to move may have had."""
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
    if seat == view.partner:  # Undo the exchange, which came after the bid.
        passed, received = _hand_code(deck, view.passed), _hand_code(deck, view.received)
        partner_first = seat in table.passers[::2]
        hands = hands & ~passed | received if partner_first else (hands | received) & ~passed
    elif seat in table.have_passed and (bid or table.rules.bidding == "mirror"):
        bid = None  # The bid was made on other cards. A nil is kept, as passing only helps it.
    if bid is None or seat in table.blind:
        return np.ones(len(hands))
    later = table.bid_order[table.bid_order.index(seat) :]
    later = tuple(each for each in later if not table.blind_contract(table.side_of(each)))
    then = before_play(table)._replace(
        phase=Phase.BIDDING,
        bids=tuple(None if each in later else table.bids[each] for each in SEATS),
        blind=table.blind.difference(later),
        turn=seat,
        waiting=later,
    )
    style = STYLE_OF[table.levels[seat]]
    asked = call_batch(
        [CallTurn(then, False)], np.zeros(len(hands), int), _batch_with_hands(then, (), hands)
    )
    return np.asarray(call_chances(network_for(table.form), asked, style)[bid])


def _play_likelihood(view: View, seat: Seat, hands: Array) -> Array:
    """Return, for each hand a seat might hold, the chance that it would have played as it did.

    There is a column for each of the ways in which a player of the seat's level may play.
    """
    start = before_play(view.table)
    cards = tuple([play.card for play in view.table.plays])
    given = view.received if seat == view.partner else ()
    likelihood = np.ones((len(hands), len(habits_of(view.table.levels[seat]).odds)))
    for made in (n for n, play in enumerate(view.table.plays, 1) if play.seat == seat):
        if len(view.unseen) > MAX_UNSEEN_TO_CACHE:
            likelihood *= _last_card_likelihood(start, cards[:made], given, hands)
            continue
        known = _likelihood_cache(start, cards[:made], given)
        if new := [hand for hand in hands.tolist() if hand not in known]:
            fresh = _last_card_likelihood(start, cards[:made], given, np.array(new))
            known.update(zip(new, fresh.tolist(), strict=True))
        likelihood *= [known[hand] for hand in hands.tolist()]
    return likelihood


@lru_cache(maxsize=48)
def _likelihood_cache(start: Table, played: Cards, given: Cards) -> dict[int, list[float]]:
    """Return a cache of how likely the last card played was from each possible hand.

    The caller fills it. What is worked out for one move can then be reused for later moves, and by
    the other seats.
    """
    return {}


def _last_card_likelihood(start: Table, played: Cards, given: Cards, hands: Array) -> Array:
    """Return the chance that its player would choose the last card in `played`.

    The result has a row for each hand that the player might have held, and a column for each of the
    ways in which the player may play.
    """
    deck = start.rules.deck
    before = played[:-1]
    where = card_slots(deck, tuple([card for card in deck.cards if card not in before]))
    tables = _batch_with_hands(start, before, hands)
    tables.given[0] = mask_of(where, given)
    choices = tables.playable()
    chosen = tables.lowest_equal(choices, *where[played[-1]])
    level = start.levels[start.form.seats[tables.turn[0]]]
    habits = Habits(*(each[:, None].repeat(len(hands), 1) for each in habits_of(level)))
    style = np.full(len(hands), STYLE_OF[level])
    chances = card_chances(network_for(start.form), tables, choices, style, habits)
    return np.asarray(chances.T[chosen])


def _seat_likelihood(view: View, layouts: Array, likelihood: HandLikelihood, seat: Seat) -> Array:
    """Return, for each guess at the unseen cards, the chance that this seat would act as it did.

    A seat's moves depend on its own hand alone, so each distinct hand is tried only once.
    """
    deck = view.table.rules.deck
    bits = _BITS[[-deck.height[card] for card in view.unseen]]
    played = _hand_code(deck, tuple([card for who, card in view.table.plays if who == seat]))
    held = (layouts == seats_from(view, seat)) @ bits
    hands, index = np.unique(held + played, return_inverse=True)
    return np.asarray(likelihood(view, seat, hands)[index])


def _fit_with_cards(view: View, layouts: Array) -> tuple[Array, Array]:
    """Return how likely the others' cards were in each layout, and what they show of the players.

    The second is the share of each player's moves that is the network's, by seat number and layout.
    """
    table = view.table
    evidence = np.ones(len(layouts))
    shares = usual_habits(table.form, table.levels).network_share[:, None] * evidence
    for seat in view.others:
        habits = habits_of(table.levels[seat])
        joint = _seat_likelihood(view, layouts, _play_likelihood, seat) * habits.odds
        evidence *= joint.sum(1)
        shares[table.form.seats.index(seat)] = joint @ habits.network_share / joint.sum(1)
    return evidence, shares


def systematic_resample(
    layouts: Array, weights: Array, count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Thin the guesses at the unseen cards to at most `count`, and return them with new weights.

    This is systematic resampling, which picks each guess in proportion to its old weight. The new
    weight is the number of times that it was picked.
    """
    pointers = (rng.random() + np.arange(count)) / count * weights.sum()
    kept, copies = np.unique(np.searchsorted(weights.cumsum()[:-1], pointers), return_counts=True)
    return layouts[kept], copies.astype(float)


def _tempered_weights(weights: Array, evidence: Array, enough: float) -> Array:
    """Return the weights times the evidence, weakened so that a few samples do not dominate.

    The evidence is raised to a power between 0 and 1. That power is the highest that leaves an
    effective sample size of `enough`, or else leaves it no smaller than it was.
    """
    tried = weights * evidence ** np.linspace(0, 1, 21)[:, None]
    effective_size = tried.sum(1) ** 2 / np.square(tried).sum(1)
    return np.asarray(tried[np.flatnonzero(effective_size >= min(enough, effective_size[0]))[-1]])


def likely_layouts(view: View, count: int, rng: np.random.Generator) -> Guesses:
    """Return at most `count` likely guesses at who holds the unseen cards, with their weights.

    This is importance sampling. The guesses are drawn from a network's odds for each card, and
    thinned by how well they explain the bids, which is cheap to work out. Then they are reweighted
    by how well they explain the cards played. That last step is weakened if it would put most of
    the weight on a few guesses. Each step divides out what the network made of the same evidence,
    which would otherwise count twice, so that a nil would seem safer than it is.
    """
    table = view.table
    guess = holder_odds(view)
    if table.unrecorded.cards:  # With no history to check them by, the network's odds stand.
        return _unread(view, sample_layouts(view, guess, count, rng), np.ones(count))
    drawn = count * DRAWN_PER_KEPT
    layouts = sample_layouts(view, guess, drawn, rng)
    weights = np.ones(drawn)
    from_bids = odds_from_the_bids(view)
    for holder, seat in enumerate(view.others, 1):
        weights *= _seat_likelihood(view, layouts, _bid_likelihood, seat)
        weights /= np.where(layouts == holder, from_bids[:, holder - 1], 1).prod(1)
        most = count * REPLAYED_PER_KEPT if seat == view.others[-1] else drawn
        layouts, weights = systematic_resample(layouts, weights, most, rng)
    evidence, shares = _fit_with_cards(view, layouts)
    evidence *= proposal_weights(from_bids, layouts) / proposal_weights(guess, layouts)
    weights = _tempered_weights(weights, evidence, count * MIN_EFFECTIVE_SHARE)
    kept = systematic_resample(layouts, weights, count, rng)
    return Guesses(*kept, shares @ weights / weights.sum())


def all_layouts(view: View) -> Guesses:
    """Return every way that the unseen cards may lie, and its probability, which is never zero."""
    if not view.unseen:  # Only the hand's last card is left.
        return _unread(view, np.zeros((1, 0), np.int8), np.ones(1))
    layouts = every_layout(view)
    if view.table.unrecorded.cards:
        return _unread(view, layouts, proposal_weights(holder_odds(view), layouts))
    weights, shares = _fit_with_cards(view, layouts)
    for seat in view.others:
        weights *= _seat_likelihood(view, layouts, _bid_likelihood, seat)
    weights /= weights.sum()
    return Guesses(layouts, weights, shares @ weights)


def _unread(view: View, layouts: Array, weights: Array) -> Guesses:
    """Return these guesses, supposing that everyone plays as is usual for their level."""
    shares = usual_habits(view.table.form, view.table.levels).network_share
    return Guesses(layouts, weights * len(weights) / weights.sum(), shares)
