"""What the coach hands back: plain values, with no sentence among them."""

from enum import Enum, StrEnum, auto
from math import exp
from typing import Generic, NamedTuple, TypeVar

from spades_cli.game.actions import Action
from spades_cli.game.cards import Cards, Suit
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat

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


class Point(Enum):
    """What a fact says of a move."""

    FORCED = auto()
    BLIND_IS_BETTER = auto()
    BLIND_IS_CLOSE = auto()
    LOOKING_IS_BETTER = auto()

    NIL_COMES_HOME = auto()
    NIL_RISK = auto()
    NO_LIKELY_TRICK = auto()
    LIKELY_TRICKS = auto()
    DOUBTFUL_HONOUR = auto()
    OTHER_TRICKS = auto()
    MARGIN = auto()

    PARTNER_CAN_THROW = auto()
    PARTNER_MAY_TRUMP = auto()
    BOSS = auto()
    COVERS = auto()
    HARD_TO_DUCK = auto()
    EASY_TO_DUCK = auto()
    LOW_LEAD = auto()
    HIGH_LEAD = auto()

    BEATS = auto()
    TRUMPS = auto()
    WINS = auto()
    MAY_WIN = auto()
    WINS_SO_OFTEN = auto()
    WINS_AS_SURELY = auto()
    WILL_BE_BEATEN = auto()
    TRICKS_NEEDED = auto()
    LOSES_ON_NIL = auto()
    LEAVES_NIL_ON_TOP = auto()
    DUCKS = auto()
    CONTRACT_IS_MADE = auto()
    CANNOT_WIN = auto()

    KEEPS = auto()
    KEEPS_COVER = auto()
    KEEPS_WINNER = auto()
    SHEDS = auto()
    FREES_DISCARDS = auto()
    FREES_TRUMPING = auto()


class Fact(NamedTuple):
    """Each point uses only the fields that it needs."""

    point: Point
    cards: Cards = ()
    seat: Seat | None = None
    suit: Suit = ""
    figure: float = 0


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
    sure: bool


class Reason(NamedTuple, Generic[A]):
    action: A
    facts: list[Fact]
    comparison: Comparison[A] | None = None
    equals: tuple[A, ...] = ()
    exact: bool = True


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

    @property
    def best(self) -> A:
        return self.reason.action if self.loss else self.action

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
