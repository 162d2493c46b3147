"""Each rule of the game has an id, like "follow-suit", by which messages and scores cite it.

`spades explain` takes the same ids.
"""

from enum import StrEnum
from typing import NamedTuple


class Rule(StrEnum):
    """These are the ids of the rules, in the order in which a learner meets them."""

    DEAL = "deal"
    LEAD = "lead"
    FOLLOW_SUIT = "follow-suit"
    TRICK_WINNER = "trick-winner"
    DISCARD = "discard"
    TRUMP = "trump"
    SPADES_BROKEN = "spades-broken"
    ONLY_SPADES = "only-spades"
    BIDDING = "bidding"
    CONTRACT_MADE = "contract-made"
    CONTRACT_SET = "contract-set"
    BAGS = "bags"
    BAG_PENALTY = "bag-penalty"
    NIL = "nil"
    NIL_MADE = "nil-made"
    NIL_FAILED = "nil-failed"
    BLIND_NIL = "blind-nil"
    MATCH_WIN = "match-win"
    SUDDEN_LOSS = "sudden-loss"
    CLAIM = "claim"
    RESIGN = "resign"
    TOP_TRUMPS = "top-trumps"
    REMOVED_CARDS = "removed-cards"
    BOARD = "board"
    TEN_FOR_200 = "ten-for-200"
    MIRROR = "mirror"
    WHIZ = "whiz"
    SUICIDE = "suicide"
    PASSING = "passing"
    BLIND_BID = "blind-bid"
    BIDS_ITSELF = "bids-itself"
    BY_TEAM = "by-team"
    CLUB_LEAD = "club-lead"
    LOW_CLUBS = "low-clubs"
    MISDEAL = "misdeal"
    BOSTON = "boston"
    SETS_RUNNING = "sets-running"
    HAND_LIMIT = "hand-limit"
    NO_SPADES = "no-spades"
    UNEVEN_BIDS = "uneven-bids"
    NO_PARTNERS = "no-partners"
    THREE_HANDED = "three-handed"
    RENEGE = "renege"
    ADJUSTMENT = "adjustment"


class Refusal(NamedTuple):
    """A refusal names the rule that forbids a move, and says in words what is legal instead."""

    rule: Rule
    reason: str

    def __str__(self) -> str:
        return self.reason
