"""The rule sets and match standings that self-play meets, and how often."""

from functools import cache

import numpy as np

from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import EndModel, Stakes, near_end
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, match_result
from spades_cli.records.options import rule_set
from spades_cli.records.presets import load_rules

_SHARES = {
    load_rules("standard"): 66,
    load_rules("jokers"): 9,
    load_rules("suicide"): 4,
    load_rules("whiz"): 3,
    load_rules("mirror"): 3,
    rule_set({"bag_limit": 0}): 3,
    rule_set({"nil": 200}): 2,
    rule_set({"nil": 50, "failed_nil_tricks": "ignored", "bag_limit": 5}): 1.5,
    rule_set({"failed_nil_tricks": "help", "spade_leads": "any-time"}): 2,
    rule_set({"set_score": "zero"}): 1.5,
    rule_set({"set_score": "minus-short"}): 1.5,
    rule_set({"nil": 0}): 1,
    rule_set({"top_trumps": ["BJ", "LJ"], "removed": ["2C", "2D"], "minimum_team_bid": 4}): 1.5,
    rule_set({"ten_for_200": True}): 1,
}
RULE_SETS = tuple(_SHARES)
ENDINGS = 0.18  # the share of hands played near the end of a match
# Vaguer than in play, so that a match which is all but decided still teaches.
END_MODEL = EndModel(swing=85, extra_hands=0.5, tie_break=0.1)

_opening = cache(Stakes)


def situations(rng: np.random.Generator, hands: int) -> tuple[Array, list[Stakes]]:
    """For each hand, the index of its rule set (in rising order) and its stakes."""
    shares = np.array(list(_SHARES.values()))
    chosen = np.sort(rng.choice(len(RULE_SETS), hands, p=shares / shares.sum()))
    return chosen, [_stakes(rng, RULE_SETS[index]) for index in chosen]


def _stakes(rng: np.random.Generator, rules: RuleSet) -> Stakes:
    if rng.random() > ENDINGS:
        return _opening(rules, Standing())
    while True:
        ns, ew, ns_bags, ew_bags = rng.random(4).tolist()
        limit = rules.bag_limit or 1
        standing = Standing(
            (int(rules.target * (1 - ns**2 * 0.7)), int(rules.target * (1 - ew**2 * 0.7))),
            (int(ns_bags * limit), int(ew_bags * limit)),
        )
        if near_end(rules, standing) and not match_result(rules, standing):
            return Stakes(rules, standing, END_MODEL)
