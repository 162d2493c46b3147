"""Every kind of player at one table: where their cards lie, and how their matches end."""

import random

import numpy as np

from spades_cli.engine.features import reader_inputs
from spades_cli.engine.network import Network
from spades_cli.engine.policy import Habits
from spades_cli.engine.simulator import Array, Batch, Playable
from spades_cli.engine.training.examples import Examples, Labelled, joined
from spades_cli.engine.training.hands import Hands
from spades_cli.game.seating import Level, Levels

WATCHED = 0.25  # the share of turns that become examples, since neighbouring ones say much the same
_KINDS = Level.HARD, Level.MEDIUM, Level.EASY, None


def survey(net: Network, rng: np.random.Generator, count: int, done: float) -> Examples:
    hands = Hands(net, rng, count, _seated)
    hands.play(watched := Watched(net, rng, np.arange(count)))
    return {"reader": joined(watched.examples), "match": hands.match_examples(copies=6)}


def _seated(dice: random.Random) -> Levels:
    """The two opponents of a person are usually alike."""
    north, east, south, west = dice.choices(_KINDS, (4, 3, 2, 3), k=4)
    levels = north, east, south, east if dice.random() < 0.7 else west
    turn = dice.randrange(4)
    return levels[turn:] + levels[:turn]


class Watched(Habits):
    def __init__(self, net: Network, rng: np.random.Generator, twin: Array) -> None:
        super().__init__(net, rng, twin)
        self.lot = rng
        self.examples: list[Labelled] = []

    def card(self, index: Array, tables: Batch, choices: Playable) -> Array:
        watched = (self.lot.random(len(index)) < WATCHED) & (tables.to_give == 0)
        if watched.any() and tables.played < 48:
            some = tables.pick(np.flatnonzero(watched))
            self.examples.append(Labelled(reader_inputs(some), some.hands[1:]))
        return super().card(index, tables, choices)
