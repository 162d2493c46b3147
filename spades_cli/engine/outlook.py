"""These types describe an action's results in the game's terms: contracts, nils and bags."""

from typing import NamedTuple

from spades_cli.game.cards import Card, Suit
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat


class Outlook(NamedTuple):
    """An outlook is the average result of an action over its playouts."""

    points: float
    """These are the net points of the mover's team, less those of the other team."""
    win: float | None
    """This is the chance to win the match, or None unless the match is near its end."""
    figures: dict[Goal, float]
    """This gives the chance that each contract and nil is made, and the bags that each team
    takes."""
    worth: dict[Goal, float]
    """This gives the points that each of those goals brings to the mover's team."""
    trick_chances: dict[Card, float]
    """This gives the chance that each of the mover's cards takes a trick. A suit's tricks are
    credited from its top card down, as a player counts. It is empty once the hand is solved
    exactly."""


class Hinge(NamedTuple):
    """A hinge is a hidden card or void on which one action's gain over another depends."""

    holder: Seat
    suit: Suit
    card: Card
    """This is the card that the holder has. It is empty if the holder is void in the suit."""
    goal: Goal
    ours: float
    """This is the goal's figure after the better action, when the cards lie this way."""
    theirs: float
    """This is the goal's figure after the other action, when the cards lie this way."""
