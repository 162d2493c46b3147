"""This module gives each technique, a rule of thumb for bidding or play, an id and a group.

A technique's id comes from its function's name, and users' saved progress stores it, so the
function must never be renamed. Its help page is in `rules/techniques`.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from spades_cli.game.actions import Action


class Family(StrEnum):
    """A family is a group of related techniques, such as those for bidding or for leading.

    Each has a module in this package, and a chapter. They are listed in the order of teaching.
    """

    BIDDING = auto()
    FOLLOWING = auto()
    TRUMPING = auto()
    LEADING = auto()
    PLAN = auto()
    BAGS = auto()
    NIL = auto()
    COVERING = auto()
    ATTACKING = auto()
    COUNTING = auto()
    SCORE = auto()
    ALONE = auto()


COURSE_FAMILIES = tuple(family for family in Family if family is not Family.ALONE)
"""The strategy course and the drills teach the game with partners, and so only these."""


class Tip(NamedTuple):
    """A tip is a suggested move, with the id of the technique that suggests it."""

    technique: str
    action: Action


@cache  # The playbook asks for each technique that it tries.
def id_of(technique: Callable[..., object]) -> str:
    """Return a technique's id, which is its function's name with hyphens, such as "lead-low"."""
    return technique.__name__.replace("_", "-")


def family_of(technique: Callable[..., object]) -> Family:
    """Return the group that a technique belongs to, from the name of the module that defines it."""
    return Family(technique.__module__.rpartition(".")[2])
