"""Reading the other players: layouts weighted by how well they explain the bids and plays."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from spades_cli.engine.bidder import bid_table, bid_values, situation
from spades_cli.engine.features import bidding_inputs, rule_features
from spades_cli.engine.layouts import every_layout, product_of, sample, suspicions
from spades_cli.engine.network import shipped
from spades_cli.engine.policy import scores_for
from spades_cli.engine.positions import batch_at, masks, opening, spots
from spades_cli.engine.simulator import Array, Batch
from spades_cli.game.cards import SUITS
from spades_cli.game.seats import SEATS, Seat, clockwise_from
from spades_cli.game.table import Phase, Table, View

BID_SLACK = 0.07  # hundreds of points: how far from the best bid a stranger's tends to be
BID_WHIM, CARD_WHIM = 0.01, 0.2  # the chance of a move that tells nothing; never zero
CARD_SLACK = 2.0
REPLAYED = 4  # layouts in which the hand is replayed, for each that is kept
DRAWN = 3  # layouts drawn, for each that is replayed


def _as_dealt(view: View, layouts: Array) -> Array:
    """[real seat, suit, table] the hands at the first card, for each layout."""
    table, deck = view.table, view.table.rules.deck
    plays, where = table.plays, spots(deck, deck.cards)
    lent = view.received if table.passing else ()  # which partner had when they bid
    known = [view.seat.partner if card in lent else view.seat for card in view.cards]
    known += [play.seat for play in plays]
    holders = np.concatenate([np.tile(known, (len(layouts), 1)), (layouts + view.seat) % 4], 1)
    cards = (*view.cards, *(play.card for play in plays), *view.unseen)
    return masks([where[card] for card in cards], holders)


def _seated(table: Table, dealt: Array) -> Batch:
    """A position from before the first card, with these hands."""
    anyone = View(table, table.turn, table.rules.deck.cards[:13])
    tables = batch_at(anyone).pick(np.zeros(dealt.shape[-1], int))
    return replace(tables, hands=np.roll(dealt, -table.turn, 0))


def _bid_chance(view: View, seat: Seat, dealt: Array) -> Array:
    table, size = view.table, dealt.shape[-1]
    exchanged = seat in table.have_passed and table.rules.bidding in ("mirror", "whiz")
    if table.bids[seat] is None or seat in table.blind or exchanged:
        return np.ones(size)
    later = table.bid_order[table.bid_order.index(seat) :]
    later = tuple(each for each in later if not table.blind_contract(each.team))
    bids = tuple(None if each in later else table.bids[each] for each in SEATS)
    then = opening(table)._replace(phase=Phase.BIDDING, bids=bids, turn=seat, waiting=later)
    tables = _seated(then, dealt)
    rule_inputs = rule_features(table.rules)[:, None].repeat(size, 1)
    values = bid_values(shipped(), bidding_inputs(tables, rule_inputs))
    values = np.where(bid_table(table.rules)[situation(tables)], values, -np.inf)
    odds = np.exp((values - values.max(1, keepdims=True)) / BID_SLACK)
    return np.asarray(odds[:, table.bids[seat]] / odds.sum(1) + BID_WHIM)


def _play_chance(view: View, seat: Seat, dealt: Array) -> Array:
    table, deck, size = view.table, view.table.rules.deck, dealt.shape[-1]
    tables, chance = _seated(opening(table), dealt), np.ones(size)
    out = {suit: list(deck.of_suit(deck.cards, suit)) for suit in SUITS}
    for player, card in table.plays:
        suit, place = SUITS.index(deck.suit[card]), out[deck.suit[card]].index(card)
        out[deck.suit[card]].remove(card)
        if player == seat:
            chance *= _chance_of(tables, suit, place)
        tables.play(np.full(size, suit), np.full(size, place, np.int32))
    return chance


def _likelihood(view: View, layouts: Array, chance: Callable[[View, Seat, Array], Array]) -> Array:
    """A seat's moves depend on its own hand alone, so each hand that it may hold is tried once."""
    dealt, likelihood = _as_dealt(view, layouts), np.ones(len(layouts))
    for holder, seat in enumerate(clockwise_from(view.seat)[1:], 1):
        hands = (layouts == holder) @ (1 << np.arange(layouts.shape[1], dtype=np.int64))
        _, first, index = np.unique(hands, return_index=True, return_inverse=True)
        likelihood *= chance(view, seat, dealt.take(first, -1))[index]
    return likelihood


def _chance_of(tables: Batch, suit: int, place: int) -> Array:
    choices = tables.playable()
    starts, sizes = choices.starts(), np.bincount(choices.table)
    scores = scores_for(tables, choices) / CARD_SLACK
    odds = np.exp(scores - np.logaddexp.reduceat(scores, starts)[choices.table])
    # The card stands for the lowest of its run: the first choice in the suit at or below it.
    below = np.flatnonzero((choices.suit == suit) & (choices.place >= place))
    chance = odds[below[choices.pick(below).starts()]]
    return np.asarray((1 - CARD_WHIM) * chance + CARD_WHIM / sizes)


def _correction(view: View, guess: Array, layouts: Array) -> Array:
    """Halfway, in logarithms, from the network's guess to what the moves imply.

    The guess knows little of the order of play; the moves trust too much that others play as the
    network does. Between them they place cards better than either.
    """
    implied = _likelihood(view, layouts, _bid_chance)
    if not view.table.playing:
        return implied
    implied *= _likelihood(view, layouts, _play_chance)
    return np.asarray(np.sqrt(implied / product_of(guess, layouts)))


def _thinned(
    layouts: Array, weights: Array, count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """At most `count` of the layouts, weighted to stand for them all."""
    marks = (rng.random() + np.arange(count)) / count * weights.sum()
    kept, copies = np.unique(np.searchsorted(weights.cumsum()[:-1], marks), return_counts=True)
    return layouts[kept], copies.astype(float)


def likely_layouts(view: View, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """At most `count` layouts, and their weights.

    Hands that do not match their bids make every contract look shakier than it is, so the bids,
    which are cheap to check, sieve the layouts first.
    """
    guess, replayed = suspicions(view), count * REPLAYED
    layouts = sample(view, guess, replayed * DRAWN, rng)
    layouts, weights = _thinned(layouts, _likelihood(view, layouts, _bid_chance), replayed, rng)
    return _thinned(layouts, weights * _correction(view, guess, layouts), count, rng)


def all_layouts(view: View) -> tuple[Array, Array]:
    """Every possible layout, and its weight, which is never zero."""
    if not view.unseen:  # the hand's last card
        return np.zeros((1, 0), np.int8), np.ones(1)
    guess, layouts = suspicions(view), every_layout(view)
    return layouts, product_of(guess, layouts) * _correction(view, guess, layouts)
