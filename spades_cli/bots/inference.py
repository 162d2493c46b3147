"""Reading the other players: layouts weighted by how well they explain the bids and plays."""

from dataclasses import replace

import numpy as np

from spades_cli.bots.bidder import bid_table, bid_values, situation
from spades_cli.bots.features import bidding_sight, rule_features
from spades_cli.bots.hard import scores_for
from spades_cli.bots.layouts import every_layout, product_of, sample, suspicions
from spades_cli.bots.network import shipped
from spades_cli.bots.positions import masks, opening, spots, tables_at
from spades_cli.bots.simulator import Array, Tables
from spades_cli.game.cards import SUITS
from spades_cli.game.seats import clockwise_from
from spades_cli.game.table import Table, View

BID_SLACK = 0.07  # hundreds of points: how far from the best bid a stranger's tends to be
BID_WHIM, CARD_WHIM = 0.01, 0.2  # the chance of a move that tells nothing; never zero
CARD_SLACK = 2.0
DRAWN_FOR_EACH = 2  # layouts drawn for each that is kept
SIEVED = 4  # and for each of those, when they are first sieved by the bids
MOST_REPLAYED = 400  # layouts; beyond this, replaying the hand in each takes too long


def _as_dealt(view: View, layouts: Array) -> Array:
    """[real seat, suit, table] the hands at the deal, for each layout."""
    table, deck = view.table, view.table.rules.deck
    plays, where = table.plays, spots(deck, deck.cards)
    known = [view.seat] * len(view.cards) + [play.seat for play in plays]
    holders = np.concatenate([np.tile(known, (len(layouts), 1)), (layouts + view.seat) % 4], 1)
    cards = (*view.cards, *(play.card for play in plays), *view.unseen)
    return masks([where[card] for card in cards], holders)


def _seated(table: Table, dealt: Array) -> Tables:
    """A position from before the first card, with these hands."""
    anyone = View(table, table.turn, table.rules.deck.cards[:13])
    tables = tables_at(anyone).pick(np.zeros(dealt.shape[-1], int))
    return replace(tables, hands=np.roll(dealt, -table.turn, 0))


def bid_likelihood(view: View, layouts: Array) -> Array:
    table, dealt = view.table, _as_dealt(view, layouts)
    tables = _seated(Table.dealt(table.rules, table.standing, table.dealer), dealt)
    told = rule_features(table.rules)[:, None].repeat(len(layouts), 1)
    likelihood = np.ones(len(layouts))
    for seat in clockwise_from(table.dealer.left):
        if (bid := table.bids[seat]) is None:
            break
        if seat != view.seat and seat not in table.blind:
            values = bid_values(shipped(), bidding_sight(tables, told))
            values = np.where(bid_table(table.rules)[situation(tables)], values, -np.inf)
            odds = np.exp((values - values.max(1, keepdims=True)) / BID_SLACK)
            likelihood *= odds[:, bid] / odds.sum(1) + BID_WHIM
        tables.bid(np.full(len(layouts), bid))
    return likelihood


def play_likelihood(view: View, layouts: Array) -> Array:
    table, deck = view.table, view.table.rules.deck
    tables = _seated(opening(table), _as_dealt(view, layouts))
    out = {suit: list(deck.of_suit(deck.cards, suit)) for suit in SUITS}
    likelihood = np.ones(len(layouts))
    for seat, card in table.plays:
        suit, place = SUITS.index(deck.suit[card]), out[deck.suit[card]].index(card)
        out[deck.suit[card]].remove(card)
        if seat != view.seat:
            likelihood *= _chance_of(tables, suit, place)
        tables.play(np.full(len(layouts), suit), np.full(len(layouts), place, np.int32))
    return likelihood


def _chance_of(tables: Tables, suit: int, place: int) -> Array:
    choices = tables.choices()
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
    implied = bid_likelihood(view, layouts)
    if view.table.bidding:
        return implied
    implied *= play_likelihood(view, layouts)
    return np.asarray(np.sqrt(implied / product_of(guess, layouts)))


def _thinned(
    layouts: Array, weights: Array, count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """At most `count` of the layouts, weighted to stand for them all."""
    marks = (rng.random() + np.arange(count)) / count * weights.sum()
    kept, copies = np.unique(np.searchsorted(weights.cumsum()[:-1], marks), return_counts=True)
    return layouts[kept], copies.astype(float)


def likely_layouts(
    view: View, count: int, rng: np.random.Generator, for_odds: bool = False
) -> tuple[Array, Array]:
    """At most `count` layouts, and their weights.

    Hands that do not match their bids make every contract look shakier than it is. That hardly
    changes which move is best, but odds that are to be stated need a first sieve by the bids.
    """
    guess, drawn = suspicions(view), count * DRAWN_FOR_EACH
    layouts, weights = sample(view, guess, drawn * (SIEVED if for_odds else 1), rng), np.ones(drawn)
    if for_odds:
        layouts, weights = _thinned(layouts, bid_likelihood(view, layouts), drawn, rng)
    return _thinned(layouts, weights * _correction(view, guess, layouts), count, rng)


def all_layouts(view: View) -> tuple[Array, Array]:
    """Every possible layout, and its weight, which is never zero."""
    guess, layouts = suspicions(view), every_layout(view)
    weights = product_of(guess, layouts)
    if len(layouts) <= MOST_REPLAYED:
        weights *= _correction(view, guess, layouts)
    return layouts, weights
