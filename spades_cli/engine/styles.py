"""Styles say how the engine expects each kind of player to play."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from spades_cli.engine.simulator import Array
from spades_cli.game.seating import Level, Levels


class Style(IntEnum):
    """A style is a model of a player, used to read past moves and predict future ones."""

    NETWORK = 0
    """This player chooses as the network trained by self-play does, like `hard` and `expert`."""
    PLAYBOOK = 1
    """This player follows all of the program's rules of thumb, as the `medium` level does."""
    BEGINNER = 2
    """This player knows only a few rules of thumb, as the `easy` level does."""
    PERSON = 3
    """This is a typical club player, who mostly follows rules of thumb but sometimes does not."""


STYLE_OF = {
    Level.EXPERT: Style.NETWORK,
    Level.HARD: Style.NETWORK,
    Level.MEDIUM: Style.PLAYBOOK,
    Level.EASY: Style.BEGINNER,
    None: Style.PERSON,
}
# These shares of a person's moves are the playbook's second choice, and the network's first.
# Together they leave the person about as strong as the playbook.
SECOND_CHOICE_SHARE = 0.05
NETWORK_SHARE = 0.3


class HumanDeviation(NamedTuple):
    """This says how much randomness to add to a network's predictions of a player's moves."""

    temperature: Array
    """The network's scores are divided by this before the softmax."""
    random_share: Array
    """This share of the moves is made at random. It is never zero."""


_CARD_NOISE = {
    Level.EXPERT: (2, 0.06),  # This is fitted to its play, where search often overrules.
    Level.HARD: (1, 0.02),
    Level.MEDIUM: (1, 0.01),
    Level.EASY: (1, 0.01),
    None: (1.6, 0.06),
}
# A player may be wilder than that throughout a hand. These are the factors by which the share of
# random moves may be multiplied, and the chance of each.
WILDNESS = np.array([[1], [4], [12]])
WILDNESS_ODDS = np.array([0.5, 0.45, 0.05])
CALL_NOISE = HumanDeviation(np.array([0.02, 1, 1, 1.6]), np.array([0.2, 0.03, 0.03, 0.5]))
"""This is the randomness expected in a player's bids. Its arrays are indexed by `Style`."""


def styles_of(levels: Levels) -> list[Style]:
    return [STYLE_OF[level] for level in levels]


def card_noise(levels: Levels) -> HumanDeviation:
    """Return how much randomness to expect in each player's choice of cards, indexed by `Seat`."""
    return HumanDeviation(*np.array([_CARD_NOISE[level] for level in levels]).T)


def one_hot(styles: Array) -> Array:
    """Return each seat's kind of player as one-hot network inputs, indexed by feature and table."""
    return np.equal.outer(np.arange(len(Style)), styles).reshape(-1, styles.shape[-1])
