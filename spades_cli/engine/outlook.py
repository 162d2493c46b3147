"""These types describe an action's results in the game's terms: contracts, nils and bags."""

from typing import NamedTuple

from spades_cli.game.cards import Card, Suit
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat


class Outlook(NamedTuple):
    """An outlook is the average result of an action, over the hands simulated after it."""

    points: float
    """This is the acting team's score for the hand less the other team's.

    Each bag is charged its share of the bag penalty.
    """
    win: float | None
    """This is the chance to win the match, or None unless the match is near its end."""
    figures: dict[Goal, float]
    """This gives the chance that each contract and nil is made, and the bags that each team
    takes."""
    worth: dict[Goal, float]
    """This gives the points that each contract, nil and team's bags bring to the acting team."""
    trick_chances: dict[Card, float]
    """This gives the chance that each of the acting player's cards takes a trick.

    The first trick won in a suit is credited to its top card, the second to the next, and so on.
    This is empty in the last few tricks, which are solved exactly and not simulated.
    """


class Hinge(NamedTuple):
    """A hinge is a hidden card or void on which one action's gain over another depends."""

    holder: Seat
    suit: Suit
    card: Card
    """This is the card that the holder has. It is empty if the holder is void in the suit."""
    goal: Goal
    ours: float
    """This is the result of the better action, when the hidden card or void is as described.

    It is the chance to make the contract or nil in `goal`, or else the number of bags.
    """
    theirs: float
    """This is the result of the worse action, when the hidden card or void is as described.

    It is the chance to make the contract or nil in `goal`, or else the number of bags.
    """
