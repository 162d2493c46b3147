"""This module defines a course: lessons of exercises, each a real position with a question."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from spades_cli.button import Button
from spades_cli.explain.rulebook import Page
from spades_cli.game.match import Match
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat
from spades_cli.records.record import Record

LEARNER = Seat.S
"""The user always sits South in the lessons."""


class Feedback(NamedTuple):
    """This says whether an answer to an exercise is right, and why."""

    right: bool
    reason: str
    after: Match | None = None
    """If the answer was a correct move, this is the state of the match after that move."""


class Exercise(NamedTuple):
    """An exercise is a game position with a question about it, and a function to check answers."""

    name: str
    """The user's attempts at the exercise are saved under this name."""
    lesson: int
    """This is the index of the exercise's lesson in the course, counted from 0."""
    title: str
    text: str
    match: Match
    question: str
    mark: Callable[[str], Feedback]
    """This function checks a typed answer. It raises `SpadesError` if it cannot understand it."""
    hint: str
    asks: str = "move"
    """This says what the learner must give: a "move", a "winner", a "score" or an "ending".

    The last three are who won a trick, the points for a hand, and which side has won the match.
    """
    choices: tuple[str, ...] = ()
    """These are the answers on offer, when the answer is not a move."""
    untaught: frozenset[Rule] = frozenset()
    """These rules come in later lessons, so nothing that is shown should mention them."""
    preface: Page | None = None
    """This page is shown before the exercise."""
    shows_cards_out: bool = False
    """This is true if the exercise also lists the unplayed cards that the learner does not hold."""
    whole_hand: Record | None = None
    """If the exercise is to play a hand out with the coach, this is the hand as it starts."""


class Course(NamedTuple):
    """A course is a series of lessons, each with exercises. It ends by offering a match to play."""

    name: str
    """This is what follows `learn` in the command that opens the course."""
    unit: str
    """This is the course's word for a lesson, such as "chapter"."""
    lessons: list[str]
    """These are the titles of the lessons."""
    exercises: list[Exercise]
    summary: tuple[Button, ...]
    """These buttons open pages that cover the course's whole subject, for reading instead."""
    graduation: tuple[str | Button, ...]
    """These messages and buttons are shown when the course is finished."""
    sequel: str
    """This names the match that follows the course, such as "your first match"."""
    settings: dict[str, str]
    """These are the settings of the match that follows the course."""

    def places_in(self, lesson: int) -> list[int]:
        """Return the index in `exercises` of each exercise of a lesson, which counts from 0."""
        return [place for place, each in enumerate(self.exercises) if each.lesson == lesson]

    def lessons_done(self, passed: Collection[str]) -> set[int]:
        """Return the lessons whose exercises are all among these names."""
        undone = {each.lesson for each in self.exercises if each.name not in passed}
        return set(range(len(self.lessons))) - undone

    def progress_text(self, passed: Collection[str]) -> str:
        return f"{len(self.lessons_done(passed))} of {len(self.lessons)} {self.unit}s done."
