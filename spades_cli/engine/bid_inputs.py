"""This module builds the bidding network's inputs, and lists the choices open to a bidder.

Each choice is a *call*, coded as a number. An ordinary bid is its number of tricks, and a blind bid
is BLIND plus that number. LOOK means looking at the cards instead of bidding blind.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from spades_cli.engine.features import (
    count,
    flag,
    forced_clubs,
    holding_features,
    longest_suit,
    most_tricks,
    table_scales,
    thermometers,
    unseen,
)
from spades_cli.engine.network import Inputs
from spades_cli.engine.objective import nearness_to_end
from spades_cli.engine.simulator import Array, TableBatch
from spades_cli.engine.win_model import NEVER, rule_features
from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Decline, Look
from spades_cli.game.bidding import bid_that_evens, refuse_bid
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, bag_share, is_nil
from spades_cli.game.seats import Seat, Side
from spades_cli.game.table import Table

BIDS = range(19)
"""These are the bids that any form of the game allows. Three players may have 18 tricks."""
LOOK = len(BIDS)
BLIND = LOOK + 1
CALLS = BLIND + len(BIDS)
# As a match nears its end, the network is told whether each distance is within each threshold.
_OWN_THRESHOLDS = (
    (0, 10, 20, 30, 40, 50, 60, 70, 80, 100, 130, 170, 220),  # our points to the target
    (40, 70, 100, 150),  # our points above the floor
    (1, 2, 3, 5),  # our bags short of a penalty
    (1,),  # our sets short of losing
    (1, 2),  # hands left
)
_RIVALS_THRESHOLDS = (
    (-60, -30, -10, 0, 10, 30, 60, 100, 160),  # their points to the target
    (40, 70, 100, 150),  # their points above the floor
    (1, 2, 3, 5),  # their bags short of a penalty
    (1,),  # their sets short of losing
    (-150, -80, -40, -10, 0, 10, 20, 30, 40, 50, 60, 70, 80, 100, 120, 150, 200, 250),  # their lead
)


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
    room, may_pass = figures[1:3]
    size = count(tables.hands[0] | unseen(tables))
    mine = tables.hands[0] * ~face_down
    sure = sure_tricks(mine[0])
    longest = longest_suit(tables)
    suits = [
        *holding_features(mine, size, top=13, bottom=13, longest=13),
        *((size, n, n + 1) for n in (14, 15, 16, 17, 19, 21, 24)),
        *(flag(size <= n) for n in (12, 11, 9, 6)),
        forced_clubs(tables),
    ]
    table = [
        *table_scales(tables),
        (tables.bids, longest + 1, most_tricks(tables) + 1),
        (sure, 1, 14),
        flag(face_down),
        (_under_a_forced_club(tables, mine), 1, 13),
    ]
    starts = [call_turn.table for call_turn in call_turns]
    rules = np.array([rule_features(each.rules) for each in starts]).T.take(at, 1)
    nearness = np.array([_nearness(each.rules, each.standing) for each in starts], np.float32)[at]
    distance, threshold = _thresholds(len(tables.form.sides))
    stakes = np.vstack([rules, nearness, nearness * (figures[3:][distance] <= threshold)])
    seen = Inputs(thermometers(suits, 4, len(at)), thermometers(table, len(at)), stakes)
    legal = np.array([_legal(each) for each in call_turns])[at, count(mine[0])].T
    return CallBatch(seen, legal, _sound(legal, tables, mine[0], room, may_pass))


def _under_a_forced_club(tables: TableBatch, mine: Array) -> Array:
    """Return how many clubs are below the bidder's lowest, if all must play theirs to trick 1."""
    clubs = mine[-1]
    under = unseen(tables)[-1] >> np.frexp(clubs)[1]  # The lowest club is the highest bit.
    return np.asarray(count(under) * (clubs > 0) * (tables.low_clubs > 1))


_nearness = lru_cache(maxsize=256)(nearness_to_end)


@cache
def _thresholds(sides: int) -> tuple[Array, Array]:
    """Return which distance each threshold is for, and the thresholds as a column."""
    rows = _OWN_THRESHOLDS + _RIVALS_THRESHOLDS * (sides - 1)
    return np.array([n for n, row in enumerate(rows) for _ in row]), np.concatenate(rows)[:, None]


def sure_tricks(spades: Array) -> Array:
    """Return how many tricks each holding of spades must take, even if one opponent has the rest.

    Each holding is a bit mask.
    """
    held = (spades >> np.arange(int(spades.max()).bit_length() + 1)[:, None]) & 1
    return np.asarray((2 * held - 1).cumsum(0).max(0).clip(0))


def _sound(legal: Array, tables: TableBatch, spades: Array, room: Array, may_pass: Array) -> Array:
    """Return which bidding choices are legal and not certain mistakes.

    The mistakes are a nil that must fail, a side's bid of more tricks than there are, and a bid of
    fewer than the hand is sure to take. A check that would leave no choice at all is skipped.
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

    They are: whether the cards are face down, the tricks that partner's bid leaves, and how many
    cards a nil may pass. Then come the distances that may decide the match, such as the points to
    the target, in the order of the thresholds.
    """
    table, face_down = call_turn
    rules = table.rules
    standing = table.standing
    seat = table.turn
    us = table.side_of(seat)
    partner_blind = rules.form.partner_of(seat) in table.blind
    figures = [
        face_down,
        rules.form.tricks - (table.partners_bid(seat) or 0),
        max(rules.nil_pass, rules.blind_nil_pass * partner_blind),
    ]
    if not _nearness(rules, standing):  # The network is then shown no distance.
        return figures + [NEVER] * (len(_OWN_THRESHOLDS) * len(standing.sides))
    ours = standing.score[us] + _points_if_made(table, us.seats)
    figures += [rules.target - ours, *_short_of_limits(rules, standing, us)]
    figures.append(rules.hand_limit - standing.played if rules.hand_limit else NEVER)
    for side in standing.rivals(us):
        theirs = standing.score[side] + _points_if_made(table, side.seats)
        figures += [rules.target - theirs, *_short_of_limits(rules, standing, side), theirs - ours]
    return figures


def _short_of_limits(rules: RuleSet, standing: Standing, side: Side) -> tuple[int, int, int]:
    """Return how far the side is from the floor, from a bag penalty, and from losing by sets."""
    return (
        standing.score[side] - rules.floor if rules.floor else NEVER,
        rules.bag_limit - standing.bags[side] if bag_share(rules) else NEVER,
        rules.sets_to_lose - standing.sets[side] if rules.sets_to_lose else NEVER,
    )


def _points_if_made(table: Table, seats: Sequence[Seat]) -> int:
    """Return what these seats score if they make their bids, leaving out the seat now bidding.

    A seat that has yet to bid is assumed to bid its share of the tricks.
    """
    rules = table.rules
    usual = rules.form.tricks // len(rules.form.seats)
    points = 0
    to_bid = table.to_bid if table.offering else table.waiting
    for seat in (each for each in seats if each != table.turn):
        bid = usual if seat in to_bid else table.bids[seat]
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
    partner = table.form.partner_of(table.turn)
    has_a_person = partner is not None and not table.levels[partner]
    if table.offering and table.levels[table.turn] and has_a_person:
        return _only(LOOK)  # A computer leaves the choice to a partner who is a person.
    if not table.offering:
        return _only(LOOK, BLIND)
    barred = bid_that_evens(table, table.side_of(table.turn).seats)
    return _only(LOOK, *(BLIND + n for n in table.rules.blind_bids if n != barred))


@lru_cache(maxsize=4096)
def _legal_bids(rules: RuleSet, partners: int | None, barred: int | None) -> Array:
    legal = np.zeros((len(BIDS), CALLS), bool)
    for spades, bid in product(rules.form.bids, rules.form.bids):
        legal[spades, bid] = bid != barred and not refuse_bid(rules, bid, partners, spades)
    return legal


@cache
def _only(*calls: int) -> Array:
    """Return a boolean array that allows only these bidding choices, whatever the hand."""
    return np.tile(np.isin(range(CALLS), calls), (len(BIDS), 1))
