"""This module defines the JSON in which each type of event is saved, in every version so far.

Once released, a version may only gain optional fields, so that old saved matches can still be read.
Any other change needs a new version.
"""

from datetime import date
from typing import Any, Literal

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.events import Aid, Entry, Origin
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seating import Level, Person
from spades_cli.game.seats import TEAMS, Side

SeatName = Literal["N", "E", "S", "W"]
SideName = Literal["NS", "EW", "N", "E", "S", "W"]


class StoredEvent(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    """This is the base class for the JSON that is saved for an event.

    Each version of each type of event has a subclass, which lists its fields.
    """

    def lifted(self) -> "StoredEvent":
        """Return this event converted to the newest version of its saved format."""
        return self


class BySide(StoredEvent, frozen=True):
    """This holds one figure for each side: for both teams, or else for each player."""

    NS: int | None = None
    EW: int | None = None
    N: int | None = None
    E: int | None = None
    S: int | None = None
    W: int | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        if self.NS is not None:
            return TEAMS
        return tuple([side for side in Side if getattr(self, side.name) is not None])

    @property
    def figures(self) -> tuple[int, ...]:
        """These are the figures as a tuple that is indexed by side."""
        given = (self.N, self.E, self.S, self.W) if self.NS is None else (self.NS, self.EW)
        return tuple([each or 0 for each in given])


class _Start(StoredEvent, frozen=True):
    """These fields are shared by every version of the saved event that starts a match."""

    rules: dict[str, Any]
    seed: int
    score: BySide
    bags: BySide
    preset: str
    level: str
    partner: str
    title: str
    origin: Origin
    known_deals: int


class MatchStarted(_Start, frozen=True):
    """This is the saved event that starts a match, with its rules and who sits in each seat."""

    seats: dict[SeatName, Level | Person]
    owner: SeatName
    sets: BySide | None = None
    played: int = 0
    hosted: bool = False
    day: date | None = None
    late: bool = False


class MatchStartedV1(_Start, frozen=True):
    """This is the old format of the event that starts a match, when the user always sat South."""

    def lifted(self) -> MatchStarted:
        level, partner = Level(self.level), Level(self.partner)
        seats: dict[SeatName, Level | Person] = {
            "N": partner,
            "E": level,
            "S": Person(),
            "W": level,
        }
        return MatchStarted(**msgspec.structs.asdict(self), seats=seats, owner="S")


class HandDealt(StoredEvent, frozen=True):
    """A hand was dealt. Each seat's cards are saved as one string, like "AS KS 7H"."""

    dealer: SeatName
    hands: dict[SeatName, str]
    thrown_in: tuple[SeatName, ...] = ()
    from_zero: bool = False


class BlindBidDeclined(StoredEvent, frozen=True):
    """A player declined to bid the side's whole contract without seeing their cards."""

    seat: SeatName


class BlindNilDeclined(StoredEvent, frozen=True):
    """A seat looked at its cards, in place of bidding blind nil."""

    seat: SeatName


class BidMade(StoredEvent, frozen=True):
    """A player bid. A blind bid of 0 is blind nil, and a higher one is for the whole side."""

    seat: SeatName
    bid: int
    blind: bool


class CardsPassed(StoredEvent, frozen=True):
    """A seat passed these cards, which have spaces between them, to its partner."""

    seat: SeatName
    cards: str


class Claimed(StoredEvent, frozen=True):
    """A seat claimed the rest of the tricks."""

    seat: SeatName


class Resigned(StoredEvent, frozen=True):
    """A seat gave up the match."""

    seat: SeatName


class CardPlayed(StoredEvent, frozen=True):
    """A seat played a card."""

    seat: SeatName
    card: str


class TrickWon(StoredEvent, frozen=True):
    """A seat won the trick."""

    seat: SeatName


class ScoreLine(StoredEvent, frozen=True):
    """This is one item of a side's score for a hand, such as 70 points for making its contract."""

    team: SideName
    rule: Rule
    points: int
    seat: SeatName | None = None
    bags: int | None = None
    """This is the number of bags, on a line for bags whose points do not give it."""

    @property
    def bag_count(self) -> int:
        return (self.bags or self.points) if self.rule is Rule.BAGS else 0


class HandScored(StoredEvent, frozen=True):
    """A hand was scored. Its bids, tricks and blind flags run North, East, South, West."""

    bids: tuple[int | None, int | None, int | None, int | None]
    tricks: tuple[int, int, int, int]
    blind: tuple[bool, bool, bool, bool]
    lines: tuple[ScoreLine, ...]
    score: BySide
    bags: BySide
    sets: BySide | None = None
    played: int = 0


class MatchEnded(StoredEvent, frozen=True):
    """A side won the match, by this rule."""

    winner: SideName
    rule: Rule


class Rewound(StoredEvent, frozen=True):
    """Moves were taken back, so the match goes on from just after the event numbered `to`."""

    to: int


class Aided(StoredEvent, frozen=True):
    """A player had help, such as a hint. For a warning, `move` is the move warned against."""

    kind: Aid
    seat: SeatName
    move: str = ""


class AidedV1(StoredEvent, frozen=True):
    """This is the old format of the event that records help, when the user always sat South."""

    kind: Aid

    def lifted(self) -> Aided:
        return Aided(self.kind, "S")


class SeatTaken(StoredEvent, frozen=True):
    """In a match played over the network, a person or a computer took over a seat."""

    seat: SeatName
    occupant: Level | Person


class ParSet(StoredEvent, frozen=True):
    """The `expert` player played a hand of a daily deal. Its `moves` are like "3 4 0 2 AS 2S"."""

    hand: int
    moves: str
    points: BySide


class PadStarted(StoredEvent, frozen=True):
    """A score pad was begun, for these players. `dealer` dealt its first hand."""

    rules: dict[str, Any]
    preset: str
    players: dict[SeatName, str]
    dealer: SeatName
    score: BySide
    bags: BySide
    sets: BySide | None = None
    played: int = 0
    title: str = ""
    imported: bool = False


_Figures = tuple[int | None, int | None, int | None, int | None]


class PadEntered(StoredEvent, frozen=True):
    """Something was written on a score pad. The fields hold all that its hand then read."""

    entry: Entry
    hand: int
    bids: _Figures | None = None
    blind: tuple[SeatName, ...] = ()
    took: _Figures | None = None
    reneges: tuple[SeatName, ...] = ()
    adjustments: dict[SideName, int] = {}


VERSIONS: dict[tuple[str, int], type[StoredEvent]] = {
    ("match_started", 1): MatchStartedV1,
    ("match_started", 2): MatchStarted,
    ("hand_dealt", 1): HandDealt,
    ("blind_nil_declined", 1): BlindNilDeclined,
    ("bid_made", 1): BidMade,
    ("blind_bid_declined", 1): BlindBidDeclined,
    ("cards_passed", 1): CardsPassed,
    ("claimed", 1): Claimed,
    ("resigned", 1): Resigned,
    ("card_played", 1): CardPlayed,
    ("trick_won", 1): TrickWon,
    ("hand_scored", 1): HandScored,
    ("match_ended", 1): MatchEnded,
    ("rewound", 1): Rewound,
    ("aided", 1): AidedV1,
    ("aided", 2): Aided,
    ("seat_taken", 1): SeatTaken,
    ("par_set", 1): ParSet,
    ("pad_started", 1): PadStarted,
    ("pad_entered", 1): PadEntered,
}
"""This maps a saved event's type name and version to the class that reads its JSON."""

MALFORMED = (LookupError, ValueError, RecursionError, msgspec.DecodeError)
"""Reading an event raises one of these when its data has the wrong shape."""


def read_stored(name: str, version: int, text: str) -> StoredEvent:
    """Decode a saved event's JSON, converting it to the newest version if it is an older one."""
    if not f"{name}{text}".isascii():  # as all that we write is
        raise SpadesError("Its text is garbled.")
    if (name, version) not in VERSIONS:
        raise SpadesError(f"{name[:30]!r}, version {version}, is unknown to this release.")
    return msgspec.json.decode(text, type=VERSIONS[name, version]).lifted()
