"""The networks, written once for NumPy (play) and PyTorch (training).

Each encodes spades with one small layer and the three side suits with another, shared, then mixes
them with the state of the table. Layers have no biases: an input that is always on serves.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from spades_cli.engine.features import Inputs
from spades_cli.engine.simulator import Array, Playable

WEIGHTS = Path(__file__).with_name("weights.npz")
PLACES = 16  # cards of a suit whose holders are guessed one by one; lower ones share the last guess
Tensor = Any


class Network:
    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self.weights = weights

    def given(self, features: Array) -> Tensor:
        """Features by column, as numbers by row."""
        return features.astype(np.float32).T

    def layer(self, name: str, inputs: Tensor) -> Tensor:
        return inputs @ self.weights[name]

    def relu(self, values: Tensor) -> Tensor:
        return np.maximum(values, np.zeros(values.shape[-1], np.float32), out=values)

    def rows(self, values: Tensor, index: Array) -> Tensor:
        return values.take(index, 0)

    def join(self, parts: list[Tensor], axis: int) -> Tensor:
        return np.concatenate(parts, axis)

    def trunk(self, net: str, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """A summary of each table, and of each suit at each table (suit by suit)."""
        size = inputs.table.shape[-1]
        spades = self.relu(self.layer(f"{net}.spades", self.given(inputs.suits[:, 0])))
        side = self.given(inputs.suits[:, 1:].reshape(-1, 3 * size))
        side = self.relu(self.layer(f"{net}.side", side))
        side = self.relu(self.layer(f"{net}.side2", side))
        table = self.given(np.concatenate([inputs.table, inputs.stakes], dtype=np.float32))
        pooled = side.reshape(3, size, -1).sum(0)
        mixed = self.relu(self.layer(f"{net}.mix", self.join([spades, pooled, table], 1)))
        mixed = mixed + self.relu(self.layer(f"{net}.mix2", mixed))
        return mixed, self.join([spades, side], 0)

    def in_context(self, name: str, table: Tensor, suits: Tensor) -> Tensor:
        """Each suit's summary together with its table's."""
        both = self.layer(f"{name}.suit", suits).reshape(4, len(table), -1)
        return (both + self.layer(f"{name}.table", table)).reshape(len(suits), -1)

    def card_scores(self, trunk: tuple[Tensor, Tensor], cards: Array, choices: Playable) -> Tensor:
        """The policy's logit for each choice."""
        at = choices.suit * len(trunk[0]) + choices.table
        hidden = self.rows(self.in_context("card", *trunk), at)
        hidden = self.relu(hidden + self.layer("card.own", self.given(cards)))
        return self.layer("card.score", self.relu(self.layer("card.deep", hidden)))[:, 0]

    def holder_scores(self, trunk: tuple[Tensor, Tensor]) -> Tensor:
        """[suit, table, place, seat] logits for which of the other three holds each card."""
        hidden = self.relu(self.in_context("holder", *trunk))
        return self.layer("holder.score", hidden).reshape(4, -1, PLACES, 3)

    def head(self, net: str, inputs: Inputs) -> Tensor:
        """The outputs of a network that has no more than a trunk and a last layer."""
        return self.layer(f"{net}.out", self.trunk(net, inputs)[0])


@cache
def shipped() -> Network:
    with np.load(WEIGHTS) as stored:
        return Network({name: weights.astype(np.float32) for name, weights in stored.items()})
