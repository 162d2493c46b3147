"""What the outcomes of a hand are worth, given the rules and the state of the match."""

from collections.abc import Sequence
from functools import lru_cache
from math import erf, sqrt
from typing import NamedTuple

from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import (
    Promise,
    Standing,
    bag_share,
    is_nil,
    match_result,
    net_points,
    played,
    score_team,
    sets_after,
)
from spades_cli.game.seats import TEAMS, Team

PACE = 55  # points that a team gains in an average hand
BAG_RATE = 0.8  # bags that a team takes in an average hand
SET_RATE = 0.12  # the share of contracts that are set
MATCH_POINTS = 300  # what winning the match is worth, when it is weighed against points


class EndModel(NamedTuple):
    """How the end of a match is judged. The first two are fitted to hard players' matches."""

    swing: float = 69  # of one hand's difference in points
    extra_hands: float = 1  # beyond those that the leader needs at an average pace
    tie_break: float = 0.002  # points still count a little, so a decided match is played sensibly


FITTED = EndModel()


def normal_cdf(z: float) -> float:
    return (1 + erf(z / sqrt(2))) / 2


def side(seat_or_team: int) -> int:
    """Turns a figure for North-South into one for this seat or team."""
    return 1 - 2 * (seat_or_team % 2)


def win_chance(rules: RuleSet, standing: Standing, model: EndModel = FITTED) -> float:
    """North-South's chance to win the match between equals: the lead as a random walk."""
    score = standing.score
    if result := match_result(rules, standing):
        return float(result[0] == Team.NS)
    hands_left = max(rules.target - max(score), 0) / PACE + model.extra_hands
    if rules.hand_limit:
        hands_left = min(hands_left, max(rules.hand_limit - standing.played, 1))
    ns, ew = (score[t] - _penalty_due(rules, standing.bags[t], hands_left) for t in TEAMS)
    ns_out, ew_out = (
        SET_RATE ** max(rules.sets_to_lose - sets, 1) if sets and rules.sets_to_lose else 0
        for sets in standing.sets
    )
    by_score = normal_cdf((ns - ew) / (model.swing * sqrt(hands_left)))
    return by_score * (1 - ns_out - ew_out) + ew_out


def _penalty_due(rules: RuleSet, bags: int, hands_left: float) -> float:
    """The bag penalties to expect before the match ends."""
    if not rules.bag_limit:
        return 0
    expected, spread = bags + 0.5 + BAG_RATE * hands_left, sqrt(hands_left)
    if spread > rules.bag_limit / 2:
        return bag_share(rules) * expected
    sure = max(0, int(expected // rules.bag_limit) - 1)
    unsure = (normal_cdf((expected - (sure + n) * rules.bag_limit) / spread) for n in (1, 2, 3))
    return rules.bag_penalty * (sure + sum(unsure))


def near_end(rules: RuleSet, standing: Standing) -> bool:
    """Whether the chance to win says more than points do."""
    near_target = max(standing.score) >= max(rules.target - 200, rules.target / 2)
    last_hands = 0 < rules.hand_limit <= standing.played + 3
    last_set = 0 < rules.sets_to_lose <= max(standing.sets) + 1
    return (
        near_target
        or last_hands
        or last_set
        or bool(rules.floor and min(standing.score) <= rules.floor / 2)
    )


class Stakes:
    """The one measure that every strong player and the coach play to."""

    def __init__(self, rules: RuleSet, standing: Standing, model: EndModel = FITTED) -> None:
        self.rules, self.standing, self.model = rules, standing, model
        self.near_end = near_end(rules, standing)
        self._results: dict[tuple[int, Promise, Promise], tuple[int, int, int]] = {}

    def after(self, promises: Sequence[Promise]) -> Standing:
        score, bags, sets = zip(*(self._result(t, *promises[t::2]) for t in TEAMS), strict=True)
        return Standing(score, bags, sets, played(self.rules, self.standing))

    def chance(self, promises: Sequence[Promise]) -> float:
        """North-South's, to win the match after this hand."""
        after = self.after(promises)
        result = match_result(self.rules, after, promises)
        return float(result[0] == Team.NS) if result else win_chance(self.rules, after, self.model)

    def worth(self, promises: Sequence[Promise]) -> float:
        """A finished hand, to North-South: net points, or near the end the chance to win."""
        net = net_points(self.rules, self.standing, self.after(promises))
        if self.near_end:
            return MATCH_POINTS * (self.chance(promises) - 0.5) + self.model.tie_break * net
        if self.rules.boston_wins and sum(each.tricks for each in promises[::2]) in (0, 13):
            return net + MATCH_POINTS * (self.chance(promises) - 0.5)
        return net

    def margins(self, par: Sequence[Promise]) -> list[list[float]]:
        """What each team gains by: making its contract, missing it by one and not two, its nil,
        and each of its first four bags. This is how the network learns the score and the rules.

        In `par`, each seat takes what it bid."""
        level = self.worth(par)

        def gain(seat: int, tricks: int) -> float:
            changed = par[seat]._replace(tricks=par[seat].tricks + tricks)
            return (self.worth([*par[:seat], changed, *par[seat + 1 :]]) - level) * side(seat)

        margins = []
        for team in TEAMS:
            low, high = sorted(team.seats, key=lambda seat: par[seat].tricks)
            short = [gain(high, -n) for n in (1, 2)] if par[high].tricks else [0, 0]
            nil = -gain(low, 1) if is_nil(self.rules, par[low].bid) else 0
            over = [0, *(gain(high, n) if par[high].tricks else 0 for n in (1, 2, 3, 4))]
            bags = [over[n + 1] - over[n] for n in range(4)]
            margins.append([-short[0], short[0] - short[1], nil, *bags])
        return margins

    def _result(self, team: Team, first: Promise, second: Promise) -> tuple[int, int, int]:
        key, rules, before = (team, first, second), self.rules, self.standing
        if key not in self._results:
            lines, bags = score_team(rules, team, (first, second), before.bags[team])
            score = before.score[team] + sum(line.points for line in lines)
            self._results[key] = score, bags, sets_after(rules, before.sets[team], lines)
        return self._results[key]


stakes_of = lru_cache(maxsize=64)(Stakes)
