"""Features encode what one seat knows, as inputs for the networks.

Many simulated tables are encoded at once. In each array, the first axis is the feature and the last
is the table.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from spades_cli.engine.margins import FIRST_BAG
from spades_cli.engine.network import Inputs
from spades_cli.engine.simulator import (
    BLIND,
    DISCARDED,
    EXCHANGED,
    IS_CLUBS,
    LED,
    VOID,
    Array,
    CardChoices,
    TableBatch,
    rotate_seats,
    side_of,
)
from spades_cli.engine.styles import one_hot
from spades_cli.game.cards import JOKERS, PACK

Scale = tuple[Array, int, int]
"""A scale is some small numbers, with the `start` and `stop` of a thermometer code for them.

That code says whether each number reaches start, start + 1, ... stop - 1.
"""


def flag(values: Array) -> Scale:
    """Return the scale of booleans, whose code is the booleans themselves."""
    return values.view(np.int8), 1, 2


def thermometers(scales: Sequence[Scale], *shape: int) -> Array:
    """Return the codes of these scales as features, after one that is always on as a bias.

    The last axes of each scale's numbers have this shape. All the codes come from one comparison,
    since with so few tables the cost of NumPy is mostly in the number of calls.
    """
    numbers = [values.reshape(-1, *shape) for values, _, _ in scales]
    ranges = tuple([(len(each), *scale[1:]) for each, scale in zip(numbers, scales, strict=True)])
    rows, thresholds = _comparisons(ranges, len(shape))
    return np.greater_equal(np.concatenate(numbers, dtype=np.int8).take(rows, 0), thresholds)


@cache
def _comparisons(ranges: tuple[tuple[int, int, int], ...], axes: int) -> tuple[Array, Array]:
    """Return the row of numbers and the threshold for each feature of some thermometer codes."""
    pairs = [(0, np.iinfo(np.int8).min)]
    first = 0
    for rows, start, stop in ranges:
        pairs += [(first + row, mark) for mark in range(start, stop) for row in range(rows)]
        first += rows
    row_of, thresholds = np.array(pairs).T
    return row_of, thresholds.astype(np.int8).reshape(-1, *[1] * axes)


@cache
def _powers_of_two(width: int, axes: int) -> Array:
    return (1 << np.arange(width, dtype=np.int16)).reshape(-1, *[1] * axes)


def bits(masks: Array, width: int) -> Scale:
    """Return the lowest `width` bits of each mask, along a new first axis."""
    return flag(masks.astype(np.int16) & _powers_of_two(width, masks.ndim) != 0)


def count(masks: Array) -> Array:
    """Return the number of cards in each bit mask."""
    return np.bitwise_count(masks).view(np.int8)


def holding_features(masks: Array, size: Array, top: int, bottom: int, longest: int) -> list[Scale]:
    """Return network inputs that describe a player's cards in one suit.

    `size` cards of the suit are still unplayed. The inputs say which of the `top` highest and
    `bottom` lowest of those the player holds, and how many it holds in all, up to `longest`.
    """
    lowest = (masks << bottom) >> size
    return [bits(masks, top), bits(lowest, bottom), (count(masks), 1, longest + 1)]


def forced_clubs(tables: TableBatch) -> Scale:
    """Return, by suit, whether the leader or everyone must play their lowest of it to trick 1.

    Without this a network could not tell clubs from the other side suits, which share its layers.
    """
    return tables.low_clubs * IS_CLUBS, 1, 3


def unseen(tables: TableBatch) -> Array:
    """Return the cards that the player to move cannot see, as bit masks by suit and table."""
    return np.asarray(np.bitwise_or.reduce(tables.hands[1:]))


def most_tricks(tables: TableBatch) -> int:
    """Return the most tricks that any deck gives this many players."""
    return len(PACK + JOKERS) // tables.seats


def longest_suit(tables: TableBatch) -> int:
    """Return the length beyond which one player's holdings in a suit are too rare to tell apart."""
    return most_tricks(tables) // 2 + 1


def inputs_of(tables: TableBatch) -> Inputs:
    """Return the inputs for choosing a card.

    They do not depend on how the unseen cards are split between the other seats.
    """
    table = thermometers([*table_scales(tables), flag(_wants_bags(tables))], len(tables))
    return Inputs(_suit_features(tables), table, margin_features(tables))


def reader_inputs(tables: TableBatch, styles: Array) -> Inputs:
    """Return the inputs for the network that guesses who holds each unseen card.

    They are the inputs for choosing a card, plus the kind of player in each of the other seats.
    `styles` gives those, by seat number and table.
    """
    return inputs_of(tables).with_extra(one_hot(rotate_seats(styles, tables.turn)[1:]))


def _suit_features(tables: TableBatch) -> Array:
    mine = tables.hands[0]
    others = unseen(tables)
    highest_unseen = others & -others
    marks = tables.marks
    with_partner = tables.given[0] & others
    scales = [
        *holding_features(mine, count(mine | others), 11, 6, longest_suit(tables)),
        (count(others), 1, 13),
        flag(tables.led),
        (count(tables.beats & others), 1, 4),
        flag(tables.beats & mine != 0),
        (marks[1:] & VOID, 1, 2),
        (marks & LED, 1, 2),
        (marks[1:] & DISCARDED, 1, 2),
        flag(tables.let_go[1:] & highest_unseen != 0),
        (count(tables.under[1:] & others), 1, 4),
        flag(with_partner != 0),
        flag(with_partner & highest_unseen != 0),
        flag(with_partner > (others ^ with_partner)),  # Partner has the lowest unseen card.
        forced_clubs(tables),
    ]
    return thermometers(scales, 4, len(tables))


def table_scales(tables: TableBatch) -> list[Scale]:
    """Return the numbers that describe the bids, the tricks taken and the trick in progress."""
    bids = tables.bids
    taken = tables.taken
    most = most_tricks(tables)
    # Where a failed nil's tricks count, its bidder is then a player like any other.
    nil = (bids == 0) & tables.has_nil & ~(tables.nil_helps & (taken > 0))
    need = tables.by_side(np.maximum(bids, 0) - taken * ~nil)
    left = np.full(len(tables), tables.tricks_left, np.int8)
    position = np.full(len(tables), tables.position, np.int8)
    seats_back = np.arange(1, tables.seats, dtype=np.int8)[:, None]
    return [
        (bids, 0, longest_suit(tables) + 1),
        flag(nil),
        flag(nil & (taken == 0)),
        (bids - taken, 0, 4),
        (need, -2, most + 1 if tables.form.has_partners else longest_suit(tables) + 2),
        (left - need, 0, 6),
        (left - np.maximum(need, 0).sum(0, np.int8), -1, 6),
        (left, 3, most + 1),
        (position, 1, tables.seats),
        flag((position - tables.winner) * (tables.position > 0) == seats_back),
        flag(tables.may_lead_spades),
        flag(tables.nil_helps),
        (tables.low_clubs, 1, 3),
        flag(tables.no_first_spades),
        (tables.marks[:, 0] & BLIND, 1, 2),
        (tables.marks[:, 0] & EXCHANGED, 1, 2),
        (tables.to_give, 1, 5),
    ]


def margin_features(tables: TableBatch, seat: int = 0) -> Array:
    """Return how much each contract, nil and bag matters to this seat, counted from the mover."""
    return tables.margins[tables.margins_index, side_of(tables.form, tables.turn + seat)].T


def _wants_bags(tables: TableBatch) -> Array:
    """Return whether a bag is a gain for the mover. It is a small one, yet turns the play round."""
    side = side_of(tables.form, tables.turn)
    return np.asarray(tables.margins[tables.margins_index, side, FIRST_BAG] > 0)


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
    wins = beats & bit != 0
    scales = [
        (count(others & above), 1, 10),
        (count(others & below), 1, 7),
        (count(mine & above), 1, 5),
        (count(mine & below), 1, 5),
        bits((mine << 2) >> choices.place, 2),
        flag(wins),
        flag(wins & (mine & beats & below == 0)),
        flag(~wins & (mine & ~beats & above == 0)),
        flag(choices.suit == 0),
        flag(given & others & below != 0),
        flag(passing & on_nil),
        flag(passing & ~on_nil),
        flag(wins & _wants_bags(tables)[choices.table]),
    ]
    return thermometers(scales, len(at))
