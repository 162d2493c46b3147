"""This module defines a course: lessons of exercises, each a real position with a question."""

from collections.abc import Callable
from typing import NamedTuple

from spades_cli.button import Button
from spades_cli.explain.rulebook import Page
from spades_cli.game.match import Match
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat

LEARNER = Seat.S
"""The lessons are written for this seat."""


class Mark(NamedTuple):
    """A mark says whether an answer to an exercise is right, and why."""

    right: bool
    reason: str
    after: Match | None = None
    """If the answer was a right move, this is the position after it."""


class Exercise(NamedTuple):
    """An exercise is one position with a question about it, and the means to mark an answer."""

    name: str
    """Attempts at the exercise are stored under this name."""
    lesson: int
    """This is the index of the exercise's lesson in the course, counted from 0."""
    title: str
    text: str
    match: Match
    question: str
    mark: Callable[[str], Mark]
    """This marks a typed answer. One that cannot be read is not wrong: it raises `SpadesError`."""
    hint: str
    asks: str = "move"
    """This is "move", or else a trick's "winner", a hand's "score" or a match's "ending"."""
    choices: tuple[str, ...] = ()
    """These are the answers on offer, when the answer is not a move."""
    untaught: frozenset[Rule] = frozenset()
    """These rules come in later lessons, so nothing that is shown should mention them."""
    preface: Page | None = None
    """This page is shown before the exercise."""
    shows_cards_out: bool = False
    """This is true if the cards that are still out are shown beside the position."""


class Course(NamedTuple):
    """A course is a series of lessons, each of one or more exercises, that leads to a match."""

    unit: str
    """This is the course's word for a lesson, such as "chapter"."""
    lessons: list[str]
    """These are the titles of the lessons."""
    exercises: list[Exercise]
    summary: tuple[Button, ...]
    """These say where to read the whole subject at once."""
    graduation: tuple[str | Button, ...]
    """These are shown when the course is finished."""
    sequel: str
    """This names the match that follows the course, such as "your first match"."""
    settings: dict[str, str]
    """These are the settings of the match that follows the course."""
