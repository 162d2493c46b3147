"""The actions are the things that a player can do. Each names the seat that does it."""

from dataclasses import dataclass
from typing import NamedTuple

from spades_cli.game.cards import Card, Cards
from spades_cli.game.seats import Seat


@dataclass(frozen=True)
class Bid:
    """A player who has seen their cards bids a number of tricks. A bid of 0 is usually nil."""

    seat: Seat
    tricks: int


@dataclass(frozen=True)
class BlindNil:
    """A player bids nil without looking at their cards."""

    seat: Seat


@dataclass(frozen=True)
class Look:
    """A player picks up their cards, and so gives up the chance to bid blind nil."""

    seat: Seat


@dataclass(frozen=True)
class BlindBid:
    """A player names the side's whole contract before either partner has seen their cards."""

    seat: Seat
    tricks: int


@dataclass(frozen=True)
class Decline:
    """A player declines to bid the side's whole contract without seeing their cards."""

    seat: Seat


@dataclass(frozen=True)
class Pass:
    """A player hands cards to their partner, as some rules require after a bid of nil."""

    seat: Seat
    cards: Cards


class Play(NamedTuple):
    """A player plays one card to the trick."""

    seat: Seat
    card: Card


@dataclass(frozen=True)
class Claim:
    """The player who is about to lead claims all the remaining tricks."""

    seat: Seat


@dataclass(frozen=True)
class Resign:
    """A player gives up the match for their side."""

    seat: Seat


Action = Bid | BlindNil | Look | BlindBid | Decline | Pass | Play
"""An action is a move that a player makes on their turn, such as a bid or a card.

Claiming the remaining tricks and resigning are not counted as actions.
"""
