"""Events are the facts that a match is made of. Applying them in order rebuilds the match."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from spades_cli.game.cards import Card, Cards
from spades_cli.game.pad import Pad, PadHand
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, ScoreLine, Standing
from spades_cli.game.seating import Occupant, Seating
from spades_cli.game.seats import Seat, Side

Origin = Literal["dealt", "chosen", "continued", "imported"]
"""An origin says where a match's cards came from.

They were `dealt` by a fresh shuffle, `chosen` by the user with a seed or a deal of their own,
`continued` from a hand that was being replayed, or `imported` from a file.
"""
Aid = Literal["hint", "auto", "warning", "reveal"]


@dataclass(frozen=True)
class MatchStarted:
    """A match began with these rules and players. This is always its first event."""

    rules: RuleSet
    seating: Seating
    seed: int
    standing: Standing
    preset: str = "standard"
    title: str = ""
    origin: Origin = "dealt"
    known_deals: int = 0
    """The cards of this many hands, from the first, could be seen before the match began.

    That is so of deals that were typed in, read from a file or watched in a replay.
    """
    hosted: bool = False
    day: date | None = None
    """If the match is a daily deal, this is its date."""
    late: bool = False
    """This is true of a daily deal that was begun after its date."""

    @property
    def opponent(self) -> Occupant:
        """This is who sits on the left of the user on whose computer the match is saved."""
        return self.seating.occupant(self.rules.form.left_of(self.seating.owner))

    @property
    def partner(self) -> Occupant | None:
        """This is that user's partner, if they have one."""
        seat = self.rules.form.partner_of(self.seating.owner)
        return None if seat is None else self.seating.occupant(seat)


@dataclass(frozen=True)
class HandDealt:
    """A new hand was dealt. The fields are those of the `Deal`, with each seat's cards sorted."""

    dealer: Seat
    hands: tuple[Cards, ...]
    thrown_in: tuple[Seat, ...] = ()
    from_zero: bool = False


@dataclass(frozen=True)
class BlindBidDeclined:
    """A player declined to bid the side's whole contract without seeing their cards."""

    seat: Seat


@dataclass(frozen=True)
class BlindNilDeclined:
    """A player picked up their cards instead of bidding blind nil."""

    seat: Seat


@dataclass(frozen=True)
class BidMade:
    """A player bid. A blind bid of 0 is blind nil, and a higher one is for the whole side."""

    seat: Seat
    bid: int
    blind: bool = False


@dataclass(frozen=True)
class CardsPassed:
    """A player passed these cards to their partner."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True)
class Claimed:
    """A player claimed the remaining tricks. Each card left is still recorded as it is played."""

    seat: Seat


@dataclass(frozen=True)
class Resigned:
    """A player gave up the match for their side."""

    seat: Seat


@dataclass(frozen=True)
class CardPlayed:
    """A player played a card to the trick."""

    seat: Seat
    card: Card


@dataclass(frozen=True)
class TrickWon:
    """A trick was completed, and this seat won it."""

    seat: Seat


@dataclass(frozen=True)
class HandScored:
    """A hand was finished and scored. `standing` holds the score and the bags after it."""

    bid_results: tuple[BidResult, ...]
    lines: tuple[ScoreLine, ...]
    standing: Standing


@dataclass(frozen=True)
class MatchEnded:
    """The match was won by this side, under this rule."""

    winner: Side
    rule: Rule


@dataclass(frozen=True)
class Rewound:
    """Moves were taken back, so the match goes on from just after the event numbered `to`."""

    to: int


@dataclass(frozen=True)
class Aided:
    """A person had help: a hint, a move chosen for them, a warning, or a look at hidden cards."""

    kind: Aid
    seat: Seat
    move: str = ""
    """If the help was a warning against a bad move, this is that move, as it would be typed."""


@dataclass(frozen=True)
class SeatTaken:
    """In a match played over the network, a seat has a new occupant.

    A person gave their name or came back, or a computer took over for them.
    """

    seat: Seat
    occupant: Occupant


@dataclass(frozen=True)
class ParSet:
    """The `expert` player has played a finished hand of a daily deal, in the user's seat."""

    hand: int
    moves: tuple[int | Card, ...]
    """These are everyone's bids and then their cards, in the order of play."""
    points: tuple[int, ...]
    """These are what North-South and East-West scored."""


@dataclass(frozen=True)
class PadStarted:
    """A score pad was begun, for a match with real cards. This is always its first event."""

    pad: Pad
    """This is the pad before anything was written on it."""
    preset: str = "standard"
    imported: bool = False


Entry = Literal["bids", "took", "renege", "adjust", "fix"]
"""An entry is one thing written on a score pad, named by the word that writes it."""


@dataclass(frozen=True)
class PadEntered:
    """Something was written on a score pad, after which the hand with this number reads `hand`."""

    entry: Entry
    number: int
    hand: PadHand


Notice = Rewound | Aided | SeatTaken
"""A notice is an event outside the rules of the game: an undo, help, or a change of player."""
GameEvent = (
    HandDealt
    | BlindBidDeclined
    | BlindNilDeclined
    | BidMade
    | CardsPassed
    | CardPlayed
    | Claimed
    | Resigned
    | TrickWon
    | HandScored
    | MatchEnded
)
"""A game event is one that the rules produce, such as a deal, a bid, a card or a score."""
Event = MatchStarted | GameEvent | Notice | ParSet | PadStarted | PadEntered
