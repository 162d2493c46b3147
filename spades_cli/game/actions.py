"""What a player can do. Every action names its actor."""

from dataclasses import dataclass
from typing import NamedTuple

from spades_cli.game.cards import Card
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


class Play(NamedTuple):
    seat: Seat
    card: Card


Action = Bid | BlindNil | Look | Play
