"""These are the coach's results, as plain values that `explain` puts into words.

They are saved as JSON arrays, so a type that has been released may only gain fields at its end.
"""

from enum import StrEnum, auto
from math import exp
from typing import Any, Generic, NamedTuple, TypeVar

from spades_cli.game.actions import Action
from spades_cli.game.cards import Card
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.techniques.purposes import Way
from spades_cli.techniques.slips import Slip

A = TypeVar("A", bound=Action, covariant=True)
"""This is the kind of move in a result, such as a bid or a card. Saved results are read by it."""
ACCURACY_SCALE = 20  # the loss that brings a move's accuracy down to 37%


class Grade(StrEnum):
    """A grade says how much a move cost, from nothing worth a mention to a blunder."""

    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


LEAST_LOSS = {Grade.BLUNDER: 30, Grade.MISTAKE: 12, Grade.INACCURACY: 4}  # points


def grade_of(loss: float) -> Grade:
    return next((grade for grade, least in LEAST_LOSS.items() if loss >= least), Grade.GOOD)


class Choice(NamedTuple, Generic[A]):
    """A choice is one move that the coach weighed, with what it expects to follow."""

    action: A
    points: float
    """This is the side's expected score for the hand less the other side's, allowing for bags."""
    figures: list[tuple[Goal, float]]
    """These are the odds of each contract and nil, and the bags to expect."""
    win: float | None
    """This is the chance to win the match, near its end. Before that it is None."""

    @property
    def bags(self) -> float:
        return dict(self.figures)[Goal(Rule.BAGS, self.action.seat.team)]


class Comparison(NamedTuple, Generic[A]):
    """A comparison sets a better move beside a worse one."""

    better: Choice[A]
    worse: Choice[A]
    decisive: Goal | None
    """This is the contract, nil or side's bags on which the better move gains most."""


class Happening(NamedTuple):
    """A happening is something in the rest of the play, such as the player's K♥ winning a trick."""

    way: Way
    subject: str = ""
    """This is the card or the suit that it concerns, if there is one."""


class Mechanism(NamedTuple):
    """A mechanism is how one card gains on another: by making something more or less likely."""

    happening: Happening
    after_better: float
    after_worse: float
    """These are its chances after the two cards. For a whole suit they are numbers of tricks."""


class ClueKind(StrEnum):
    """These are the things that a player can do which tell of the cards that they hold."""

    BID = auto()
    VOID = auto()
    DID_NOT_BEAT = auto()
    NIL_WENT_LOW = auto()
    WAS_PASSED = auto()


class Clue(NamedTuple):
    """A clue is something that one player did in plain sight, which helps to place a card."""

    kind: ClueKind
    seat: Seat
    played: Card = ""
    under: Card = ""
    """For a clue from a trick, the player played one of these cards under the other."""


class Reading(NamedTuple):
    """A reading says who surely or probably holds an unseen card, and how one can tell."""

    holder: Seat
    card: Card
    is_sure: bool
    clues: tuple[Clue, ...]


class Reason(NamedTuple, Generic[A]):
    """A reason holds all that the coach has to say for one move."""

    action: A
    technique: str | None = None
    """A technique is named only if the move gains what it is for, in the way that it teaches."""
    comparison: Comparison[A] | None = None
    """This sets the move beside a worse one. It is None if little is at stake."""
    equals: tuple[A, ...] = ()
    """These other moves are as good."""
    retired_1: Any = None
    retired_2: Any = None
    retired_3: Any = None
    """Stored reviews have values in these three places, which are no longer used."""
    by_the_score: bool = False
    forced: bool = False
    mechanism: Mechanism | None = None
    rests_on: Reading | None = None
    suit_tricks: tuple[float, ...] = ()
    """For a bid, these are the tricks that the player can expect in each suit, spades first."""


class Hint(NamedTuple):
    """A hint is the best few choices, best first, and the reason for the first."""

    choices: list[Choice[Action]]
    reason: Reason[Action]


class Verdict(NamedTuple, Generic[A]):
    """A verdict says what one move cost, and what would have been better."""

    action: A
    reason: Reason[A]
    """This is the reason for the best action, which may not be the one that was made."""
    choices: tuple[Choice[A], ...] = ()
    loss: float = 0
    """This is what the move surely cost, in points.

    Near the end of a match it is mostly the chance to win that was lost, counted as points.
    """
    points_lost: float = 0
    slip: Slip | None = None
    shortfall: float = 0
    """This is how many points the move fell short of the best, however few or doubtful."""
    par: float = 0
    """This is how far `medium`'s move falls short here, which shows how hard the choice was."""

    @property
    def best(self) -> A:
        return self.reason.action if self.loss else self.action

    @property
    def technique(self) -> str | None:
        """This is the technique that the best move exercises, if there is one."""
        return self.reason.technique

    @property
    def grade(self) -> Grade:
        return grade_of(self.loss)

    @property
    def chance_lost(self) -> float | None:
        """This is the chance to win that was lost, where the move was judged by that."""
        chances = [choice.win for choice in self.choices if choice.win is not None]
        return (chances[0] - chances[-1] if self.loss else 0) if chances else None

    @property
    def is_mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def accuracy(self) -> float:
        return 100 * exp(-self.loss / ACCURACY_SCALE)


class FirstTry(NamedTuple):
    """A first try is what a player's first attempt at a decision cost."""

    bidding: bool
    shortfall: float | None = None
    """This is how many points the move fell short of the best.

    It is None if the player had help with it.
    """
    technique: str | None = None
    right: bool = True
    puzzle: str = ""
    """If the move was a mistake against a technique, this is its position, for use as a puzzle."""
    par: float = 0


class ReviewedHand(NamedTuple):
    """A reviewed hand holds what statistics and drills need of its review."""

    match: int
    hand: int
    accuracy: list[float]
    tries: list[FirstTry]
