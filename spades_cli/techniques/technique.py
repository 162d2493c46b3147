"""What a technique is. Its id is its function's name, and its page is in `rules/techniques`."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from spades_cli.game.actions import Action


class Family(StrEnum):
    """In the order of the course. Each is a module of this package."""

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
    """A technique that applies, and its move."""

    technique: str
    action: Action


def id_of(technique: Callable[..., object]) -> str:
    return technique.__name__.replace("_", "-")


def family_of(technique: Callable[..., object]) -> Family:
    return Family(technique.__module__.rpartition(".")[2])
