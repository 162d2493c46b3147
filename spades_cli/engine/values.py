"""This module reads the networks' outputs as the values of moves, in points."""

from typing import NamedTuple

import numpy as np

from spades_cli.engine.bid_inputs import CALLS
from spades_cli.engine.network import Inputs, Network, Tensor
from spades_cli.engine.simulator import Array, CardChoices

CARD_UNIT, CALL_UNIT = 0.02, 20
"""An output of 1 is this share of `Margins.unit` for a card, and this many points for a call.

Any units would do, since training fits the outputs to them. These keep the outputs near 1.
"""
LINEAR_RANGE, WIDEST = 4, 5
"""A gap between two scores is one in worth up to about LINEAR_RANGE, and grows faster after that.

It grows no more at WIDEST times the range, where it is some 600 points for a card.
"""


class Values(NamedTuple):
    """These are a network's outputs for some moves, in its own units."""

    score: Tensor
    """This is higher for a better move. `widened` turns a gap in score into one in worth."""
    log_spread: Tensor
    """A move's *spread* says how much its worth varies with the lie of the unseen cards.

    The variance of the gap between two moves is the sum of their squared spreads.
    """


def widened(net: Network, gap: Tensor) -> Tensor:
    """Return the gap in worth that a gap between two moves' scores stands for.

    Most choices are worth a point or two, and a few are worth hundreds. With the wide gaps on a
    logarithmic scale, one network can tell both.
    """
    return LINEAR_RANGE * net.sinh((gap / LINEAR_RANGE).clip(-WIDEST, WIDEST))


def card_values(net: Network, seen: Inputs, cards: Array, choices: CardChoices) -> Values:
    """Return the score and spread of each card on offer."""
    both = net.card_outputs("play", seen, cards, choices)
    return Values(both[:, 0], both[:, 1])


def call_values(net: Network, seen: Inputs) -> Values:
    """Return the score and spread of each call, indexed by call and table."""
    both = net.head("bid", seen).T
    return Values(both[:CALLS], both[CALLS:])


def error_inputs(values: Values, tricks_left: float, unlike_training: float) -> Array:
    """Return the inputs from which the errors of one position's values are predicted.

    `tricks_left` is a share of the hand, and `unlike_training` is the share of the seats that do
    not play as the network does. The result is indexed by feature and move.
    """
    spread = np.exp(values.log_spread)
    gap = values.score.max() - values.score
    pooled = np.sqrt(np.square(spread).mean())
    features = 1, values.log_spread, np.log(pooled), np.log1p(gap), np.minimum(gap / 8, 2.5)
    return np.array(np.broadcast_arrays(*features, tricks_left, unlike_training), np.float32)


def log_errors(net: Network, name: str, inputs: Array) -> Tensor:
    """Return the log of the standard error of each value that the named network gave."""
    return net.layer(f"{name}.error.out", net.to_tensor(inputs))[:, 0]
