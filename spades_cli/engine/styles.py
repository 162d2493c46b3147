"""Styles say how the engine expects each kind of player to play."""

from enum import IntEnum
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from spades_cli.engine.simulator import Array
from spades_cli.game.form import Form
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
    """This player makes some moves by the playbook and some as the network would."""


PURE_STYLES = Style.NETWORK, Style.PLAYBOOK, Style.BEGINNER
"""These styles are not mixtures, so the quick card network has an output for each."""
STYLE_OF = {
    Level.EXPERT: Style.NETWORK,
    Level.HARD: Style.NETWORK,
    Level.MEDIUM: Style.PLAYBOOK,
    Level.EASY: Style.BEGINNER,
    None: Style.PERSON,
}


class Habits(NamedTuple):
    """These are the ways in which a player of one level may play, with an entry for each way.

    Which of them fits a player is inferred from the cards that they have played, by Bayes' rule.
    """

    odds: Array
    """This is the chance of each way, before any card is seen."""
    network_share: Array
    """This share of the moves is the network's, and the rest follow rules of thumb."""
    random_share: Array
    """This share of the moves is made at random instead. It is never zero."""

    def usual(self) -> "Habits":
        """Return the average of these ways to play."""
        return Habits(np.ones(1), *(each[None] @ self.odds for each in self[1:]))


# Each of these maps a value to its chance.
_NETWORK_SHARES = {
    Style.NETWORK: {1.0: 1.0},
    Style.PLAYBOOK: {0.0: 1.0},
    Style.BEGINNER: {0.0: 1.0},
    Style.PERSON: {0.05: 0.5, 0.4: 0.3, 0.9: 0.2},
}
_WILDNESS = {1: 0.5, 4: 0.45, 12: 0.05}
"""A player may be this many times likelier than is usual for their level to move at random."""
_RANDOM_SHARE = {
    Level.EXPERT: 0.05,
    Level.HARD: 0.02,
    Level.MEDIUM: 0.01,
    Level.EASY: 0.01,
    None: 0.04,
}
OFF_BID_SHARE = np.array([0.2, 0.03, 0.03, 0.5])
"""This share of a player's bids is a little off the expected one. It is indexed by `Style`."""


@cache
def habits_of(level: Level | None) -> Habits:
    """Return the ways in which a player of this level, or of no known level, may play."""
    ways = product(_NETWORK_SHARES[STYLE_OF[level]].items(), _WILDNESS.items())
    rows = [(a * b, share, times * _RANDOM_SHARE[level]) for (share, a), (times, b) in ways]
    return Habits(*np.array(rows).T)


def styles_of(form: Form, levels: Levels) -> list[Style]:
    """Return the players' styles, by seat number."""
    return [STYLE_OF[levels[seat]] for seat in form.seats]


@cache
def usual_habits(form: Form, levels: Levels) -> Habits:
    """Return the average habits of each player, with an entry for each seat number."""
    return Habits(*np.hstack([habits_of(levels[seat]).usual() for seat in form.seats]))


def one_hot(styles: Array) -> Array:
    """Return each seat's kind of player as one-hot network inputs, indexed by feature and table."""
    return np.equal.outer(np.arange(len(Style)), styles).reshape(-1, styles.shape[-1])
