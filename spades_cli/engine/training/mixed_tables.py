"""The last stage of training plays hands with every kind of player mixed at the tables.

It teaches two networks: one guesses who holds each unseen card, and the other estimates the chance
to win the match.
"""

import random

import numpy as np

from spades_cli.engine.features import reader_inputs
from spades_cli.engine.network import Network
from spades_cli.engine.policy import StyledPlayers
from spades_cli.engine.simulator import Array, CardChoices, TableBatch
from spades_cli.engine.training.examples import Examples, LabelledExamples, joined
from spades_cli.engine.training.hands import TrainingHands
from spades_cli.game.seating import Level, Levels

RECORDED_SHARE = 0.25
"""Only this share of the turns is kept for training, as turns close together are much alike."""
_KINDS = Level.HARD, Level.MEDIUM, Level.EASY, None


def survey(net: Network, rng: np.random.Generator, count: int, done: float) -> Examples:
    """Play `count` hands, and return examples of who held the cards and of the chance to win."""
    hands = TrainingHands(net, rng, count, _random_levels)
    players = RecordingPlayers(net, rng, np.arange(count))
    hands.play(players)
    return {"reader": joined(players.examples), "match": hands.match_examples(copies=6)}


def _random_levels(py_rng: random.Random) -> Levels:
    """Return random skill levels for the four seats, usually with the same level for one pair.

    That is because a person usually plays against two computer players of the same level.
    """
    north, east, south, west = py_rng.choices(_KINDS, (4, 3, 2, 3), k=4)
    levels = north, east, south, east if py_rng.random() < 0.7 else west
    turn = py_rng.randrange(4)
    return levels[turn:] + levels[:turn]


class RecordingPlayers(StyledPlayers):
    """This plays many training hands, each seat as its kind of player would, and collects examples.

    Each example pairs what one player can see with who really holds the other cards.
    """

    def __init__(self, net: Network, rng: np.random.Generator, noise_group: Array) -> None:
        super().__init__(net, rng, noise_group)
        self.sampling_rng = rng
        self.examples: list[LabelledExamples] = []

    def card(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        recorded = (self.sampling_rng.random(len(index)) < RECORDED_SHARE) & (tables.to_give == 0)
        if recorded.any() and tables.played < 48:
            some = tables.pick(np.flatnonzero(recorded))
            self.examples.append(LabelledExamples(reader_inputs(some), some.hands[1:]))
        return super().card(index, tables, choices)
