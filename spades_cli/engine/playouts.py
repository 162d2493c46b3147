"""Playing a position to the end of the hand, for each candidate move in each layout."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spades_cli.engine.bidder import bid_table, bid_values, situation
from spades_cli.engine.exchange import exchange, hand_over
from spades_cli.engine.features import bidding_inputs, rule_features
from spades_cli.engine.network import shipped
from spades_cli.engine.policy import scores_for
from spades_cli.engine.positions import batch_at, margins_at, promises_at, shown_bids, spots_at
from spades_cli.engine.simulator import Array, Batch, best_of
from spades_cli.engine.stakes import side, stakes_of
from spades_cli.game.actions import Action, Bid, Pass, Play
from spades_cli.game.scoring import Promise
from spades_cli.game.table import Table, View

SOLVED_TOGETHER = 128  # layouts; bounds the memory of the exact search


class Playouts(NamedTuple):
    """Each array ends in the axes [move, layout]."""

    bids: Array  # [real seat]
    taken: Array  # [real seat]
    worth: Array  # to the team of the seat that moves
    winners: Array  # [card of that seat's hand] whether it took a trick; empty when solved exactly


def outcomes(table: Table, bids: Array, taken: Array) -> tuple[list[list[Promise]], Array]:
    """The distinct finished hands, and for each column the index of its own."""
    columns = np.concatenate([bids, taken]).reshape(8, -1).astype(np.int64)
    _, first, index = np.unique(
        16 ** np.arange(8) @ columns, return_index=True, return_inverse=True
    )
    hands = [promises_at(table, row[:4], row[4:]) for row in columns[:, first].T.tolist()]
    return hands, index.reshape(bids.shape[1:])


def _worth(table: Table, bids: Array, taken: Array) -> Array:
    """To North-South."""
    hands, index = outcomes(table, bids, taken)
    return np.array(list(map(stakes_of(table.rules, table.standing).worth, hands)))[index]


def _forked(view: View, moves: Sequence[Action], layouts: Array) -> tuple[Batch, Array]:
    """A table for each move and layout, and the move to make at it: a bid, or a card's spot."""
    tables = batch_at(view, layouts).pick(np.tile(np.arange(len(layouts)), len(moves)))
    where = spots_at(view.table)
    bids = [move.tricks for move in moves if isinstance(move, Bid)]
    cards = [where[move.card] for move in moves if isinstance(move, Play)]
    first = np.array(bids or cards, np.int32)
    return tables, first.repeat(len(layouts), 0).T


def _finish_bidding(table: Table, tables: Batch, first: Array) -> None:
    rule_inputs = rule_features(table.rules)[:, None].repeat(len(tables), 1)
    tables.bid(first)
    for seat in table.waiting[1:]:
        tables.turn_to(seat)
        values = bid_values(shipped(), bidding_inputs(tables, rule_inputs))
        tables.bid(np.where(bid_table(table.rules)[situation(tables)], values, -np.inf).argmax(1))
    distinct, index = np.unique(tables.by_real_seat(tables.bids), axis=1, return_inverse=True)
    margins = [margins_at(table, tuple(bids)) for bids in distinct.T.tolist()]
    tables.margins = np.stack(margins, -1).take(index.ravel(), -1)


def _habit(tables: Batch) -> tuple[Array, Array]:
    """The network's card at every table."""
    choices = tables.playable()
    best = best_of(scores_for(tables, choices), choices)
    return choices.suit[best], choices.place[best]


def play_out(view: View, moves: Sequence[Action], layouts: Array) -> Playouts:
    """After the move, the network plays every seat, each from its own view."""
    table, where = view.table, spots_at(view.table)
    tables, first = _forked(view, moves, layouts)
    if table.bidding:
        _finish_bidding(table, tables, first)
    if table.passing:
        passes = [move.cards for move in moves if isinstance(move, Pass)]
        hand_over(tables, table, 0, [cards for cards in passes for _ in layouts])
    if not table.playing:
        exchange(tables, table)
        tables.open_play(table.dealer.left)
    # Follow the seat's own cards as the bits shift, to learn which of them take tricks.
    suits, places = (
        np.array([where[card] for card in view.cards], np.int8).T[..., None].repeat(len(tables), 2)
    )
    winners, on_table = np.zeros((2, *places.shape), bool)
    opening = table.playing
    while not tables.finished:
        suit, place = first if opening else _habit(tables)
        opening, same_suit = False, suits == suit
        played = same_suit & (places == place)
        on_table |= played & (tables.turn == view.seat)  # and not by a partner who was passed it
        places = np.where(played, np.int8(-1), places - (same_suit & (places > place)))
        tables.play(suit, place)
        if tables.played % 4 == 0:
            winners |= on_table & (tables.turn == view.seat)
            on_table[:] = False
    return _gathered(
        view,
        len(moves),
        tables.by_real_seat(tables.bids),
        tables.by_real_seat(tables.taken),
        winners,
    )


def solve(view: View, moves: Sequence[Action], layouts: Array) -> Playouts:
    """After the move, all four play perfectly, seeing every card."""
    parts = []
    for start in range(0, len(layouts), SOLVED_TOGETHER):
        tables, first = _forked(view, moves, layouts[start : start + SOLVED_TOGETHER])
        tables.play(*first)
        parts.append(_minimax(view.table, tables)[0].reshape(4, len(moves), -1))
    taken = np.concatenate(parts, -1).reshape(4, -1)
    bids = np.broadcast_to(np.array(shown_bids(view.table))[:, None], taken.shape)
    return _gathered(view, len(moves), bids, taken, np.zeros((0, taken.shape[1]), bool))


def _minimax(table: Table, tables: Batch) -> tuple[Array, Array]:
    """The tricks that each real seat ends with, and their worth to North-South."""
    if tables.played == 48 or tables.finished:
        taken = tables.by_real_seat(tables.taken_after_last_trick())
        return taken, _worth(table, tables.by_real_seat(tables.bids), taken)
    choices = tables.playable()
    children = tables.pick(choices.table)
    children.play(choices.suit, choices.place)
    taken, worth = _minimax(table, children)
    best = best_of(worth * (1 - 2 * (tables.turn & 1))[choices.table], choices)
    return taken[:, best], worth[best]


def _gathered(view: View, moves: int, bids: Array, taken: Array, winners: Array) -> Playouts:
    worth = _worth(view.table, bids, taken) * side(view.seat)
    shape = moves, len(worth) // moves
    return Playouts(
        *(each.reshape(*each.shape[:-1], *shape) for each in (bids, taken, worth, winners))
    )
