"""The objective is what the engine plays for: points at first, and in the end the match itself."""

from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing

MATCH_POINTS = 300
"""Winning the match is worth this many points more than losing it."""
LAST_POINTS, LAST_HANDS = 200, 3
"""A match is near its end within this many points of the target, or hands of a limit on hands."""
LEAD_IN_POINTS, LEAD_IN_HANDS = 150, 2
"""Over this many points, or hands, before that, the chance to win takes the place of points."""


def nearness_to_end(rules: RuleSet, standing: Standing) -> float:
    """Return how far the chance to win has taken the place of points, from 0 to 1.

    It rises smoothly as the match comes close to any of the ways in which it can end.

    >>> [nearness_to_end(RuleSet(), Standing((score, 0))) for score in (0, 150, 225, 300, 480)]
    [0.0, 0.0, 0.5, 1.0, 1.0]
    """
    near_target = max(rules.target - LAST_POINTS, rules.target / 2)
    ramps = [_ramp(max(standing.scores), near_target, min(LEAD_IN_POINTS, near_target / 2))]
    if rules.floor:
        ramps.append(_ramp(-min(standing.scores), -rules.floor / 2, -rules.floor / 4))
    if rules.hand_limit:
        ramps.append(_ramp(standing.played, rules.hand_limit - LAST_HANDS, LEAD_IN_HANDS))
    if rules.sets_to_lose:
        ramps.append(_ramp(max(standing.sets), rules.sets_to_lose - 1, 1))
    return max(ramps)


def near_end(rules: RuleSet, standing: Standing) -> bool:
    """Return whether the match could end within a few hands, so that only winning it counts."""
    return nearness_to_end(rules, standing) == 1


def _ramp(value: float, top: float, width: float) -> float:
    """Return a smoothstep that rises from 0 to 1 over the `width` before the value is `top`."""
    along = min(max(1 - (top - value) / width, 0.0), 1.0)
    return along * along * (3 - 2 * along)
