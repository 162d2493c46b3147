"""The stakes say what each outcome of a hand is worth, given the rules, players and score."""

from collections.abc import Sequence
from functools import lru_cache
from operator import index
from typing import NamedTuple, SupportsIndex

import numpy as np

from spades_cli.engine.network import Network, shipped_network
from spades_cli.engine.simulator import Array
from spades_cli.engine.win_model import win_chances
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import (
    BidResult,
    Standing,
    is_nil,
    match_result,
    near_end,
    net_points,
    played,
    score_side,
    sets_after,
)
from spades_cli.game.seating import Levels
from spades_cli.game.seats import SEATS, TEAMS, Side
from spades_cli.game.table import Table

MATCH_POINTS = 300
"""Winning the match is worth this many points more than losing it."""
TIE_BREAK = 0.002
"""Near the end of a match the engine plays for the win, and gives points only this weight.

That is enough to keep its play sensible in a match that is already decided.
"""
Outcome = Sequence[BidResult]
"""An outcome is a finished hand: the bid and the tricks of each seat, indexed by seat."""


class Margins(NamedTuple):
    """Margins say how much each side's contract, nil and bags matter in this hand.

    They are how the networks are told the score and the rules. Each side has seven numbers: what it
    gains by making its contract, by missing it by one trick and not two, by making its nil, and by
    each of its first four bags.
    """

    scaled: Array
    """This is what each side's contract, nil and bags are worth, scaled down to suit a network.

    It has a row of seven numbers for each side, each between -2 and 2.
    """
    unit: float
    """This is the number of points that a 1 in `scaled` stands for, so it grows with the stakes."""
    par: float
    """This is the hand's worth to North-South if everyone takes exactly what they bid."""


def side_sign(seat_or_side: SupportsIndex) -> int:
    """Return 1 for North-South and -1 for East-West, to convert a figure for North-South."""
    return 1 - 2 * (index(seat_or_side) % 2)


def win_chance(table: Table, standing: Standing) -> float:
    """Return North-South's chance to win the match from this score, given the players and rules."""
    if result := match_result(table.rules, standing):
        return float(result[0] == Side.NS)
    return float(win_chances(shipped_network(), table.rules, table.levels, [standing])[0])


def shown_bids(table: Table) -> list[int | None]:
    """Return the four bids as the networks see them.

    The networks expect a bid from every seat. So a side's blind bid is split between the partners.
    In a hand that is played with no bidding, each side's partners split a bid of seven.
    """
    bids = list(table.bids)
    for side in TEAMS:
        if table.bids_itself or table.blind_contract(side):
            aim = table.contract(side) or PARTNERSHIP.tricks // 2 + 1
            bids[side::2] = (aim + 1) // 2, max(aim // 2, 1)
    return bids


def outcome(table: Table, taken: Sequence[int]) -> Outcome:
    """Return each seat's bid paired with its tricks, supposing that the seats take these tricks."""
    return [BidResult(table.bids[seat], taken[seat], seat in table.blind) for seat in SEATS]


class Stakes:
    """This says how good each possible result of a hand is, given the rules and the match score.

    The measure is called *worth*, and the strong players and the coach all try to raise it. For
    most of a match it is one side's points less the other's, with each bag charged its share of the
    penalty. Near the end it is the chance to win the match, scaled to look like points.
    """

    def __init__(
        self,
        rules: RuleSet,
        standing: Standing,
        levels: Levels,
        net: Network | None = None,
        tie_break: float = TIE_BREAK,
    ) -> None:
        self.rules = rules
        self.standing = standing
        self.levels = levels
        self.net = net
        self.tie_break = tie_break
        self.near_end = near_end(rules, standing)
        self._results: dict[tuple[Side, BidResult, BidResult], tuple[int, int, int]] = {}
        self._margins: dict[object, Margins] = {}

    def after(self, bid_results: Outcome) -> Standing:
        """Return the match's scores, bags and sets after a hand with this result."""
        score, bags, sets = zip(
            *(self._side_after(t, *bid_results[index(t) :: 2]) for t in TEAMS), strict=True
        )
        return Standing(score, bags, sets, played(self.rules, self.standing))

    def winner(self, bid_results: Outcome) -> Side | None:
        """Return the side that wins the match with this outcome, or None if the match goes on."""
        result = match_result(self.rules, self.after(bid_results), bid_results)
        return result[0] if result else None

    def evaluate(self, outcomes: Sequence[Outcome]) -> tuple[Array, Array, Array]:
        """Return three arrays that say how good each result of the hand is for North-South.

        They hold the value that the engine maximises, the points gained on East-West, and the
        chance to win the match. Until the match is near its end, that chance is one half unless the
        result ends the match.
        """
        rules = self.rules
        afters = list(map(self.after, outcomes))
        points = np.array([net_points(rules, self.standing, after) for after in afters])
        chance = np.full(len(afters), 0.5)
        if self.near_end:
            chance = win_chances(self.net or shipped_network(), rules, self.levels, afters)
        for place, (after, bid_results) in enumerate(zip(afters, outcomes, strict=True)):
            if result := match_result(rules, after, bid_results):
                chance[place] = result[0] == Side.NS
        weight = self.tie_break if self.near_end else 1
        return MATCH_POINTS * (chance - 0.5) + weight * points, points, chance

    def worth(self, outcomes: Sequence[Outcome]) -> Array:
        """Return how good each result of the hand is for North-South, on a scale of points."""
        return self.evaluate(outcomes)[0]

    def margins(self, table: Table) -> Margins:
        """Return how much each side's contract, nil and bags matter, once the bidding is over."""
        if (key := (table.bids, table.blind)) not in self._margins:
            self._margins[key] = self._margins_at(table)
        return self._margins[key]

    def _margins_at(self, table: Table) -> Margins:
        """Work out how much each contract, nil and bag matters, by scoring some trial results.

        In the first, everyone takes what they bid. Each of the others changes one seat's tricks.
        """
        par = [bid or 0 for bid in shown_bids(table)]
        trials = [par]
        for side in TEAMS:
            low, high = sorted(side.seats, key=par.__getitem__)
            changes = [(high, n * bool(par[high])) for n in (-1, -2, 1, 2, 3, 4)]
            for seat, more in (*changes, (low, is_nil(self.rules, table.bids[low]))):
                trials.append([*par[:seat], par[seat] + more, *par[seat + 1 :]])
        worth = self.worth([outcome(table, taken) for taken in trials])
        gains = (worth[1:] - worth[0]).reshape(2, -1) * [[1], [-1]]
        one_short, two_short, nil = gains[:, 0], gains[:, 1], gains[:, 6]
        big = np.stack([-one_short, one_short - two_short, -nil], 1)
        bags = np.diff(gains[:, 2:6], prepend=0)
        unit = max(np.abs(big).max() / 1.5, np.abs(bags).max() / 1.5, 0.1)
        scaled = np.hstack([big / unit, np.tanh(bags * 3 / unit) * 2])  # Bags are small but matter.
        return Margins(scaled.astype(np.float32), float(unit), float(worth[0]))

    def _side_after(self, side: Side, first: BidResult, second: BidResult) -> tuple[int, int, int]:
        """Return the side's score, bags and sets after its two players have these results."""
        key = (side, first, second)
        rules = self.rules
        before = self.standing
        if key not in self._results:
            lines, bags = score_side(rules, side, (first, second), before.bags[side])
            score = before.score[side] + sum(line.points for line in lines)
            self._results[key] = score, bags, sets_after(rules, before.sets[side], lines)
        return self._results[key]


_cached_stakes = lru_cache(maxsize=16)(Stakes)


def stakes_at(table: Table) -> Stakes:
    return _cached_stakes(table.rules, table.standing, table.levels)


def margins_at(table: Table) -> Margins:
    return stakes_at(table).margins(table)
