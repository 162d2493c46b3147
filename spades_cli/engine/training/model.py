"""The networks in PyTorch, with the critics that only training uses."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from spades_cli.engine.bidder import CALLS, Question, asked
from spades_cli.engine.features import (
    Inputs,
    card_features,
    count,
    holding,
    inputs_of,
    reader_inputs,
    stack,
    steps,
)
from spades_cli.engine.network import PLACES, Network
from spades_cli.engine.policy import for_the_book
from spades_cli.engine.positions import batch_at
from spades_cli.engine.simulator import Array, Batch
from spades_cli.engine.win_model import standing_features
from spades_cli.game.bidding import BIDS
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View

MATCH_WIDTH = 96


class Shape(NamedTuple):
    seen: Inputs
    suit_width: int
    table_width: int
    outputs: int
    by_suit: bool = False
    by_card: bool = False


class TorchNetwork(Network):
    def given(self, features: Array) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(features.T)).float()

    def numbers(self, values: Tensor) -> Array:
        return values.numpy()

    def relu(self, values: Tensor) -> Tensor:
        return values.relu_()

    def rows(self, values: Tensor, index: Array) -> Tensor:
        return values.index_select(0, torch.from_numpy(index))

    def join(self, parts: list[Tensor], axis: int) -> Tensor:
        return torch.cat(parts, axis)


def critic_inputs(tables: Batch, seen: Inputs) -> Inputs:
    """All four hands, beside what the mover sees of the table."""
    hands = tables.hands
    size = count(np.bitwise_or.reduce(hands))
    parts = [
        *holding(hands, size, top=9, bottom=4, longest=7),
        steps(count(hands & tables.beats), 1, 3),
        (hands & ~tables.beats) != 0,
        tables.led,
    ]
    return seen._replace(suits=stack(parts, 4, len(tables)))


def _layers() -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each."""
    table = Table.dealt(STANDARD, Standing(), Seat.W)
    tables = batch_at(View(table, Seat.N, STANDARD.deck.cards[::4]))
    playing = inputs_of(tables)
    bidding = asked([Question(table, False)], np.zeros(1, int), tables).seen
    shapes = {
        "play": Shape(playing, 64, 192, 1, by_suit=True, by_card=True),
        "bid": Shape(bidding, 64, 128, CALLS + len(BIDS)),
        "critic": Shape(critic_inputs(tables, playing), 64, 256, 1),
        "critic.bid": Shape(critic_inputs(tables, bidding), 64, 128, 1),
        "book.play": Shape(for_the_book(playing, tables.style), 64, 96, 1, True, True),
        "book.bid": Shape(for_the_book(bidding, tables.style), 32, 64, CALLS),
        "reader": Shape(reader_inputs(tables), 64, 192, PLACES * 3, by_suit=True),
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
    rng, weights = np.random.default_rng(seed), {}
    for name, (inputs, outputs) in _layers().items():
        gain = 0.05 if name.endswith(".out") else 1
        weights[name] = rng.normal(0, gain / inputs**0.5, (inputs, outputs))
    return weights
