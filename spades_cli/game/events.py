"""The facts that a match is made of. Each has a stable `name` in the log."""

from dataclasses import dataclass
from typing import ClassVar

from spades_cli.game.cards import Card, Cards
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Promise, ScoreLine, Standing
from spades_cli.game.seats import Seat, Team


@dataclass(frozen=True)
class MatchStarted:
    name: ClassVar[str] = "match_started"
    rules: RuleSet
    seed: int = 0
    standing: Standing = Standing()
    preset: str = "standard"
    level: str = "medium"
    partner: str = "expert"
    title: str = ""
    origin: str = "dealt"
    """`dealt` by the shuffle, `chosen` by seed or deal, `continued` from a replay, `imported`."""
    known_deals: int = 0
    """How many of the first deals the user could see before the match began."""


@dataclass(frozen=True)
class HandDealt:
    name: ClassVar[str] = "hand_dealt"
    dealer: Seat
    hands: tuple[Cards, ...]


@dataclass(frozen=True)
class BlindNilDeclined:
    name: ClassVar[str] = "blind_nil_declined"
    seat: Seat


@dataclass(frozen=True)
class BidMade:
    name: ClassVar[str] = "bid_made"
    seat: Seat
    bid: int
    blind: bool = False


@dataclass(frozen=True)
class CardPlayed:
    name: ClassVar[str] = "card_played"
    seat: Seat
    card: Card


@dataclass(frozen=True)
class TrickWon:
    name: ClassVar[str] = "trick_won"
    seat: Seat


@dataclass(frozen=True)
class HandScored:
    name: ClassVar[str] = "hand_scored"
    promises: tuple[Promise, ...]
    lines: tuple[ScoreLine, ...]
    standing: Standing


@dataclass(frozen=True)
class MatchEnded:
    name: ClassVar[str] = "match_ended"
    winner: Team
    rule: Rule


@dataclass(frozen=True)
class Rewound:
    """The match goes on from just after the event numbered `to`."""

    name: ClassVar[str] = "rewound"
    to: int


@dataclass(frozen=True)
class Aided:
    """The user took a `hint`, an `auto` move, or a `reveal` of hidden cards."""

    name: ClassVar[str] = "aided"
    kind: str


GameEvent = HandDealt | BlindNilDeclined | BidMade | CardPlayed | TrickWon | HandScored | MatchEnded
Event = MatchStarted | GameEvent | Rewound | Aided
