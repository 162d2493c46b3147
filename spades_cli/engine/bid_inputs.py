"""This module builds the bidding network's inputs, and lists the choices open to a bidder.

Each choice is a *call*, coded as a number. An ordinary bid is its number of tricks, and a blind bid
is BLIND plus that number. LOOK means looking at the cards instead of bidding blind.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from spades_cli.engine.features import (
    Inputs,
    count,
    holding_features,
    stack,
    table_features,
    thermometer,
    unseen,
)
from spades_cli.engine.network import Network, Tensor
from spades_cli.engine.simulator import Array, TableBatch
from spades_cli.engine.win_model import rule_features
from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Decline, Look
from spades_cli.game.bidding import bid_that_evens, refuse_bid
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import bag_share, is_nil, near_end
from spades_cli.game.seats import Seat, other_team
from spades_cli.game.table import Table
from spades_cli.techniques.bidding import USUAL_BID

BIDS = PARTNERSHIP.bids
LOOK = len(BIDS)
BLIND = LOOK + 1
CALLS = BLIND + len(BIDS)
# This is added to the network's values, so that a call which training never tried looks poor.
_PRIOR = -0.15 * np.abs(np.r_[np.array(BIDS) - USUAL_BID, 0, 4, np.array(BIDS[1:]) - 6])
# Near the end of a match, the network is told whether each distance is within each threshold.
_THRESHOLDS = (
    (0, 10, 20, 30, 40, 50, 60, 70, 80, 100, 130, 170, 220),  # our points to the target
    (-60, -30, -10, 0, 10, 30, 60, 100, 160),  # their points to the target
    (-150, -80, -40, -10, 0, 10, 20, 30, 40, 50, 60, 70, 80, 100, 120, 150, 200, 250),  # behind by
    *[(40, 70, 100, 150)] * 2,  # each side's points above the floor
    *[(1, 2, 3, 5)] * 2,  # each side's bags short of a penalty
    *[(1,)] * 2,  # each side's sets short of losing
    (1, 2),  # hands left
)
_DISTANCE_INDEX = np.array([n for n, marks in enumerate(_THRESHOLDS) for _ in marks])
_THRESHOLD = np.concatenate(_THRESHOLDS)[:, None]
_NEVER = 10_000
"""This huge number is used as the distance to a limit, such as a bag limit, that is turned off."""


class CallTurn(NamedTuple):
    """This is one seat's turn in the bidding, with its cards still face down or already seen."""

    table: Table
    face_down: bool

    def action(self, call: int) -> Action:
        """Return the game's action, such as a bid, for the number that the network uses for it."""
        seat = self.table.turn
        if call < LOOK:
            return Bid(seat, call)
        if self.table.offering:
            return Decline(seat) if call == LOOK else BlindBid(seat, call - BLIND)
        return Look(seat) if call == LOOK else BlindNil(seat)

    def call(self, action: Action) -> int:
        """Return the number that the bidding network uses for this action."""
        return next(call for call in range(CALLS) if self.action(call) == action)


class CallBatch(NamedTuple):
    """This holds the network's inputs and the allowed bids, for many simulated tables at once."""

    seen: Inputs
    style: Array
    legal: Array
    """This says which bidding choices are legal. It is indexed by choice and table."""
    sound: Array
    """This marks the legal bidding choices, except sure mistakes such as a nil that must fail."""


def call_batch(call_turns: Sequence[CallTurn], at: Array, tables: TableBatch) -> CallBatch:
    """Return the bidding network's inputs and the allowed bids, for many tables at once.

    `call_turns` lists the distinct bidding positions, and `at` says which one each table is in.
    """
    figures = np.array([_turn_figures(each) for each in call_turns]).T.take(at, 1)
    face_down = figures[0] > 0
    room, may_pass, near = figures[1:4]
    distances = figures[4:]
    size = count(tables.hands[0] | unseen(tables))
    mine = tables.hands[0] * ~face_down
    sure = sure_tricks(mine[0])
    suits = [
        *holding_features(mine, size, top=13, bottom=13, longest=9),
        thermometer(count(mine), 10, 14),
        *(size >= n for n in (14, 15, 16, 17, 19, 21, 24)),
        *(size <= n for n in (12, 11, 9, 6)),
    ]
    table = [
        table_features(tables),
        thermometer(tables.bids, 8, 14).reshape(-1, len(at)),
        thermometer(sure, 1, 14),
        np.stack([face_down, near > 0]),
        (distances[_DISTANCE_INDEX] <= _THRESHOLD) & (near > 0),
    ]
    rules = np.stack([rule_features(each.table.rules) for each in call_turns], 1).take(at, 1)
    seen = Inputs(stack(suits, 4, len(at)), np.concatenate(table), rules)
    legal = np.array([_legal(each) for each in call_turns])[at, count(mine[0])].T
    return CallBatch(seen, tables.style, legal, _sound(legal, tables, mine[0], room, may_pass))


def sure_tricks(spades: Array) -> Array:
    """Return how many tricks each holding of spades must take, even if one opponent has the rest.

    Each holding is a bit mask.
    """
    held = (spades >> np.arange(2 * PARTNERSHIP.tricks)[:, None]) & 1
    return np.asarray((2 * held - 1).cumsum(0).max(0).clip(0))


def _sound(legal: Array, tables: TableBatch, spades: Array, room: Array, may_pass: Array) -> Array:
    """Return which bidding choices are legal and not certain mistakes.

    The mistakes are a nil that must fail, a team bid of more than 13, and a bid of fewer tricks
    than the hand is sure to take. A check that would leave no choice at all is skipped.
    """
    bid = np.arange(CALLS)[:, None]
    kept = spades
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


def _turn_figures(call_turn: CallTurn) -> list[int]:
    """Return the numbers that describe one bidder's situation, apart from its cards.

    They are: whether the cards are face down, 13 less partner's bid, how many cards a nil may pass,
    and whether the match is near its end. Then come the distances that may decide the match, such
    as the points to the target, in the order of _THRESHOLDS.
    """
    table, face_down = call_turn
    rules = table.rules
    standing = table.standing
    seat = table.turn
    sides = (us := table.side_of(seat)), other_team(us)
    partner_blind = PARTNERSHIP.opposite(seat) in table.blind
    ours, theirs = (standing.score[t] + _points_if_made(table, t.seats) for t in sides)
    return [
        face_down,
        PARTNERSHIP.tricks - (table.partners_bid(seat) or 0),
        max(rules.nil_pass, rules.blind_nil_pass * partner_blind),
        near_end(rules, standing),
        rules.target - ours,
        rules.target - theirs,
        theirs - ours,
        *(standing.score[t] - rules.floor if rules.floor else _NEVER for t in sides),
        *(rules.bag_limit - standing.bags[t] if bag_share(rules) else _NEVER for t in sides),
        *(rules.sets_to_lose - standing.sets[t] if rules.sets_to_lose else _NEVER for t in sides),
        rules.hand_limit - standing.played if rules.hand_limit else _NEVER,
    ]


def _points_if_made(table: Table, seats: Sequence[Seat]) -> int:
    """Return what these seats score if they make their bids, leaving out the seat now bidding.

    A seat that has yet to bid is assumed to bid the typical number, USUAL_BID.
    """
    rules = table.rules
    points = 0
    to_bid = table.to_bid
    for seat in (each for each in seats if each != table.turn):
        bid = USUAL_BID if seat in to_bid else table.bids[seat]
        blind = seat in table.blind
        nil = rules.blind_nil if blind else rules.nil
        per_trick = 20 if blind else 10
        points += nil if is_nil(rules, bid) else per_trick * (bid or 0)
    return points


def _legal(call_turn: CallTurn) -> Array:
    """Return which bidding choices are legal, indexed by number of spades held and by choice."""
    table, face_down = call_turn
    if not face_down:
        barred = bid_that_evens(table, [table.turn])
        return _legal_bids(table.rules, table.partners_bid(table.turn), barred)
    if (
        table.offering
        and table.levels[table.turn]
        and not table.levels[PARTNERSHIP.opposite(table.turn)]
    ):
        return _only(LOOK)  # A computer leaves the choice to a partner who is a person.
    if not table.offering:
        return _only(LOOK, BLIND)
    barred = bid_that_evens(table, table.side_of(table.turn).seats)
    return _only(LOOK, *(BLIND + n for n in table.rules.blind_bids if n != barred))


@lru_cache(maxsize=4096)
def _legal_bids(rules: RuleSet, partners: int | None, barred: int | None) -> Array:
    legal = [[not refuse_bid(rules, c, partners, n) for c in range(CALLS)] for n in BIDS]
    return np.asarray(np.array(legal) & [call != barred for call in range(CALLS)])


@cache
def _only(*calls: int) -> Array:
    """Return a boolean array that allows only these bidding choices, whatever the hand."""
    return np.tile(np.isin(range(CALLS), calls), (len(BIDS), 1))


def call_outputs(net: Network, seen: Inputs) -> tuple[Tensor, Tensor]:
    """Return the network's value for each bidding choice, and the log-odds of making blind bids.

    Both have a row for each table. A value of 1 means 100 points more than the hand was expected to
    score before the choice was made.
    """
    both = net.head("bid", seen)
    return both[:, :CALLS] + net.to_tensor(_PRIOR[:, None]), both[:, CALLS:]
