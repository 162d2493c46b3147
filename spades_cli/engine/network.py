"""The networks, written once for NumPy (play) and PyTorch (training).

    play, bid            the hard player's cards and bids
    book.play, book.bid  imitations of the easy and medium players
    reader               a guess at who holds each unseen card
    match                the chance to win from a standing

All but the last encode spades with one small layer and the three side suits with another, shared,
then mix them with the state of the table. Layers have no biases: an input that is always on serves.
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

    def numbers(self, values: Tensor) -> Array:
        return np.asarray(values)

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

    def in_context(self, net: str, inputs: Inputs) -> Tensor:
        """Each suit's summary together with its table's."""
        table, suits = self.trunk(net, inputs)
        both = self.layer(f"{net}.suit", suits).reshape(4, len(table), -1)
        return (both + self.layer(f"{net}.table", table)).reshape(len(suits), -1)

    def card_scores(self, net: str, inputs: Inputs, cards: Array, choices: Playable) -> Tensor:
        """The logit for each choice."""
        at = choices.suit * inputs.table.shape[-1] + choices.table
        hidden = self.rows(self.in_context(net, inputs), at)
        hidden = self.relu(hidden + self.layer(f"{net}.card", self.given(cards)))
        return self.layer(f"{net}.out", self.relu(self.layer(f"{net}.deep", hidden)))[:, 0]

    def holder_scores(self, inputs: Inputs) -> Tensor:
        """[suit, table, place, seat] logits for which of the other three holds each card."""
        hidden = self.relu(self.in_context("reader", inputs))
        return self.layer("reader.out", hidden).reshape(4, -1, PLACES, 3)

    def match_scores(self, teams: Array) -> Tensor:
        """North-South's logit, from [feature, team, standing]. Swapping the teams negates it."""
        both_ways = np.concatenate([teams, teams[:, ::-1]]).reshape(2 * len(teams), -1)
        hidden = self.relu(self.layer("match.mix", self.given(both_ways)))
        hidden = hidden + self.relu(self.layer("match.mix2", hidden))
        north_south, east_west = self.layer("match.out", hidden).reshape(2, -1)
        return north_south - east_west

    def head(self, net: str, inputs: Inputs) -> Tensor:
        """The outputs of a network that has no more than a trunk and a last layer."""
        return self.layer(f"{net}.out", self.trunk(net, inputs)[0])


@cache
def shipped() -> Network:
    with np.load(WEIGHTS) as stored:
        return Network({name: weights.astype(np.float32) for name, weights in stored.items()})
