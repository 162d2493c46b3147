"""How the engine expects each kind of player to play."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from spades_cli.engine.simulator import Array
from spades_cli.game.seating import Level, Levels


class Style(IntEnum):
    NETWORK = 0
    BOOK = 1
    BEGINNER = 2
    PERSON = 3
    """A club player, who knows the book and sometimes strays from it."""


STYLE_OF = {
    Level.EXPERT: Style.NETWORK,
    Level.HARD: Style.NETWORK,
    Level.MEDIUM: Style.BOOK,
    Level.EASY: Style.BEGINNER,
    None: Style.PERSON,
}
# The shares of a person's choices that are the book's second thought, and the network's first.
# Together they leave the player about as strong as the book.
STRAYS, INSIGHT = 0.05, 0.3


class Doubt(NamedTuple):
    """How far a real player's choices fall from what a network expects."""

    slack: Array  # what its scores are divided by
    whim: Array  # the share of moves that could be anything; never zero


_CARD_DOUBT = {
    Level.EXPERT: (2, 0.06),  # fitted to its play: the search often overrules the network
    Level.HARD: (1, 0.02),
    Level.MEDIUM: (1, 0.01),
    Level.EASY: (1, 0.01),
    None: (1.6, 0.06),
}
# A player may be wilder than that throughout a hand: by how many times, and how likely that is.
WILDNESS, WILDNESS_ODDS = np.array([[1], [4], [12]]), np.array([0.5, 0.45, 0.05])
CALL_DOUBT = Doubt(np.array([0.02, 1, 1, 1.6]), np.array([0.2, 0.03, 0.03, 0.5]))  # by style


def styles_of(levels: Levels) -> list[Style]:
    return [STYLE_OF[level] for level in levels]


def card_doubt(levels: Levels) -> Doubt:
    """By seat."""
    return Doubt(*np.array([_CARD_DOUBT[level] for level in levels]).T)


def one_hot(styles: Array) -> Array:
    """[feature, table], from styles whose last axis is the table."""
    return np.equal.outer(np.arange(len(Style)), styles).reshape(-1, styles.shape[-1])
