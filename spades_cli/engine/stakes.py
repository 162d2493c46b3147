"""What the outcomes of a hand are worth, given the rules, the players and the score."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spades_cli.engine.network import Network, shipped
from spades_cli.engine.simulator import Array
from spades_cli.engine.win_model import chances
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import (
    BidResult,
    Standing,
    is_nil,
    match_result,
    near_end,
    net_points,
    played,
    score_team,
    sets_after,
)
from spades_cli.game.seating import Levels
from spades_cli.game.seats import SEATS, TEAMS, Team
from spades_cli.game.table import TRICKS, Table

MATCH_POINTS = 300  # what winning the match is worth, when it is weighed against points
TIE_BREAK = 0.002  # points still count a little, so that a decided match is played sensibly
Ending = Sequence[BidResult]
"""A finished hand, by seat."""


class Margins(NamedTuple):
    """What each team gains by: making its contract, missing it by one and not two, its nil, and
    each of its first four bags. This is how the networks learn the score and the rules."""

    scaled: Array  # [team, margin]
    unit: float  # the points that 1 stands for
    par: float  # the hand's worth to North-South, if everyone takes what they bid


def side(seat_or_team: int) -> int:
    """Turns a figure for North-South into one for this seat or team."""
    return 1 - 2 * (seat_or_team % 2)


def win_chance(table: Table, standing: Standing) -> float:
    """North-South's, for these players under these rules."""
    if result := match_result(table.rules, standing):
        return float(result[0] == Team.NS)
    return float(chances(shipped(), table.rules, table.levels, [standing])[0])


def shown_bids(table: Table) -> list[int | None]:
    """The networks know only hands with four bids, so a team's one figure is shared out."""
    bids = list(table.bids)
    for team in TEAMS:
        if table.bids_itself or table.blind_contract(team):
            aim = table.contract(team) or TRICKS // 2 + 1
            bids[team::2] = (aim + 1) // 2, max(aim // 2, 1)
    return bids


def ending(table: Table, taken: Sequence[int]) -> Ending:
    return [BidResult(table.bids[seat], taken[seat], seat in table.blind) for seat in SEATS]


class Stakes:
    """The one measure that every strong player and the coach play to."""

    def __init__(
        self,
        rules: RuleSet,
        standing: Standing,
        levels: Levels,
        net: Network | None = None,
        tie_break: float = TIE_BREAK,
    ) -> None:
        self.rules, self.standing, self.levels = rules, standing, levels
        self.net, self.tie_break, self.near_end = net, tie_break, near_end(rules, standing)
        self._results: dict[tuple[int, BidResult, BidResult], tuple[int, int, int]] = {}
        self._margins: dict[object, Margins] = {}

    def after(self, bid_results: Ending) -> Standing:
        score, bags, sets = zip(*(self._result(t, *bid_results[t::2]) for t in TEAMS), strict=True)
        return Standing(score, bags, sets, played(self.rules, self.standing))

    def winner(self, bid_results: Ending) -> Team | None:
        result = match_result(self.rules, self.after(bid_results), bid_results)
        return result and result[0]

    def judged(self, endings: Sequence[Ending]) -> tuple[Array, Array, Array]:
        """For North-South: each one's worth, its net points, and the chance to win after it.

        Worth is points, or near the end the chance to win. Before that, a match that goes on is
        taken to be even.
        """
        rules, afters = self.rules, list(map(self.after, endings))
        points = np.array([net_points(rules, self.standing, after) for after in afters])
        chance = np.full(len(afters), 0.5)
        if self.near_end:
            chance = chances(self.net or shipped(), rules, self.levels, afters)
        for index, (after, bid_results) in enumerate(zip(afters, endings, strict=True)):
            if result := match_result(rules, after, bid_results):
                chance[index] = result[0] == Team.NS
        weight = self.tie_break if self.near_end else 1
        return MATCH_POINTS * (chance - 0.5) + weight * points, points, chance

    def worth(self, endings: Sequence[Ending]) -> Array:
        return self.judged(endings)[0]

    def margins(self, table: Table) -> Margins:
        """Once the bidding at `table` is over."""
        if (key := (table.bids, table.blind)) not in self._margins:
            self._margins[key] = self._margins_at(table)
        return self._margins[key]

    def _margins_at(self, table: Table) -> Margins:
        par = [bid or 0 for bid in shown_bids(table)]
        trials = [par]
        for team in TEAMS:
            low, high = sorted(team.seats, key=par.__getitem__)
            changes = [(high, n * bool(par[high])) for n in (-1, -2, 1, 2, 3, 4)]
            for seat, more in (*changes, (low, is_nil(self.rules, table.bids[low]))):
                trials.append([*par[:seat], par[seat] + more, *par[seat + 1 :]])
        worth = self.worth([ending(table, taken) for taken in trials])
        gains = (worth[1:] - worth[0]).reshape(2, -1) * [[1], [-1]]
        one_short, two_short, nil = gains[:, 0], gains[:, 1], gains[:, 6]
        big = np.stack([-one_short, one_short - two_short, -nil], 1)
        bags = np.diff(gains[:, 2:6], prepend=0)
        unit = max(np.abs(big).max() / 1.5, np.abs(bags).max() / 1.5, 0.1)
        scaled = np.hstack([big / unit, np.tanh(bags * 3 / unit) * 2])  # bags are small but matter
        return Margins(scaled.astype(np.float32), float(unit), float(worth[0]))

    def _result(self, team: Team, first: BidResult, second: BidResult) -> tuple[int, int, int]:
        key, rules, before = (team, first, second), self.rules, self.standing
        if key not in self._results:
            lines, bags = score_team(rules, team, (first, second), before.bags[team])
            score = before.score[team] + sum(line.points for line in lines)
            self._results[key] = score, bags, sets_after(rules, before.sets[team], lines)
        return self._results[key]


_stakes = lru_cache(maxsize=16)(Stakes)


def stakes_at(table: Table) -> Stakes:
    return _stakes(table.rules, table.standing, table.levels)


def margins_at(table: Table) -> Margins:
    return stakes_at(table).margins(table)
