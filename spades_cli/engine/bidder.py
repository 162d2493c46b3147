"""What a bidder sees, and the calls that it chooses among.

A call is a number: a bid, or LOOK (which also declines a blind contract), or BLIND plus the bid.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from spades_cli.engine.features import (
    Inputs,
    count,
    holding,
    stack,
    steps,
    table_features,
    unseen,
)
from spades_cli.engine.network import Network, Tensor
from spades_cli.engine.simulator import Array, Batch
from spades_cli.engine.win_model import rule_features
from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Decline, Look
from spades_cli.game.bidding import BIDS, refuse_bid
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import bag_share, is_nil, near_end
from spades_cli.game.seats import Seat
from spades_cli.game.table import TRICKS, Table
from spades_cli.techniques.bidding import USUAL_BID

LOOK = len(BIDS)
BLIND = LOOK + 1
CALLS = BLIND + len(BIDS)
# So that an untried call looks poor.
_PRIOR = -0.15 * np.abs(np.r_[np.array(BIDS) - USUAL_BID, 0, 4, np.array(BIDS[1:]) - 6])
_MARKS = (
    (0, 10, 20, 30, 40, 50, 60, 70, 80, 100, 130, 170, 220),  # for us to reach the target
    (-60, -30, -10, 0, 10, 30, 60, 100, 160),  # for them
    (-150, -80, -40, -10, 0, 10, 20, 30, 40, 50, 60, 70, 80, 100, 120, 150, 200, 250),  # behind
    *[(40, 70, 100, 150)] * 2,  # above the floor
    *[(1, 2, 3, 5)] * 2,  # bags short of a penalty
    *[(1,)] * 2,  # sets short of losing
    (1, 2),  # hands left
)
_MEASURE = np.array([n for n, marks in enumerate(_MARKS) for _ in marks])
_MARK = np.concatenate(_MARKS)[:, None]
_NEVER = 10_000


class Question(NamedTuple):
    """A seat's turn to call."""

    table: Table
    face_down: bool

    def action(self, call: int) -> Action:
        seat = self.table.turn
        if call < LOOK:
            return Bid(seat, call)
        if self.table.offering:
            return Decline(seat) if call == LOOK else BlindBid(seat, call - BLIND)
        return Look(seat) if call == LOOK else BlindNil(seat)

    def call(self, action: Action) -> int:
        return next(call for call in range(CALLS) if self.action(call) == action)


class Asked(NamedTuple):
    """A question at each of a batch of tables."""

    seen: Inputs
    style: Array
    legal: Array  # [call]
    sound: Array  # [call] the legal ones that no certainty rules out


def asked(questions: Sequence[Question], at: Array, tables: Batch) -> Asked:
    """`at` gives each of the tables its question."""
    terms = np.array([_terms(each) for each in questions]).T.take(at, 1)
    face_down, room, may_pass, near, measures = terms[0] > 0, *terms[1:4], terms[4:]
    size, mine = count(tables.hands[0] | unseen(tables)), tables.hands[0] * ~face_down
    sure = sure_tricks(mine[0])
    suits = [
        *holding(mine, size, top=13, bottom=13, longest=9),
        steps(count(mine), 10, 14),
        *(size >= n for n in (14, 15, 16, 17, 19, 21, 24)),
        *(size <= n for n in (12, 11, 9, 6)),
    ]
    table = [
        table_features(tables),
        steps(tables.bids, 8, 14).reshape(-1, len(at)),
        steps(sure, 1, 14),
        np.stack([face_down, near > 0]),
        (measures[_MEASURE] <= _MARK) & (near > 0),
    ]
    rules = np.stack([rule_features(each.table.rules) for each in questions], 1).take(at, 1)
    seen = Inputs(stack(suits, 4, len(at)), np.concatenate(table), rules)
    legal = np.array([_legal(each) for each in questions])[at, count(mine[0])].T
    return Asked(seen, tables.style, legal, _sound(legal, tables, mine[0], room, may_pass))


def sure_tricks(spades: Array) -> Array:
    """Those that a holding of spades takes even if one opponent has all the others."""
    held = (spades >> np.arange(2 * TRICKS)[:, None]) & 1
    return np.asarray((2 * held - 1).cumsum(0).max(0).clip(0))


def _sound(legal: Array, tables: Batch, spades: Array, room: Array, may_pass: Array) -> Array:
    """No nil that must fail, no contract past 13, and no bid under the sure tricks."""
    bid, kept = np.arange(CALLS)[:, None], spades
    for given in range(may_pass.max()):
        kept = np.where(given < may_pass, kept & (kept - 1), kept)
    nil = (bid == 0) & tables.has_nil
    for wanted in (
        ~nil | (kept & 1 == 0),
        (bid <= room) | (bid >= LOOK),
        np.where(nil, sure_tricks(kept) == 0, bid >= np.minimum(sure_tricks(spades), room)),
    ):
        legal = np.where((legal & wanted).any(0), legal & wanted, legal)
    return legal


def _terms(question: Question) -> list[int]:
    """Four figures for `asked`, and then one for each row of _MARKS."""
    table, face_down = question
    rules, standing, seat = table.rules, table.standing, table.turn
    teams, partner_blind = (seat.team, seat.team.other), seat.partner in table.blind
    ours, theirs = (standing.score[t] + _expected(table, t.seats) for t in teams)
    return [
        face_down,
        TRICKS - (table.bids[seat.partner] or 0),
        max(rules.nil_pass, rules.blind_nil_pass * partner_blind),
        near_end(rules, standing),
        rules.target - ours,
        rules.target - theirs,
        theirs - ours,
        *(standing.score[t] - rules.floor if rules.floor else _NEVER for t in teams),
        *(rules.bag_limit - standing.bags[t] if bag_share(rules) else _NEVER for t in teams),
        *(rules.sets_to_lose - standing.sets[t] if rules.sets_to_lose else _NEVER for t in teams),
        rules.hand_limit - standing.played if rules.hand_limit else _NEVER,
    ]


def _expected(table: Table, seats: Sequence[Seat]) -> int:
    """What these seats score if they make their bids, the mover's apart."""
    rules, points, to_bid = table.rules, 0, table.to_bid
    for seat in (each for each in seats if each != table.turn):
        bid, blind = USUAL_BID if seat in to_bid else table.bids[seat], seat in table.blind
        nil = rules.blind_nil if blind else rules.nil
        points += nil if is_nil(rules, bid) else (20 if blind else 10) * (bid or 0)
    return points


def _legal(question: Question) -> Array:
    """[spades held, call]"""
    table, face_down = question
    if not face_down:
        return _legal_bids(table.rules, table.bids[table.turn.partner])
    if table.offering and table.levels[table.turn] and not table.levels[table.turn.partner]:
        return _only(LOOK)  # a computer leaves the choice to a person
    return _only(LOOK, *(BLIND + n for n in (table.rules.blind_bids if table.offering else [0])))


@lru_cache(maxsize=4096)
def _legal_bids(rules: RuleSet, partners: int | None) -> Array:
    return np.array([[not refuse_bid(rules, c, partners, n) for c in range(CALLS)] for n in BIDS])


@cache
def _only(*calls: int) -> Array:
    return np.tile(np.isin(range(CALLS), calls), (len(BIDS), 1))


def outputs(net: Network, seen: Inputs) -> tuple[Tensor, Tensor]:
    """By table: each call's worth, in hundreds of points over what the hand is worth anyway,
    and the logit of making each blind bid."""
    both = net.head("bid", seen)
    return both[:, :CALLS] + net.given(_PRIOR[:, None]), both[:, CALLS:]
