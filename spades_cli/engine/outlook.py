"""These types describe an action's results in the game's terms: contracts, nils and bags."""

from typing import NamedTuple

from spades_cli.game.actions import Play
from spades_cli.game.cards import Card
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.game.table import Trick


class Outlook(NamedTuple):
    """An outlook is the average result of an action, over the hands simulated after it."""

    points: float
    """This is the action's worth or, once that is a chance to win, its net points."""
    win: float | None
    """This is the chance to win the match, or None unless the match is near its end."""
    figures: dict[Goal, float]
    """This gives the chance that each contract and nil is made, and the bags that each side
    takes."""
    worth: dict[Goal, float]
    """This splits what the hand is worth to the side by its source: a contract, a nil, or bags.

    Near the end of a match, each source's points are weighted by how much they help to win it.
    """


class Playout(NamedTuple):
    """A playout is one simulated finish of a hand, on one guess at who holds the unseen cards."""

    weight: float
    """This is the probability of the guess. The weights of an action's playouts add up to 1."""
    holders: dict[Card, Seat]
    """This is the guess: it gives the holder of each card that the acting player cannot see."""
    tricks: list[Trick]
    """These are the tricks that were left, starting with the one on the table."""
    winners: list[Play]
    """This gives the card that won each simulated trick, and who played it."""
    worth: dict[Goal, float]
    """This splits what this finish is worth to the side, as `Outlook.worth` does the average."""
