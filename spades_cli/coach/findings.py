"""What the coach hands back: plain values, with no sentence among them."""

from enum import StrEnum, auto
from math import exp
from typing import Generic, NamedTuple, TypeVar

from spades_cli.engine import Hinge
from spades_cli.game.actions import Action
from spades_cli.game.cards import Suit
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.table import View
from spades_cli.techniques.slips import Slip

A = TypeVar("A", bound=Action, covariant=True)
"""The actions of one decision are all of a kind, which is how the cache can read them back."""
ACCURACY_SCALE = 20  # the loss that brings a move's accuracy down to 37%


class Grade(StrEnum):
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


LEAST_LOSS = {Grade.BLUNDER: 30, Grade.MISTAKE: 12, Grade.INACCURACY: 4}  # points


def grade_of(loss: float) -> Grade:
    return next((grade for grade, least in LEAST_LOSS.items() if loss >= least), Grade.GOOD)


class Choice(NamedTuple, Generic[A]):
    action: A
    points: float
    """Expected net points for the hand."""
    figures: list[tuple[Goal, float]]
    """The odds of each contract and nil, and the bags to expect."""
    win: float | None
    """The chance to win the match, where that is what counts."""

    @property
    def bags(self) -> float:
        return dict(self.figures)[Goal(Rule.BAGS, self.action.seat.team)]


class Comparison(NamedTuple, Generic[A]):
    better: Choice[A]
    worse: Choice[A]
    decisive: Goal | None
    """What accounts for most of the gain."""


class Yield(NamedTuple):
    """The tricks that a suit counts for, and those that it brings in the playouts."""

    suit: Suit
    counted: float
    tricks: float


class Reason(NamedTuple, Generic[A]):
    action: A
    technique: str | None = None
    """Given only where the engine bears it out."""
    comparison: Comparison[A] | None = None
    equals: tuple[A, ...] = ()
    exception_to: str | None = None
    """Otherwise: the technique that the playbook would have followed."""
    hinge: Hinge | None = None
    """What an exceptional card plays for."""
    brings: Yield | None = None
    """Why an exceptional bid differs from the count."""
    by_the_score: bool = False
    forced: bool = False


class Remark(NamedTuple):
    """On a move just made: the technique that it followed or, after a slip, went against."""

    view: View
    action: Action
    technique: str | None
    slip: Slip | None = None


class Hint(NamedTuple):
    choices: list[Choice[Action]]
    reason: Reason[Action]


class Verdict(NamedTuple, Generic[A]):
    action: A
    reason: Reason[A]
    """For the best action."""
    choices: tuple[Choice[A], ...] = ()
    loss: float = 0
    """In what the seat was playing for: points, or near the end mostly the chance to win."""
    points_lost: float = 0
    slip: Slip | None = None
    shortfall: float = 0
    """From the best action, however small or doubtful. `loss` has only what is sure."""
    par: float = 0
    """The shortfall of the playbook's move, which shows how hard the decision was."""

    @property
    def best(self) -> A:
        return self.reason.action if self.loss else self.action

    @property
    def technique(self) -> str | None:
        """The one that the best move exercises."""
        return self.reason.technique

    @property
    def grade(self) -> Grade:
        return grade_of(self.loss)

    @property
    def chance_lost(self) -> float | None:
        """Of winning the match, where that is what the move was judged by."""
        chances = [choice.win for choice in self.choices if choice.win is not None]
        return (chances[0] - chances[-1] if self.loss else 0) if chances else None

    @property
    def is_mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def accuracy(self) -> float:
        return 100 * exp(-self.loss / ACCURACY_SCALE)


class FirstTry(NamedTuple):
    """A player's first attempt at a decision."""

    bidding: bool
    shortfall: float | None = None
    """None if it was not their own unaided move."""
    technique: str | None = None
    right: bool = True
    puzzle: str = ""
    """The position, if it was a mistake with a technique to learn."""
    par: float = 0


class ReviewedHand(NamedTuple):
    """What statistics and drills need of a review."""

    match: int
    hand: int
    accuracy: list[float]
    tries: list[FirstTry]
