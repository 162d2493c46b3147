"""The win model is a small network that gives the chance to win the match from the score so far."""

from functools import lru_cache

import numpy as np

from spades_cli.engine.network import network_for
from spades_cli.engine.simulator import Array
from spades_cli.engine.standings import Standings
from spades_cli.engine.styles import Style, styles_of
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import bag_share
from spades_cli.game.seating import Levels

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
    (0, 10, 30, 60, 100, 150, 220, 300, 450, 700),  # points behind
)
_MEASURE_INDEX = np.array([n for n, knots in enumerate(_KNOTS) for _ in knots[1:]])
_FROM = np.concatenate([knots[:-1] for knots in _KNOTS], dtype=np.float32)[:, None, None]
_WIDTH = np.concatenate([np.diff(knots) for knots in _KNOTS], dtype=np.float32)[:, None, None]
NEVER = 10_000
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
        rules.first_trick == "club-lead",
        rules.first_trick == "no-spades",
        rules.failed_nil_tricks == "help",
        rules.bid_order == "by-team",
        min(max((rules.bag_points - 1) / 10, -2), 2),
        rules.blind_set_double,
        rules.uneven_bids,
    ]
    return np.array(features, np.float32)


def _measures(standings: Standings) -> Array:
    """Return how each side stands in the match, such as its points to go and its lead.

    The result is indexed by measure, side and standing. There is a measure for each row of _KNOTS.
    """
    rules, hands, score, bags, sets, _ = standings
    second, first = np.sort(score, 0)[-2:]
    # As in a random walk, being ahead counts for less by the square root of the distance left.
    distance = np.maximum(rules.target - first, LONGEST_DISTANCE)
    shrink = (LONGEST_DISTANCE / distance) ** 0.5
    measures = (
        rules.target - first - distance + LONGEST_DISTANCE + (first - score) * shrink,
        score - rules.floor if rules.floor else NEVER,
        (score - second) * (score == first) * shrink,
        rules.bag_limit - bags if bag_share(rules) else NEVER,
        bags * bag_share(rules) * shrink,
        rules.sets_to_lose - sets if rules.sets_to_lose else NEVER,
        rules.hand_limit - hands if rules.hand_limit else NEVER,
        (first - score) * shrink,
    )
    return np.array(np.broadcast_arrays(*measures), np.float32)


def standing_features(standings: Standings, levels: Levels) -> Array:
    """Return the inputs for estimating the chance to win the match from each of these scores.

    They are indexed by feature, side and score.
    """
    rules, hands, score, *_ = standings
    ramps = ((_measures(standings)[_MEASURE_INDEX] - _FROM) / _WIDTH).clip(0, 1)
    unbid = np.full((1, *score.shape), rules.first_hand_bids_itself and not hands)
    fixed = _fixed_features(rules, levels)[..., None].repeat(score.shape[1], 2)
    return np.concatenate([ramps, unbid, fixed], dtype=np.float32)


@lru_cache(maxsize=256)
def _fixed_features(rules: RuleSet, levels: Levels) -> Array:
    """Return the inputs that describe the players and the rules, indexed by feature and side."""
    styles = styles_of(rules.form, levels)
    sides = len(rules.form.sides)
    shared = [1, min(rules.bag_penalty / 100, 3), *rule_features(rules)]
    return np.array([[*map(styles[n::sides].count, Style), *shared] for n in range(sides)]).T


def win_chances(standings: Standings, levels: Levels) -> Array:
    """Return the chance to win, indexed by side and standing, supposing the match goes on."""
    features = standing_features(standings, levels)
    scores = network_for(standings.rules.form).match_scores(features).astype(float)
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))
