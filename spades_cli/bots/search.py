"""Ranking moves by what becomes of them over the layouts. The expert and the coach share it."""

from typing import NamedTuple

import numpy as np

from spades_cli.bots.inference import all_layouts, likely_layouts
from spades_cli.bots.playouts import Playouts, play_out, solve
from spades_cli.bots.simulator import Array
from spades_cli.game.moves import Move
from spades_cli.game.table import View

EXACT_TRICKS = 3
CAUTION = {"card": 0.8, "bid": 1.5}
"""Standard errors by which a move must beat the network's own choice."""


class Analysis(NamedTuple):
    """`moves[0]` is the network's own choice. Every move met the same layouts."""

    view: View
    moves: list[Move]
    playouts: Playouts
    weights: Array
    exact: bool

    def mean(self, values: Array) -> Array:
        """Over the layouts, which are the last axis."""
        return np.asarray(values @ self.weights / self.weights.sum())

    def gap(self, values: Array) -> tuple[float, float]:
        """The mean of a difference between two moves, and its standard error."""
        mean, share = float(self.mean(values)), self.weights / self.weights.sum()
        return mean, 0.0 if self.exact else float(np.linalg.norm(share * (values - mean)))

    def gain(self, move: Move, over: Move) -> tuple[float, float]:
        worth = self.playouts.worth
        return self.gap(worth[self.moves.index(move)] - worth[self.moves.index(over)])

    def ranked(self) -> list[Move]:
        """Best first. Equal moves keep the network's order."""
        caution = CAUTION["bid" if self.view.table.bidding else "card"]
        worth = self.playouts.worth

        def merit(index: int) -> tuple[bool, float]:
            gain, error = self.gap(worth[index] - worth[0])
            no_better, worse = (worth[index] <= worth).all(1), (worth[index] < worth).any(1)
            return bool((no_better & worse).any()) and self.exact, -round(gain - caution * error, 6)

        return [self.moves[index] for index in sorted(range(len(self.moves)), key=merit)]

    def only(self, moves: list[Move]) -> "Analysis":
        index = [self.moves.index(move) for move in moves]
        return self._replace(
            moves=moves, playouts=Playouts(*(a.take(index, -2) for a in self.playouts))
        )

    def deepened(self, samples: int, rng: np.random.Generator) -> "Analysis":
        if self.exact:
            return self
        more = analyse(self.view, self.moves, samples, rng)
        playouts = (
            np.concatenate(pair, -1) for pair in zip(self.playouts, more.playouts, strict=True)
        )
        return self._replace(
            playouts=Playouts(*playouts), weights=np.concatenate([self.weights, more.weights])
        )

    def finalists(self, most: int) -> list[Move]:
        """The network's choice, and the moves with the best hope of beating it."""
        hope = {move: sum(self.gain(move, self.moves[0])) for move in self.moves[1:]}
        return [self.moves[0], *sorted(hope, key=lambda move: -hope[move])[: most - 1]]


def analyse(view: View, moves: list[Move], samples: int, rng: np.random.Generator) -> Analysis:
    if view.table.tricks_left <= EXACT_TRICKS:
        layouts, weights = all_layouts(view)
        return Analysis(view, moves, solve(view, moves, layouts), weights, exact=True)
    layouts, weights = likely_layouts(view, samples, rng)
    return Analysis(view, moves, play_out(view, moves, layouts), weights, exact=False)
