"""What becomes of an action, in the game's terms: contracts, nils and bags."""

from typing import NamedTuple

from spades_cli.game.cards import Card, Suit
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat


class Outlook(NamedTuple):
    """Averages over the playouts. Points are the mover's team's, less the other's."""

    points: float
    win: float | None
    """The chance to win the match, near its end."""
    figures: dict[Goal, float]
    """The chance that each contract and nil is made, and the bags that each team takes."""
    worth: dict[Goal, float]
    """The points that each of those brings."""
    suit_tricks: dict[Card, float]
    """The chance that each of the mover's cards takes a trick, with a suit's tricks credited from
    its top card down, as a player counts. Empty once the hand is solved exactly."""


class Hinge(NamedTuple):
    """A lie of the cards on which one action gains over another."""

    holder: Seat
    suit: Suit
    card: Card
    """That they hold; or empty, if it is that they are out of the suit."""
    goal: Goal
    ours: float
    theirs: float
    """The goal's figure after each action, when the cards lie so."""
