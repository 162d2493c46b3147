"""Ranking moves by what becomes of them over the layouts. The expert and the coach share it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from spades_cli.bots.inference import all_layouts, likely_layouts
from spades_cli.bots.playouts import Playouts, play_out, solve
from spades_cli.bots.simulator import Array
from spades_cli.game.moves import Move
from spades_cli.game.table import View

EXACT_TRICKS = 3
SURE = 2.0  # standard errors
TRIFLE = 0.5  # points
PRIOR_DOUBT = 3  # points by which the network may misjudge two moves that it finds close


class Analysis(NamedTuple):
    """`moves[0]` is the network's own choice. Every move met the same layouts."""

    view: View
    moves: list[Move]
    playouts: Playouts
    weights: Array
    exact: bool
    prior: Mapping[Move, float] | None = None
    """What the network thinks each move is worth, if that is to count beside the playouts."""

    def mean(self, values: Array) -> Array:
        """Over the layouts, which are the last axis."""
        return np.asarray(values @ self.weights / self.weights.sum())

    def gap(self, values: Array) -> tuple[float, float]:
        """The mean of a difference between two moves, and its standard error."""
        mean, share = float(self.mean(values)), self.weights / self.weights.sum()
        return mean, 0.0 if self.exact else float(np.linalg.norm(share * (values - mean)))

    def gain(self, move: Move, over: Move) -> tuple[float, float]:
        """How much better `move` is, and the standard error of that."""
        worth = self.playouts.worth
        gain, error = self.gap(worth[self.moves.index(move)] - worth[self.moves.index(over)])
        if self.prior is None or not error:
            return gain, error
        expected = self.prior[move] - self.prior[over]
        # The network is doubted the more, the further the playouts put it beyond their own noise.
        surprise = (gain - expected) ** 2 - (SURE * error) ** 2
        doubt = max((PRIOR_DOUBT + abs(expected) / 4) ** 2, surprise)
        trust = doubt / (doubt + error**2)
        return trust * gain + (1 - trust) * expected, error * trust**0.5

    def surely_better(self, move: Move, over: Move) -> bool:
        gain, error = self.gain(move, over)
        return gain > max(SURE * error, TRIFLE)

    def is_dominated(self, move: Move) -> bool:
        """Whether another move is as good in every possible layout, and better in some."""
        worth = self.playouts.worth
        own = worth[self.moves.index(move)]
        return self.exact and bool(((own <= worth).all(1) & (own < worth).any(1)).any())

    def ranked(self, caution: float = 0) -> list[Move]:
        """Best first. To pass the network's choice, a move must lead it by `caution` errors."""

        def demerit(move: Move) -> tuple[bool, float]:
            gain, error = self.gain(move, self.moves[0])
            return self.is_dominated(move), -round(gain - caution * error, 6)

        return sorted(self.moves, key=demerit)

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
