"""The critic is a network that sees every hand between tricks, and predicts how the deal ends.

Only training uses it. It gives each side's worth, as a distance from par in `Margins.unit`s. It
also gives the tricks that each seat has yet to take, which helps it to learn the worth.
"""

from typing import NamedTuple

import numpy as np

from spades_cli.engine.features import (
    count,
    flag,
    holding_features,
    longest_suit,
    margin_features,
    table_scales,
    thermometers,
)
from spades_cli.engine.network import Inputs
from spades_cli.engine.simulator import Array, TableBatch, rotate_seats
from spades_cli.engine.styles import Style
from spades_cli.engine.training.examples import LabelledExamples, joined

TRACE = 0.7
"""This is the lambda of TD(lambda). At 1 the critic learns from a hand's final result alone."""
TRICK_UNIT = 4
"""An output of 1 is this many tricks."""


class Verdict(NamedTuple):
    """This is the critic's view of many hands at one point between tricks."""

    seen: Inputs
    leader: Array
    taken: Array
    """These are the tricks that have been taken, by seat number, in TRICK_UNITs."""
    expected: Array
    """This has a row for each side's worth, then one for each seat number's tricks in the end."""


def critic_inputs(tables: TableBatch, styles: Array) -> Inputs:
    """Return inputs that show every hand, as well as the bids, tricks, margins and styles."""
    hands = tables.hands
    size = count(np.bitwise_or.reduce(hands))
    suits = holding_features(hands, size, top=9, bottom=5, longest=longest_suit(tables))
    by_playbook = rotate_seats(styles, tables.turn) != Style.NETWORK
    margins = [margin_features(tables, side) for side in range(len(tables.form.sides))]
    table = thermometers([*table_scales(tables), flag(by_playbook)], len(tables))
    return Inputs(thermometers(suits, 4, len(tables)), table, np.concatenate(margins))


def rotated(outputs: Array, sides: int, steps: Array) -> Array:
    """Rotate rows for the sides and then for the seats, so that the seat `steps` comes first."""
    seats = len(outputs) - sides
    parts = outputs[:sides], outputs[sides:]
    return np.vstack([rotate_seats(parts[0], steps % sides), rotate_seats(parts[1], steps % seats)])


def critic_examples(
    steps: list[tuple[Verdict, Array, Array]], final: Array, sides: int
) -> LabelledExamples:
    """Return examples for the critic from some hands, by TD(lambda) from the last trick back.

    Each step has the critic's verdict on the hands as they went on from one point, what it expected
    of the best play up to that point, and whether the hands went on from that play or from another.
    """
    examples = []
    target = final
    for verdict, of_best_play, followed_it in reversed(steps):
        label = target.copy()
        label[sides:] -= verdict.taken
        examples.append(LabelledExamples(verdict.seen, rotated(label, sides, verdict.leader)))
        target = of_best_play + TRACE * followed_it * (target - of_best_play)
    return LabelledExamples(*joined(examples))
