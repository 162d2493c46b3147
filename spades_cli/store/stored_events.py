"""Every form in which an event has been stored.

A released form may only widen, so that every old row still reads. Else add a version.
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
    def lifted(self) -> "Form":
        """The same event in its present form."""
        return self


class ByTeam(Form, frozen=True):
    NS: int
    EW: int


class _Start(Form, frozen=True):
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
    seats: dict[SeatName, Level | Person]
    owner: SeatName
    sets: ByTeam | None = None
    played: int = 0
    hosted: bool = False


class MatchStartedV1(_Start, frozen=True):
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
    dealer: SeatName
    hands: dict[SeatName, str]
    thrown_in: tuple[SeatName, ...] = ()


class BlindBidDeclined(Form, frozen=True):
    seat: SeatName


class BlindNilDeclined(Form, frozen=True):
    seat: SeatName


class BidMade(Form, frozen=True):
    seat: SeatName
    bid: int
    blind: bool


class CardsPassed(Form, frozen=True):
    seat: SeatName
    cards: str


class Claimed(Form, frozen=True):
    seat: SeatName


class Resigned(Form, frozen=True):
    seat: SeatName


class CardPlayed(Form, frozen=True):
    seat: SeatName
    card: str


class TrickWon(Form, frozen=True):
    seat: SeatName


class ScoreLine(Form, frozen=True):
    team: TeamName
    rule: Rule
    points: int
    seat: SeatName | None = None


class HandScored(Form, frozen=True):
    bids: tuple[int | None, int | None, int | None, int | None]
    tricks: tuple[int, int, int, int]
    blind: tuple[bool, bool, bool, bool]
    lines: tuple[ScoreLine, ...]
    score: ByTeam
    bags: ByTeam
    sets: ByTeam | None = None
    played: int = 0


class MatchEnded(Form, frozen=True):
    winner: TeamName
    rule: Rule


class Rewound(Form, frozen=True):
    to: int


class Aided(Form, frozen=True):
    kind: Aid
    seat: SeatName
    move: str = ""


class AidedV1(Form, frozen=True):
    kind: Aid

    def lifted(self) -> Aided:
        return Aided(self.kind, "S")


class SeatTaken(Form, frozen=True):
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
"""By the `type` and `version` of a row."""

MALFORMED = (LookupError, ValueError, RecursionError, msgspec.DecodeError)
"""What reading an event raises when its data has the wrong shape."""


def read_form(name: str, version: int, text: str) -> Form:
    """The only way out of the log, so nothing else ever meets an old form."""
    if not f"{name}{text}".isascii():  # as all that we write is
        raise SpadesError("Its text is garbled.")
    if (name, version) not in FORMS:
        raise SpadesError(f"{name[:30]!r}, version {version}, is unknown to this release.")
    return msgspec.json.decode(text, type=FORMS[name, version]).lifted()
