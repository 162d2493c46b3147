"""What the network sees: a seat's knowledge, as bits. Features run down, tables across."""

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
    Batch,
    Playable,
    turned,
)
from spades_cli.engine.styles import one_hot


class Inputs(NamedTuple):
    suits: Array  # [feature, suit, table] bits
    table: Array  # [feature, table] bits
    stakes: Array  # [feature, table] numbers

    def knowing(self, more: Array) -> "Inputs":
        return self._replace(stakes=np.concatenate([self.stakes, more], dtype=np.float32))


@cache
def _ruler(start: int, stop: int, dims: int) -> Array:
    return np.arange(start, stop, dtype=np.int8).reshape(-1, *[1] * dims)


def steps(values: Array, start: int, stop: int) -> Array:
    """Thermometer code: whether each value reaches start, start + 1, ... stop - 1."""
    return np.greater_equal(values, _ruler(start, stop, values.ndim))


def bits(masks: Array, width: int) -> Array:
    return np.asarray(masks.astype(np.int16) & (np.int16(1) << _ruler(0, width, masks.ndim)) != 0)


def count(masks: Array) -> Array:
    return np.bitwise_count(masks).view(np.int8)


def stack(parts: Sequence[Array], *shape: int) -> Array:
    """The features in one array, after one that is always on."""
    return np.concatenate([np.ones((1, *shape), bool), *(p.reshape(-1, *shape) for p in parts)])


def holding(masks: Array, size: Array, top: int, bottom: int, longest: int) -> list[Array]:
    """A holding seen from the top of the suit, from its bottom, and by length."""
    lowest = (masks << bottom) >> size
    return [bits(masks, top), bits(lowest, bottom), steps(count(masks), 1, longest + 1)]


def unseen(tables: Batch) -> Array:
    return np.asarray(np.bitwise_or.reduce(tables.hands[1:]))


def inputs_of(tables: Batch) -> Inputs:
    """Nothing here depends on how the unseen cards are split between the other three seats."""
    return Inputs(_suits(tables), table_features(tables), _margins(tables))


def reader_inputs(tables: Batch) -> Inputs:
    """With the styles of the other three."""
    return inputs_of(tables).knowing(one_hot(turned(tables.styles, tables.turn)[1:]))


def _suits(tables: Batch) -> Array:
    mine, others, marks = tables.hands[0], unseen(tables), tables.marks
    with_partner = tables.given[0] & others
    parts = [
        *holding(mine, count(mine | others), top=11, bottom=6, longest=7),
        steps(count(others), 1, 13),
        tables.led,
        steps(count(tables.beats & others), 1, 4),
        (tables.beats & mine) != 0,
        (marks[1:] & VOID) != 0,
        (marks & LED) != 0,
        (marks[1:] & DISCARDED) != 0,
        (tables.let_go[1:] & others & -others) != 0,
        steps(count(tables.under[1:] & others), 1, 4),
        with_partner != 0,
        (with_partner & others & -others) != 0,
        with_partner > (others ^ with_partner),  # the lowest card out
    ]
    return stack(parts, 4, len(tables))


def table_features(tables: Batch) -> Array:
    bids, taken = tables.bids, tables.taken
    position, left = tables.played % 4, 13 - tables.played // 4
    nil = (bids == 0) & tables.has_nil
    owed = np.maximum(bids, 0) - taken * (~nil | tables.nil_helps)
    need = owed[:2] + owed[2:]
    everywhere = np.ones(len(tables), np.int8)
    parts = [
        steps(bids, 0, 8),
        nil,
        nil & (taken == 0),
        steps(bids - taken, 0, 4),
        steps(need, -2, 9),
        steps(left - need, 0, 6),
        steps(left - np.maximum(need, 0).sum(0, np.int8), -1, 6),
        steps(left * everywhere, 3, 14),
        steps(position * everywhere, 1, 4),
        ((position - tables.winner) * (position > 0)) == _ruler(1, 4, 1),
        tables.may_lead_spades,
        tables.nil_helps,
        steps(need, 9, 14),
        (tables.marks[:2, 0] & UNBID) != 0,
        (tables.marks[:, 0] & EXCHANGED) != 0,
        steps(tables.to_give, 1, 5),
    ]
    return stack(parts, len(tables))


def _margins(tables: Batch) -> Array:
    ours_first = np.where(tables.turn & 1, tables.margins[::-1], tables.margins)
    return ours_first.reshape(-1, len(tables))


def card_features(tables: Batch, choices: Playable) -> Array:
    """[feature, choice] bits: where each card stands in its suit and in the trick."""
    at = choices.suit * len(tables) + choices.table
    mine, others, beats, given = (
        masks.take(at) for masks in (tables.hands[0], unseen(tables), tables.beats, tables.given[0])
    )
    passing, on_nil = (tables.to_give > 0)[choices.table], (tables.bids[0] == 0)[choices.table]
    bit = np.int32(1) << choices.place
    above, below = bit - 1, -bit - bit
    parts = [
        steps(count(others & above), 1, 10),
        steps(count(others & below), 1, 7),
        steps(count(mine & above), 1, 5),
        steps(count(mine & below), 1, 5),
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
