"""What a player can do. Every action names its actor."""

from dataclasses import dataclass
from typing import NamedTuple

from spades_cli.game.cards import Card, Cards
from spades_cli.game.seats import Seat


@dataclass(frozen=True)
class Bid:
    seat: Seat
    tricks: int


@dataclass(frozen=True)
class BlindNil:
    seat: Seat


@dataclass(frozen=True)
class Look:
    """Picking up one's cards, which declines a blind nil."""

    seat: Seat


@dataclass(frozen=True)
class BlindBid:
    """Naming the team's whole contract, unseen."""

    seat: Seat
    tricks: int


@dataclass(frozen=True)
class Decline:
    """Saying no to a blind contract."""

    seat: Seat


@dataclass(frozen=True)
class Pass:
    seat: Seat
    cards: Cards


class Play(NamedTuple):
    seat: Seat
    card: Card


@dataclass(frozen=True)
class Claim:
    seat: Seat


@dataclass(frozen=True)
class Resign:
    seat: Seat


Action = Bid | BlindNil | Look | BlindBid | Decline | Pass | Play
"""What a turn asks for. A person may also `Claim` or `Resign`."""
