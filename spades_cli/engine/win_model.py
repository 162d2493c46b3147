"""The win model is a small network that gives the chance to win the match from the score so far."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from spades_cli.engine.network import Network
from spades_cli.engine.simulator import Array
from spades_cli.engine.styles import Style, styles_of
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, bag_share, bids_itself
from spades_cli.game.seating import Levels
from spades_cli.game.seats import TEAMS, Side, other_team

LONGEST_DISTANCE = 700
"""If the leader needs more points than this to win, the scores are scaled to a match this long."""
# The network sees each measure of a standing as piecewise linear ramps between these knots.
_KNOTS = (
    (0, 20, 40, 60, 80, 100, 130, 160, 200, 250, 320, 400, 500, 700, 1200),  # points to go
    (0, 40, 80, 130, 200, 300, 500),  # points above the floor
    (0, 10, 30, 60, 100, 150, 220, 300, 450, 700),  # points ahead
    (0, 1, 2, 3, 4, 6, 8, 10, 20),  # bags short of a penalty
    (0, 50, 100, 200),  # the bags' share of that penalty
    (1, 2, 3),  # sets short of losing
    (1, 2, 3, 5, 8, 12),  # hands left
)
_MEASURE_INDEX = np.array([n for n, knots in enumerate(_KNOTS) for _ in knots[1:]])
_FROM = np.concatenate([knots[:-1] for knots in _KNOTS])[:, None, None]
_WIDTH = np.concatenate([np.diff(knots) for knots in _KNOTS])[:, None, None]
_NEVER = 10_000
"""This huge number is used as the distance to a limit, such as a bag limit, that is turned off."""


@lru_cache(maxsize=256)
def rule_features(rules: RuleSet) -> Array:
    """Return the scoring and bidding rules as a vector of inputs for a network."""
    features = [
        min(rules.nil / 100, 2) - 1,
        min(bag_share(rules) / 10, 2) - 1,
        min(rules.minimum_team_bid / 4, 2),
        rules.ten_for_200,
        rules.set_score == "zero",
        rules.set_score == "minus-short",
        rules.failed_nil_tricks == "ignored",
        *(rules.bidding == style for style in ("mirror", "whiz", "suicide")),
        *(size >= n for size in (rules.nil_pass, rules.blind_nil_pass) for n in (1, 2, 3)),
        min(rules.blind_nil / 200, 2) * rules.has_blind_nil,
        bool(rules.blind_bid),
        rules.boston_wins,
        rules.first_trick == "low-clubs",
    ]
    return np.array(features, np.float32)


def _measures(rules: RuleSet, standing: Standing, side: Side) -> tuple[float, ...]:
    """Return numbers for how the side stands in the match, such as its points to go and its lead.

    There is one for each row of _KNOTS, in the same order.
    """
    ours = standing.score[side]
    bags = standing.bags[side]
    leaders = max(standing.score)
    # As in a random walk, being ahead counts for less by the square root of the distance left.
    distance = max(rules.target - leaders, LONGEST_DISTANCE)
    shrink = (LONGEST_DISTANCE / distance) ** 0.5
    return (
        rules.target - leaders - distance + LONGEST_DISTANCE + (leaders - ours) * shrink,
        ours - rules.floor if rules.floor else _NEVER,
        (ours - standing.score[other_team(side)]) * shrink,
        rules.bag_limit - bags if bag_share(rules) else _NEVER,
        bags * bag_share(rules) * shrink,
        rules.sets_to_lose - standing.sets[side] if rules.sets_to_lose else _NEVER,
        rules.hand_limit - standing.played if rules.hand_limit else _NEVER,
    )


def standing_features(rules: RuleSet, levels: Levels, standings: Sequence[Standing]) -> Array:
    """Return the inputs for estimating the chance to win the match from each of these scores.

    They are indexed by feature, side and score.
    """
    measures = np.array([[_measures(rules, each, side) for side in TEAMS] for each in standings]).T
    ramps = ((measures[_MEASURE_INDEX] - _FROM) / _WIDTH).clip(0, 1)
    unbid = [[[bids_itself(rules, each) for each in standings]] * 2]
    fixed = _fixed_features(rules, levels)[..., None].repeat(len(standings), 2)
    return np.concatenate([ramps, unbid, fixed], dtype=np.float32)


@lru_cache(maxsize=256)
def _fixed_features(rules: RuleSet, levels: Levels) -> Array:
    """Return the inputs that describe the players and the rules, indexed by feature and side."""
    styles = styles_of(levels)
    shared = [1, min(rules.bag_penalty / 100, 3), *rule_features(rules)]
    return np.array([[*map(styles[side::2].count, Style), *shared] for side in TEAMS]).T


def win_chances(
    net: Network, rules: RuleSet, levels: Levels, standings: Sequence[Standing]
) -> Array:
    """Return North-South's chance to win from each match score, supposing the match goes on."""
    scores = net.to_array(net.match_scores(standing_features(rules, levels, standings)))
    return np.asarray(0.5 + 0.5 * np.tanh(scores.astype(float) / 2))
