"""This module has every form in which an event has ever been stored.

A released form may only gain optional fields, so that every old row still reads. Any other change
needs a new version.
"""

from typing import Any, Literal

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.events import Aid, Origin
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seating import Level, Person

SeatName = Literal["N", "E", "S", "W"]
TeamName = Literal["NS", "EW"]


class Form(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A form is the JSON data of one version of one type of event."""

    def lifted(self) -> "Form":
        """Return the same event in its present form."""
        return self


class ByTeam(Form, frozen=True):
    """This holds one figure for each team."""

    NS: int
    EW: int


class _Start(Form, frozen=True):
    """These fields are in every version of `match_started`."""

    rules: dict[str, Any]
    seed: int
    score: ByTeam
    bags: ByTeam
    preset: str
    level: str
    partner: str
    title: str
    origin: Origin
    known_deals: int


class MatchStarted(_Start, frozen=True):
    """Version 2 of `match_started` says who sits in each seat."""

    seats: dict[SeatName, Level | Person]
    owner: SeatName
    sets: ByTeam | None = None
    played: int = 0
    hosted: bool = False


class MatchStartedV1(_Start, frozen=True):
    """In version 1 of `match_started` the one person sits South."""

    def lifted(self) -> MatchStarted:
        level, partner = Level(self.level), Level(self.partner)
        seats: dict[SeatName, Level | Person] = {
            "N": partner,
            "E": level,
            "S": Person(),
            "W": level,
        }
        return MatchStarted(**msgspec.structs.asdict(self), seats=seats, owner="S")


class HandDealt(Form, frozen=True):
    """A `hand_dealt` event has each hand as its cards, with spaces between them."""

    dealer: SeatName
    hands: dict[SeatName, str]
    thrown_in: tuple[SeatName, ...] = ()


class BlindBidDeclined(Form, frozen=True):
    """A seat said no to a blind contract."""

    seat: SeatName


class BlindNilDeclined(Form, frozen=True):
    """A seat looked at its cards, in place of bidding blind nil."""

    seat: SeatName


class BidMade(Form, frozen=True):
    """A seat bid. A blind bid over 0 is a blind contract."""

    seat: SeatName
    bid: int
    blind: bool


class CardsPassed(Form, frozen=True):
    """A seat passed these cards, which have spaces between them, to its partner."""

    seat: SeatName
    cards: str


class Claimed(Form, frozen=True):
    """A seat claimed the rest of the tricks."""

    seat: SeatName


class Resigned(Form, frozen=True):
    """A seat gave up the match."""

    seat: SeatName


class CardPlayed(Form, frozen=True):
    """A seat played a card."""

    seat: SeatName
    card: str


class TrickWon(Form, frozen=True):
    """A seat won the trick."""

    seat: SeatName


class ScoreLine(Form, frozen=True):
    """A score line is the points that one rule gave a team in one hand."""

    team: TeamName
    rule: Rule
    points: int
    seat: SeatName | None = None


class HandScored(Form, frozen=True):
    """A hand was scored. Its bids, tricks and blind flags run North, East, South, West."""

    bids: tuple[int | None, int | None, int | None, int | None]
    tricks: tuple[int, int, int, int]
    blind: tuple[bool, bool, bool, bool]
    lines: tuple[ScoreLine, ...]
    score: ByTeam
    bags: ByTeam
    sets: ByTeam | None = None
    played: int = 0


class MatchEnded(Form, frozen=True):
    """A team won the match, by this rule."""

    winner: TeamName
    rule: Rule


class Rewound(Form, frozen=True):
    """Play goes on from just after the event with this number."""

    to: int


class Aided(Form, frozen=True):
    """Version 2 of `aided` says which seat had the help, and which move drew a warning."""

    kind: Aid
    seat: SeatName
    move: str = ""


class AidedV1(Form, frozen=True):
    """In version 1 of `aided` it is always South who had the help."""

    kind: Aid

    def lifted(self) -> Aided:
        return Aided(self.kind, "S")


class SeatTaken(Form, frozen=True):
    """At a hosted table, a person or a computer took a seat."""

    seat: SeatName
    occupant: Level | Person


FORMS: dict[tuple[str, int], type[Form]] = {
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
}
"""A row's form is found by its `type` and `version`."""

MALFORMED = (LookupError, ValueError, RecursionError, msgspec.DecodeError)
"""Reading an event raises one of these when its data has the wrong shape."""


def read_form(name: str, version: int, text: str) -> Form:
    """Read a row's data in its present form, so that nothing else ever meets an old one."""
    if not f"{name}{text}".isascii():  # as all that we write is
        raise SpadesError("Its text is garbled.")
    if (name, version) not in FORMS:
        raise SpadesError(f"{name[:30]!r}, version {version}, is unknown to this release.")
    return msgspec.json.decode(text, type=FORMS[name, version]).lifted()
