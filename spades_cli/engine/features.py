"""Features encode what one seat knows, as inputs for the networks.

Many simulated tables are encoded at once. In each array, the first axis is the feature and the last
is the table.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from spades_cli.engine.simulator import (
    DISCARDED,
    EXCHANGED,
    LED,
    UNBID,
    VOID,
    Array,
    CardChoices,
    TableBatch,
    rotate_seats,
)
from spades_cli.engine.styles import one_hot


class Inputs(NamedTuple):
    """These are a network's inputs for many simulated tables at once."""

    suits: Array
    """These bits describe each suit. They are indexed by feature, suit and table."""
    table: Array
    """These bits describe the bids and tricks. They are indexed by feature and table."""
    stakes: Array
    """These numbers describe the rules and the score. They are indexed by feature and table."""

    def with_extra(self, more: Array) -> "Inputs":
        """Return a copy with more features appended to those for the rules and the score."""
        return self._replace(stakes=np.concatenate([self.stakes, more], dtype=np.float32))


@cache
def _range_column(start: int, stop: int, dims: int) -> Array:
    """Return the numbers from `start` to before `stop`, with `dims` more axes for broadcasting."""
    return np.arange(start, stop, dtype=np.int8).reshape(-1, *[1] * dims)


def thermometer(values: Array, start: int, stop: int) -> Array:
    """Return a thermometer code: whether each value reaches start, start + 1, ... stop - 1."""
    return np.greater_equal(values, _range_column(start, stop, values.ndim))


def bits(masks: Array, width: int) -> Array:
    """Return the lowest `width` bits of each mask, along a new first axis."""
    return np.asarray(
        masks.astype(np.int16) & (np.int16(1) << _range_column(0, width, masks.ndim)) != 0
    )


def count(masks: Array) -> Array:
    """Return the number of cards in each bit mask."""
    return np.bitwise_count(masks).view(np.int8)


def stack(parts: Sequence[Array], *shape: int) -> Array:
    """Join the features into one array, after a feature that is always on and serves as a bias."""
    return np.concatenate([np.ones((1, *shape), bool), *(p.reshape(-1, *shape) for p in parts)])


def holding_features(masks: Array, size: Array, top: int, bottom: int, longest: int) -> list[Array]:
    """Return network inputs that describe a player's cards in one suit.

    `size` cards of the suit are still unplayed. The inputs say which of the `top` highest and
    `bottom` lowest of those the player holds, and how many it holds in all, up to `longest`.
    """
    lowest = (masks << bottom) >> size
    return [bits(masks, top), bits(lowest, bottom), thermometer(count(masks), 1, longest + 1)]


def unseen(tables: TableBatch) -> Array:
    """Return the cards that the player to move cannot see, as bit masks by suit and table."""
    return np.asarray(np.bitwise_or.reduce(tables.hands[1:]))


def inputs_of(tables: TableBatch) -> Inputs:
    """Return the inputs for choosing a card.

    They do not depend on how the unseen cards are split between the other three seats.
    """
    return Inputs(_suit_features(tables), table_features(tables), _margin_features(tables))


def reader_inputs(tables: TableBatch) -> Inputs:
    """Return the inputs for the network that guesses who holds each unseen card.

    They are the inputs for choosing a card, plus the kind of player in each of the other seats.
    """
    return inputs_of(tables).with_extra(one_hot(rotate_seats(tables.styles, tables.turn)[1:]))


def _suit_features(tables: TableBatch) -> Array:
    mine = tables.hands[0]
    others = unseen(tables)
    marks = tables.marks
    with_partner = tables.given[0] & others
    parts = [
        *holding_features(mine, count(mine | others), top=11, bottom=6, longest=7),
        thermometer(count(others), 1, 13),
        tables.led,
        thermometer(count(tables.beats & others), 1, 4),
        (tables.beats & mine) != 0,
        (marks[1:] & VOID) != 0,
        (marks & LED) != 0,
        (marks[1:] & DISCARDED) != 0,
        (tables.let_go[1:] & others & -others) != 0,
        thermometer(count(tables.under[1:] & others), 1, 4),
        with_partner != 0,
        (with_partner & others & -others) != 0,
        with_partner > (others ^ with_partner),  # Partner has the lowest unseen card.
    ]
    return stack(parts, 4, len(tables))


def table_features(tables: TableBatch) -> Array:
    """Return the bits that describe the bids, the tricks taken and the trick in progress."""
    bids = tables.bids
    taken = tables.taken
    position = tables.played % 4
    left = 13 - tables.played // 4
    nil = (bids == 0) & tables.has_nil
    owed = np.maximum(bids, 0) - taken * (~nil | tables.nil_helps)
    need = owed[:2] + owed[2:]
    everywhere = np.ones(len(tables), np.int8)
    parts = [
        thermometer(bids, 0, 8),
        nil,
        nil & (taken == 0),
        thermometer(bids - taken, 0, 4),
        thermometer(need, -2, 9),
        thermometer(left - need, 0, 6),
        thermometer(left - np.maximum(need, 0).sum(0, np.int8), -1, 6),
        thermometer(left * everywhere, 3, 14),
        thermometer(position * everywhere, 1, 4),
        ((position - tables.winner) * (position > 0)) == _range_column(1, 4, 1),
        tables.may_lead_spades,
        tables.nil_helps,
        thermometer(need, 9, 14),
        (tables.marks[:2, 0] & UNBID) != 0,
        (tables.marks[:, 0] & EXCHANGED) != 0,
        thermometer(tables.to_give, 1, 5),
    ]
    return stack(parts, len(tables))


def _margin_features(tables: TableBatch) -> Array:
    """Return what each side stands to gain from its contract, nil and bags, as network inputs.

    The side whose turn it is comes first.
    """
    ours_first = np.where(tables.turn & 1, tables.margins[::-1], tables.margins)
    return ours_first.reshape(-1, len(tables))


def card_features(tables: TableBatch, choices: CardChoices) -> Array:
    """Return bits that say how each playable card ranks in its suit, and if it beats the trick.

    They are indexed by feature and card.
    """
    at = choices.suit * len(tables) + choices.table
    mine, others, beats, given = (
        masks.take(at) for masks in (tables.hands[0], unseen(tables), tables.beats, tables.given[0])
    )
    passing = (tables.to_give > 0)[choices.table]
    on_nil = (tables.bids[0] == 0)[choices.table]
    bit = np.int32(1) << choices.place
    above = bit - 1
    below = -bit - bit
    parts = [
        thermometer(count(others & above), 1, 10),
        thermometer(count(others & below), 1, 7),
        thermometer(count(mine & above), 1, 5),
        thermometer(count(mine & below), 1, 5),
        bits((mine << 2) >> choices.place, 2),
        (beats & bit) != 0,
        ((beats & bit) != 0) & ((mine & beats & below) == 0),
        ((beats & bit) == 0) & ((mine & ~beats & above) == 0),
        choices.suit == 0,
        (given & others & below) != 0,
        passing & on_nil,
        passing & ~on_nil,
    ]
    return stack(parts, len(at))
