"""The facts that a match is made of."""

from dataclasses import dataclass
from typing import Literal

from spades_cli.game.cards import Card, Cards
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, ScoreLine, Standing
from spades_cli.game.seating import Occupant, Seating
from spades_cli.game.seats import Seat, Team

Origin = Literal["dealt", "chosen", "continued", "imported"]
Aid = Literal["hint", "auto", "warning", "reveal"]


@dataclass(frozen=True)
class MatchStarted:
    rules: RuleSet
    seating: Seating
    seed: int = 0
    standing: Standing = Standing()
    preset: str = "standard"
    title: str = ""
    origin: Origin = "dealt"
    """`dealt` by the shuffle, `chosen` by seed or deal, `continued` from a replay, `imported`."""
    known_deals: int = 0
    """How many of the first deals the people could see before the match began."""
    hosted: bool = False


@dataclass(frozen=True)
class HandDealt:
    dealer: Seat
    hands: tuple[Cards, ...]
    thrown_in: tuple[Seat, ...] = ()


@dataclass(frozen=True)
class BlindBidDeclined:
    seat: Seat


@dataclass(frozen=True)
class BlindNilDeclined:
    seat: Seat


@dataclass(frozen=True)
class BidMade:
    """A blind bid of more than nil is a blind contract."""

    seat: Seat
    bid: int
    blind: bool = False


@dataclass(frozen=True)
class CardsPassed:
    seat: Seat
    cards: Cards


@dataclass(frozen=True)
class Claimed:
    seat: Seat


@dataclass(frozen=True)
class Resigned:
    seat: Seat


@dataclass(frozen=True)
class CardPlayed:
    seat: Seat
    card: Card


@dataclass(frozen=True)
class TrickWon:
    seat: Seat


@dataclass(frozen=True)
class HandScored:
    bid_results: tuple[BidResult, ...]
    lines: tuple[ScoreLine, ...]
    standing: Standing


@dataclass(frozen=True)
class MatchEnded:
    winner: Team
    rule: Rule


@dataclass(frozen=True)
class Rewound:
    """The match goes on from just after the event numbered `to`."""

    to: int


@dataclass(frozen=True)
class Aided:
    """A person had a `hint`, an `auto` move, a `warning`, or a `reveal` of hidden cards."""

    kind: Aid
    seat: Seat
    move: str = ""
    """The one that drew a warning, as it would be typed."""


@dataclass(frozen=True)
class SeatTaken:
    """At a hosted table: a person gives a name or comes back, or a computer stands in."""

    seat: Seat
    occupant: Occupant


Notice = Rewound | Aided | SeatTaken
"""What happens at the table, but is no part of the game."""
GameEvent = (HandDealt | BlindBidDeclined | BlindNilDeclined | BidMade | CardsPassed) | (
    CardPlayed | Claimed | Resigned | TrickWon | HandScored | MatchEnded
)
Event = MatchStarted | GameEvent | Notice
