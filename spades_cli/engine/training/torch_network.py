"""This module has the PyTorch form of the networks, their layer sizes and their first weights.

It adds the critics: networks that see all four hands and predict the result. Only training uses
them.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from spades_cli.engine.bid_inputs import BIDS, CALLS, CallTurn, call_batch
from spades_cli.engine.conversion import batch_at
from spades_cli.engine.features import (
    Inputs,
    card_features,
    count,
    holding_features,
    inputs_of,
    reader_inputs,
    stack,
    thermometer,
)
from spades_cli.engine.network import PLACES, Network
from spades_cli.engine.policy import imitation_inputs
from spades_cli.engine.simulator import Array, TableBatch
from spades_cli.engine.win_model import standing_features
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View

MATCH_WIDTH = 96


class NetworkShape(NamedTuple):
    """This gives the sizes of one network's layers, with a sample of its inputs."""

    seen: Inputs
    suit_width: int
    table_width: int
    outputs: int
    by_suit: bool = False
    """This says whether the network has outputs for each suit, and not just for the table."""
    by_card: bool = False
    """This says whether the network goes on to score each card."""


class TorchNetwork(Network):
    """This runs the same forward passes as `Network` in PyTorch, so that they have gradients."""

    def to_tensor(self, features: Array) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(features.T)).float()

    def to_array(self, values: Tensor) -> Array:
        return values.numpy()

    def relu(self, values: Tensor) -> Tensor:
        return values.relu_()

    def rows(self, values: Tensor, index: Array) -> Tensor:
        return values.index_select(0, torch.from_numpy(index))

    def join(self, parts: list[Tensor], axis: int) -> Tensor:
        return torch.cat(parts, axis)


def critic_inputs(tables: TableBatch, seen: Inputs) -> Inputs:
    """Return the inputs for a critic, the network that predicts a hand's result during training.

    They show all four hands, as well as the bids, tricks and score.
    """
    hands = tables.hands
    size = count(np.bitwise_or.reduce(hands))
    parts = [
        *holding_features(hands, size, top=9, bottom=4, longest=7),
        thermometer(count(hands & tables.beats), 1, 3),
        (hands & ~tables.beats) != 0,
        tables.led,
    ]
    return seen._replace(suits=stack(parts, 4, len(tables)))


def _layer_sizes() -> dict[str, tuple[int, int]]:
    """Return the numbers of inputs and outputs of every layer, by the name of its weights."""
    table = Table.dealt(STANDARD, Standing(), Seat.W)
    tables = batch_at(View(table, Seat.N, STANDARD.deck.cards[::4]))
    playing = inputs_of(tables)
    bidding = call_batch([CallTurn(table, False)], np.zeros(1, int), tables).seen
    shapes = {
        "play": NetworkShape(playing, 64, 192, 1, by_suit=True, by_card=True),
        "bid": NetworkShape(bidding, 64, 128, CALLS + len(BIDS)),
        "critic": NetworkShape(critic_inputs(tables, playing), 64, 256, 1),
        "critic.bid": NetworkShape(critic_inputs(tables, bidding), 64, 128, 1),
        "book.play": NetworkShape(imitation_inputs(playing, tables.style), 64, 96, 1, True, True),
        "book.bid": NetworkShape(imitation_inputs(bidding, tables.style), 32, 64, CALLS),
        "reader": NetworkShape(reader_inputs(tables), 64, 192, PLACES * 3, by_suit=True),
    }
    layers = {
        "match.mix": (
            2 * len(standing_features(STANDARD, table.levels, [Standing()])),
            MATCH_WIDTH,
        ),
        "match.mix2": (MATCH_WIDTH, MATCH_WIDTH),
        "match.out": (MATCH_WIDTH, 1),
    }
    for net, (seen, suit, width, outputs, by_suit, by_card) in shapes.items():
        own = {
            "spades": (len(seen.suits), suit),
            "side": (len(seen.suits), suit),
            "side2": (suit, suit),
            "mix": (2 * suit + len(seen.table) + len(seen.stakes), width),
            "mix2": (width, width),
            "out": (suit // 2 if by_card else suit if by_suit else width, outputs),
        }
        if by_suit:
            own |= {"suit": (suit, suit), "table": (width, suit)}
        if by_card:
            features = len(card_features(tables, tables.playable()))
            own |= {"card": (features, suit), "deep": (suit, suit // 2)}
        layers |= {f"{net}.{name}": size for name, size in own.items()}
    return layers


def fresh_weights(seed: int) -> dict[str, Array]:
    """Return random weights from which to start training."""
    rng = np.random.default_rng(seed)
    weights = {}
    for name, (inputs, outputs) in _layer_sizes().items():
        gain = 0.05 if name.endswith(".out") else 1
        weights[name] = rng.normal(0, gain / inputs**0.5, (inputs, outputs))
    return weights
