"""What the coach hands back. These are plain values, so showing them needs no NumPy."""

from math import exp
from typing import NamedTuple

from spades_cli.game.moves import Move

GRADES = {"blunder": 30, "mistake": 12, "inaccuracy": 4, "good": float("-inf")}
"""The least loss, in points, that earns each grade."""
MARKS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!", "good": ""}
WIN_MATCH = "Win match"
ACCURACY_SCALE = 20  # the loss that brings a move's accuracy down to 37%


def grade_of(loss: float) -> str:
    return next(grade for grade, least in GRADES.items() if loss >= least)


class Choice(NamedTuple):
    move: Move
    points: float
    """Expected net points for the hand."""
    odds: dict[str, float]
    bags: float


class Hint(NamedTuple):
    choices: list[Choice]
    reason: str


class Verdict(NamedTuple):
    move: Move
    best: Move
    loss: float
    """In what the seat was playing for: points, or near the end mostly the chance to win."""
    points_lost: float
    reason: str
    choices: list[Choice]

    @property
    def grade(self) -> str:
        return grade_of(self.loss)

    @property
    def chance_lost(self) -> float | None:
        """Of winning the match, where that is what the move was judged by."""
        chances = [choice.odds[WIN_MATCH] for choice in self.choices if WIN_MATCH in choice.odds]
        return (chances[0] - chances[-1] if self.loss else 0) if chances else None

    @property
    def is_mistake(self) -> bool:
        return self.loss >= GRADES["mistake"]

    @property
    def accuracy(self) -> float:
        return 100 * exp(-self.loss / ACCURACY_SCALE)
