"""These are the coach's results, as plain values that `explain` puts into words.

They are saved as JSON arrays, so a type that has been released may only gain fields at its end.
"""

from enum import StrEnum, auto
from math import exp
from typing import Any, Generic, NamedTuple, TypeVar

from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import Card
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.techniques.purposes import Way
from spades_cli.techniques.slips import Slip

A = TypeVar("A", bound=Action, covariant=True)
"""This type variable is the kind of move that a result is about, such as a bid or a card.

The code that loads a saved result needs it to rebuild the moves.
"""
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
    """This is the move's worth in net points, as `Outlook.points` gives it."""
    figures: list[tuple[Goal, float]]
    """This lists the chance that each contract and nil is made, and each side's expected bags."""
    win: float | None
    """This is the chance to win the match after this move.

    It is None until the match nears its end.
    """

    @property
    def bags(self) -> float:
        """These are the bags that the mover's side can expect."""
        own = (
            n
            for goal, n in self.figures
            if self.action.seat in goal.side.seats and goal.rule == Rule.BAGS
        )
        return next(own)


class Comparison(NamedTuple, Generic[A]):
    """A comparison sets a better move beside a worse one."""

    better: Choice[A]
    worse: Choice[A]
    decisive: Goal | None
    """This is where the better move gains most points: a contract, a nil or one side's bags."""

    @property
    def cards(self) -> tuple[Card, Card]:
        """These are the better card and the worse. Both moves must be cards."""
        better, worse = self.better.action, self.worse.action
        assert isinstance(better, Play) and isinstance(worse, Play)
        return better.card, worse.card


class Happening(NamedTuple):
    """A happening is an event that may occur in the rest of a hand, such as "K♥ wins a trick"."""

    way: Way
    subject: str = ""
    """This is the card or suit that the event is about, such as K♥ in "K♥ wins a trick", or ""."""


class Fate(StrEnum):
    """These are the ways in which a card can fail to win a trick."""

    BEATEN = auto()
    """A higher card of the suit that was led takes the trick."""
    TRUMPED = auto()
    THROWN = auto()
    """The card has to be thrown away on a lead of another suit."""


class Ending(NamedTuple):
    """An ending says what usually takes a trick, such as East's ace or a trump."""

    fate: Fate
    seat: Seat | None
    card: Card
    """The seat is None, and the card "", if no one seat or card usually takes the trick."""


class Mechanism(NamedTuple):
    """A mechanism explains why one card is better than another, by an event whose odds it changes.

    For example, K♥ may win a trick 80% of the time after one card, and 30% after the other.
    """

    happening: Happening
    after_better: float
    after_worse: float
    """These two fields are the chance of the event after the better card and after the worse one.

    If the event is winning tricks in a suit, they are expected numbers of tricks instead.
    """
    ending: Ending | None = None


class ClueKind(StrEnum):
    """These are the kinds of evidence for who holds a card, such as a high bid or a void suit."""

    BID = auto()
    VOID = auto()
    DID_NOT_BEAT = auto()
    NIL_WENT_LOW = auto()
    WAS_PASSED = auto()


class Clue(NamedTuple):
    """A clue is something that a player did in plain sight, which suggests who holds a card."""

    kind: ClueKind
    seat: Seat
    played: Card = ""
    under: Card = ""
    """If the clue comes from a trick, this is the higher card that the player's card went under."""


class Reading(NamedTuple):
    """A reading says who surely or probably holds an unseen card, and how one can tell."""

    holder: Seat
    card: Card
    is_sure: bool
    clues: tuple[Clue, ...]


class Reason(NamedTuple, Generic[A]):
    """A reason holds the facts that the coach uses to explain why a move is good."""

    action: A
    technique: str | None = None
    """This is the id of the technique that explains the move, such as "draw-trumps", or None.

    A technique that suggests the right card for the wrong reason is not named.
    """
    comparison: Comparison[A] | None = None
    """This compares the recommended move with a worse one, or is None if little is at stake."""
    equals: tuple[A, ...] = ()
    """These are other moves that are as good as the recommended one."""
    retired_1: Any = None
    retired_2: Any = None
    retired_3: Any = None
    """The three `retired` fields are unused, and remain so that older saved reviews still load."""
    by_the_score: bool = False
    forced: bool = False
    mechanism: Mechanism | None = None
    rests_on: Reading | None = None
    suit_tricks: tuple[float, ...] = ()
    """For a bid, these are the tricks that the player can expect in each suit, spades first."""
    blind: Choice[A] | None = None
    """While the cards are face down, this is the best blind bid, whether or not it is advised."""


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
    """This is what the move cost in points, or 0 if the coach accepts it or is unsure of a loss.

    Near the end of a match it mostly measures the lost chance to win, converted to points.
    """
    points_lost: float = 0
    slip: Slip | None = None
    shortfall: float = 0
    """This is how many points worse than the best move this one scored in the simulations.

    Unlike `loss`, it includes gaps that are tiny or may be due to chance.
    """
    par: float = 0
    """This is how many points an ordinary club player would have lost in the same position.

    It shows how hard the choice was.
    """
    worst_loss: float = 0
    """This is how many points the worst move would have lost, by the networks alone."""

    @property
    def best(self) -> A:
        return self.reason.action if self.loss else self.action

    @property
    def technique(self) -> str | None:
        """This is the id of the taught technique that explains the best move, or None."""
        return self.reason.technique

    @property
    def grade(self) -> Grade:
        return grade_of(self.loss)

    @property
    def chance_lost(self) -> float | None:
        """This is how much the move cut the chance to win the match.

        It is None until the match nears its end.
        """
        chances = [choice.win for choice in self.choices if choice.win is not None]
        return (chances[0] - chances[-1] if self.loss else 0) if chances else None

    @property
    def is_mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def accuracy(self) -> float:
        return 100 * exp(-self.loss / ACCURACY_SCALE)


class FirstTry(NamedTuple):
    """This records what a player's first attempt at a move cost, even if it was later undone."""

    bidding: bool
    shortfall: float | None = None
    """This is how many points worse the move was than the best one.

    It is None if the player had help with the move, or the move has not been judged yet.
    """
    technique: str | None = None
    right: bool = True
    puzzle: str = ""
    """This is the position as text, kept so that a drill can set it again as a puzzle.

    It is "" unless the move was a mistake that a taught technique would have avoided.
    """
    par: float = 0
    worst_loss: float | None = None
    """If this was the hand's first move with help, this is what the worst move would have lost."""


class ReviewedHand(NamedTuple):
    """This is a summary of the coach's review of one hand, saved for statistics and drills."""

    match: int
    hand: int
    accuracy: list[float]
    tries: list[FirstTry]
