"""This module says how a technique is identified and grouped.

A technique's id comes from its function's name, and users' records store it, so the function must
never be renamed. Its page is in `rules/techniques`.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from spades_cli.game.actions import Action


class Family(StrEnum):
    """A family is a group of techniques, with a module here and a chapter in the course.

    The members are in the order in which the course teaches them.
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


class Tip(NamedTuple):
    """A tip is the id of a technique that applies, with the move that it gives."""

    technique: str
    action: Action


def id_of(technique: Callable[..., object]) -> str:
    """Return a technique's id, which is its function's name with hyphens, such as "lead-low"."""
    return technique.__name__.replace("_", "-")


def family_of(technique: Callable[..., object]) -> Family:
    """Return a technique's family, which is named by the module that defines it."""
    return Family(technique.__module__.rpartition(".")[2])
