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
    score_team,
)
from spades_cli.game.seats import TEAMS, Seat, Team

PACE = 55  # points that a team gains in an average hand
BAG_RATE = 0.8  # bags that a team takes in an average hand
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
    if result := match_result(rules, score):
        return float(result[0] == Team.NS)
    hands_left = max(rules.target - max(score), 0) / PACE + model.extra_hands
    ns, ew = (score[t] - _penalty_due(rules, standing.bags[t], hands_left) for t in TEAMS)
    return normal_cdf((ns - ew) / (model.swing * sqrt(hands_left)))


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
    return near_target or bool(rules.floor and min(standing.score) <= rules.floor / 2)


class Stakes:
    """The one measure that every strong player and the coach play to."""

    def __init__(self, rules: RuleSet, standing: Standing, model: EndModel = FITTED) -> None:
        self.rules, self.standing, self.model = rules, standing, model
        self.near_end = near_end(rules, standing)
        self._results: dict[tuple[int, Promise, Promise], tuple[int, int]] = {}

    def after(self, promises: Sequence[Promise]) -> Standing:
        (ns, ns_bags), (ew, ew_bags) = (self._result(t, *promises[t::2]) for t in TEAMS)
        return Standing((ns, ew), (ns_bags, ew_bags))

    def worth(self, promises: Sequence[Promise]) -> float:
        """A finished hand, to North-South: net points, or near the end the chance to win."""
        after = self.after(promises)
        net = net_points(self.rules, self.standing, after)
        if not self.near_end:
            return net
        chance = win_chance(self.rules, after, self.model)
        return MATCH_POINTS * (chance - 0.5) + self.model.tie_break * net

    def margins(self, bids: Sequence[int], blind: frozenset[Seat]) -> list[list[float]]:
        """What each team gains by: making its contract, missing it by one and not two, its nil,
        and each of its first four bags. This is how the network learns the score and the rules."""
        par = [Promise(bid, bid, seat in blind) for seat, bid in enumerate(bids)]
        level = self.worth(par)

        def gain(seat: int, tricks: int) -> float:
            changed = Promise(bids[seat], bids[seat] + tricks, seat in blind)
            return (self.worth([*par[:seat], changed, *par[seat + 1 :]]) - level) * side(seat)

        margins = []
        for team in TEAMS:
            low, high = sorted(team.seats, key=bids.__getitem__)
            short = [gain(high, -n) for n in (1, 2)] if bids[high] else [0, 0]
            nil = -gain(low, 1) if is_nil(self.rules, bids[low]) else 0
            over = [0, *(gain(high, n) if bids[high] else 0 for n in (1, 2, 3, 4))]
            bags = [over[n + 1] - over[n] for n in range(4)]
            margins.append([-short[0], short[0] - short[1], nil, *bags])
        return margins

    def _result(self, team: Team, first: Promise, second: Promise) -> tuple[int, int]:
        key = team, first, second
        if key not in self._results:
            lines, bags = score_team(self.rules, team, (first, second), self.standing.bags[team])
            self._results[key] = self.standing.score[team] + sum(x.points for x in lines), bags
        return self._results[key]


stakes_of = lru_cache(maxsize=64)(Stakes)
