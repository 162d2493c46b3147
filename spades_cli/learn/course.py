"""A course: lessons of one or more exercises, each a real position with a question."""

from collections.abc import Callable
from typing import NamedTuple

from spades_cli.explain.rulebook import Page
from spades_cli.game.match import Match
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat

LEARNER = Seat.S
"""The lessons are written for this seat."""


class Mark(NamedTuple):
    right: bool
    reason: str
    after: Match | None = None
    """The position that a right move leads to."""


class Exercise(NamedTuple):
    name: str
    """Under which attempts at it are kept."""
    lesson: int
    title: str
    text: str
    match: Match
    question: str
    mark: Callable[[str], Mark]
    """Raises if the answer cannot be read, which is not a wrong answer."""
    hint: str
    asks: str = "move"
    """Or a trick's `winner`, a hand's `score` or a match's `ending`."""
    choices: tuple[str, ...] = ()
    """The answers on offer, where they are not moves."""
    untaught: frozenset[Rule] = frozenset()
    preface: Page | None = None
    """To be read first."""
    shows_cards_out: bool = False


class Course(NamedTuple):
    unit: str
    """What it calls a lesson."""
    lessons: list[str]
    """Their titles."""
    exercises: list[Exercise]
    summary: str
    """Where to read it all at once."""
    graduation: str
    sequel: str
    """The match that follows it."""
    settings: dict[str, str]
    """Of that match."""
