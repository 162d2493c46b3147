"""The neural networks are written once, for both NumPy (play) and PyTorch (training).

Each form of the game has its own weights. A weight's name begins with that of its network:

    play, bid              give the value of each card and each bid, and choose `hard`'s moves
    play.error, bid.error  say how far those values may be wrong
    book.play, book.bid    imitate the easy and medium players, who follow the playbook
    quick.play             imitates the cards of hard, medium and easy at once, for use in searches
    quick.bid              imitates hard's bids at a fraction of the cost, for use in searches
    reader                 guesses who holds each unseen card
    match                  gives the chance to win from a standing

Those that look at cards encode spades with one small layer, and the three side suits with two
layers that they share, then mix them with the state of the table. Layers have no biases, because an
input that is always on serves instead.
"""

from collections.abc import Mapping
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spades_cli.engine.simulator import Array, CardChoices
from spades_cli.game.form import Form

WEIGHTS = Path(__file__).with_name("weights")
"""This folder has a file of weights for each form of the game."""
PLACES = 16
"""The network guesses separately who holds each of this many top unplayed cards of a suit.

Any lower cards share the last guess.
"""
Tensor = Any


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


class Network:
    """This holds the weights of all the networks, and runs their forward passes in NumPy.

    Training overrides the few methods that touch arrays directly, to run the same passes in
    PyTorch. A parameter called `net` is the name of one network, such as "play".
    """

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self.weights = weights

    def to_tensor(self, features: Array) -> Tensor:
        """Convert features with a column for each table to floats with a row for each table."""
        return features.astype(np.float32).T

    def to_array(self, values: Tensor) -> Array:
        return np.asarray(values)

    def layer(self, name: str, inputs: Tensor) -> Tensor:
        return inputs @ self.weights[name]

    def relu(self, values: Tensor) -> Tensor:
        return np.maximum(values, np.zeros(values.shape[-1], np.float32), out=values)

    def sinh(self, values: Tensor) -> Tensor:
        return np.sinh(values)

    def rows(self, values: Tensor, index: Array) -> Tensor:
        return values.take(index, 0)

    def join(self, parts: list[Tensor], axis: int) -> Tensor:
        return np.concatenate(parts, axis)

    def trunk(self, net: str, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """Run the named network's first layers, and return their encodings of the tables and suits.

        The first result has a row for each table. The second has a row for spades at every table,
        then one for the next suit at every table, and so on.
        """
        size = inputs.table.shape[-1]
        spades = self.relu(self.layer(f"{net}.spades", self.to_tensor(inputs.suits[:, 0])))
        side = self.to_tensor(inputs.suits[:, 1:].reshape(-1, 3 * size))
        side = self.relu(self.layer(f"{net}.side", side))
        side = self.relu(self.layer(f"{net}.side2", side))
        table = self.to_tensor(np.concatenate([inputs.table, inputs.stakes], dtype=np.float32))
        pooled = side.reshape(3, size, -1).sum(0)
        mixed = self.relu(self.layer(f"{net}.mix", self.join([spades, pooled, table], 1)))
        return self.residual_layers(net, mixed), self.join([spades, side], 0)

    def residual_layers(self, net: str, hidden: Tensor) -> Tensor:
        """Run as many residual layers as the named network has weights for."""
        for name in takewhile(self.weights.__contains__, (f"{net}.mix{n}" for n in count(2))):
            hidden = hidden + self.relu(self.layer(name, hidden))
        return hidden

    def suits_in_context(self, net: str, inputs: Inputs) -> Tensor:
        """Return a vector for each suit at each table, which also reflects the whole position.

        The rows for spades at every table come first, then those for the next suit, and so on.
        """
        table, suits = self.trunk(net, inputs)
        both = self.layer(f"{net}.suit", suits).reshape(4, len(table), -1)
        return (both + self.layer(f"{net}.table", table)).reshape(len(suits), -1)

    def card_outputs(self, net: str, inputs: Inputs, cards: Array, choices: CardChoices) -> Tensor:
        """Return a row of outputs for each card on offer. The first is higher for a better card."""
        at = choices.suit * inputs.table.shape[-1] + choices.table
        hidden = self.rows(self.suits_in_context(net, inputs), at)
        hidden = self.relu(hidden + self.layer(f"{net}.card", self.to_tensor(cards)))
        return self.layer(f"{net}.out", self.relu(self.layer(f"{net}.deep", hidden)))

    def holder_scores(self, inputs: Inputs) -> Tensor:
        """Return logits for which of the other seats holds each card.

        They are indexed by suit, table, the card's rank among its suit's unplayed cards, and seat.
        """
        hidden = self.relu(self.suits_in_context("reader", inputs))
        return self.layer("reader.out", hidden).reshape(4, inputs.table.shape[-1], PLACES, -1)

    def match_scores(self, sides: Array) -> Tensor:
        """Return logits for which side wins the match, indexed by side and standing.

        `sides` is indexed by feature, side and standing. Each side is scored by the same layers,
        which see its own features first and the other sides' after them.
        """
        _, side_count, standings = sides.shape
        views = np.concatenate([np.roll(sides, -n, 1) for n in range(side_count)])
        hidden = self.relu(self.layer("match.mix", self.to_tensor(views.reshape(len(views), -1))))
        scores = self.layer("match.out", self.residual_layers("match", hidden))
        return scores.reshape(side_count, standings)

    def head(self, net: str, inputs: Inputs) -> Tensor:
        """Run a network that gives one row of outputs for each table, and return those rows.

        The bidding networks are of this kind. Those that score each suit or card are not.
        """
        return self.layer(f"{net}.out", self.trunk(net, inputs)[0])


IN_USE: dict[str, Network] = {}
"""These are the networks that have been loaded, by the form's name. Training puts its own here."""


def network_for(form: Form) -> Network:
    """Return the trained networks for this form of the game."""
    if form.name not in IN_USE:
        with np.load(WEIGHTS / f"{form.name}.npz") as stored:
            weights = {name: each.astype(np.float32) for name, each in stored.items()}
        IN_USE[form.name] = Network(weights)
    return IN_USE[form.name]
