"""The curriculum says which rules, match scores and deals are used in training, and how often."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from spades_cli.engine.conversion import card_slots, masks
from spades_cli.engine.objective import near_end
from spades_cli.engine.simulator import Array
from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, PACK, SUITS
from spades_cli.game.form import indexed_by_side
from spades_cli.game.ruleset import NEED_PARTNERS, RuleSet
from spades_cli.game.scoring import Standing, match_result
from spades_cli.game.seating import Levels
from spades_cli.game.table import Table
from spades_cli.records.presets import load_rules
from spades_cli.records.rule_options import CHOICES

USUAL_PRESET = {"partnership": "standard", "solo": "solo", "three": "three"}
"""This gives the preset by which each form of the game is usually played, by the form's name."""
_PRESET_WEIGHTS = {
    "partnership": {
        "standard": 42,
        "casual": 1,
        "classic": 1,
        "quick": 2,
        "jokers": 7,
        "mirror": 2,
        "whiz": 2,
        "suicide": 3,
        "exchange": 5,
        "kitchen": 5,
    },
    "solo": {"solo": 70},
    "three": {"three": 70},
}
_HOME_RULES: list[dict[str, Any]] = [
    {"bag_limit": 0},
    {"failed_nil_tricks": "help"},
    {"first_trick": "low-clubs"},
    {"ten_for_200": True},
]
"""These popular changes to the usual preset alter the play most. Each has HOME_WEIGHT."""
HOME_WEIGHT = 5
ODD_RULE_SETS = 150
"""Training uses this many randomly made rule sets, besides the named ones such as `standard`."""
ODD_WEIGHT = 18
"""When training draws the rules for a hand, the random rule sets together have this weight.

The named rule sets have theirs in _PRESET_WEIGHTS.
"""
_ODD_VALUES: dict[str, tuple[Any, ...]] = {
    **CHOICES,
    "target": (200, 300, 750, 1000),
    "floor": (False, -100, -500),
    "nil": (0, 50, 200),
    "blind_nil": (0, 100, 400),
    "blind_nil_behind": (0, 200),
    "bag_limit": (0, 0, 3, 5, 20),
    "bag_penalty": (30, 50, 200),
    "minimum_team_bid": (4, 4, 6),
    "nil_pass": (1, 2, 3, 4),
    "blind_nil_pass": (1, 2, 3, 4),
    "blind_bid": (4, 6, 7, 9),
    "sets_to_lose": (1, 2, 3),
    "hand_limit": (1, 4, 8),
    **dict.fromkeys(("ten_for_200", "first_hand_bids_itself", "boston_wins"), (True,)),
    **dict.fromkeys(("blind_set_double", "uneven_bids"), (True,)),
    "bags_carry_over": (False,),
    "bag_points": (0, 0, -1, -10, 2),
}
NEAR_END_SHARE = 0.3
"""This share of the hands is played near the end of a match."""
FIRST_HAND_SHARE = 0.4
"""This share of the other hands starts at 0-0."""
FREAK_SHARE = 0.07
"""In this share of the deals, one seat has a hand that shuffling would hardly ever give."""


def random_rules(rng: random.Random, usual: RuleSet) -> RuleSet:
    """Return a playable variant of these rules, with a few options changed and maybe the deck."""
    while True:
        changes = {
            key: rng.choice(values)
            for key, values in _ODD_VALUES.items()
            if rng.random() < 0.2 and (usual.partners or key not in NEED_PARTNERS)
        }
        if rng.random() < 0.4:
            jokers = JOKERS[: rng.randrange(3)]
            cards = rng.sample(PACK[rng.choice((0, 13)) :], 14)
            spare = (len(PACK) + len(jokers)) % usual.players
            changes["top_trumps"] = (*jokers, *cards[2 : rng.randint(2, 15 - len(jokers))])
            changes["removed"] = tuple(cards[:spare])
        with suppress(SpadesError):
            return replace(usual, **changes)


@cache
def _weighted_rule_sets(form_name: str) -> dict[RuleSet, float]:
    """Return the rule sets that training meets in this form of the game, with their weights."""
    rng = random.Random(0)
    usual = load_rules(USUAL_PRESET[form_name])
    odd = (random_rules(rng, usual) for _ in range(ODD_RULE_SETS))
    return {
        **dict.fromkeys(odd, ODD_WEIGHT / ODD_RULE_SETS),
        **{replace(usual, **changes): HOME_WEIGHT for changes in _HOME_RULES},
        **{load_rules(name): weight for name, weight in _PRESET_WEIGHTS[form_name].items()},
    }


def random_rule_sets(rng: random.Random, form_name: str, count: int) -> list[RuleSet]:
    """Return rule sets for one round of training, all of which deal the same number of cards."""
    weights = _weighted_rule_sets(form_name)
    (first,) = rng.choices(list(weights), list(weights.values()))
    alike = {rules: weight for rules, weight in weights.items() if rules.form is first.form}
    return rng.choices(list(alike), list(alike.values()), k=count)


def random_table(rng: random.Random, rules: RuleSet, levels: Levels) -> Table:
    """Return a table at the start of a hand, with a random match score."""
    late = rng.random() < NEAR_END_SHARE
    standing = Standing.opening(rules)
    if late or rng.random() > FIRST_HAND_SHARE:
        for _ in range(8):  # The tries are limited, as under some rules every hand is near the end.
            standing = random_standing(rng, rules)
            if near_end(rules, standing) == late:
                break
    return Table.dealt(rules, standing, rules.form.seats[-1], levels)


def random_standing(rng: random.Random, rules: RuleSet) -> Standing:
    """Return random scores and bags for an unfinished match. Most are close, as real ones are."""
    sides = rules.form.sides
    while True:
        middle = rng.uniform(-0.1, 1) * rules.target
        spread = rng.choice((50, 90, 200))
        score = {side: int(rng.gauss(middle, spread)) for side in sides}
        bags = {side: rng.randrange(rules.bag_limit or 10) for side in sides}
        sets = {s: rng.randrange(rules.sets_to_lose or 1) * (rng.random() < 0.4) for s in sides}
        played = rng.randrange(rules.hand_limit or 1) or int(rules.first_hand_bids_itself)
        standing = Standing(
            indexed_by_side(score), indexed_by_side(bags), indexed_by_side(sets), played, sides
        )
        if not match_result(rules, standing):
            return standing


def random_holders(rng: np.random.Generator, rules: RuleSet, count: int) -> Array:
    """Deal `count` times, and return the seat number that gets each card, by deal and card."""
    form = rules.form
    seats = len(form.seats)
    suit, place = np.array(list(card_slots(rules.deck, rules.deck.cards).values())).T
    # In a freak deal, one seat is drawn to some suits, and to high cards or low ones.
    by_suit = rng.normal([0.7, 0, 0, 0], size=(count, len(SUITS)))
    taste = by_suit[:, suit] - rng.normal(0.7, 1, (count, 1)) * place / 6
    strength = rng.uniform(0, 4, (count, 1)) * (rng.random((count, 1)) < FREAK_SHARE)
    order = np.argsort(-strength * taste - rng.gumbel(size=taste.shape))
    dealt = np.tile(np.arange(seats).repeat(form.tricks), (count, 1))
    dealt[:, form.tricks :] = rng.permuted(dealt[:, form.tricks :], axis=1)
    holders = np.take_along_axis(dealt, np.argsort(order), 1)
    return np.asarray((holders + rng.integers(seats, size=(count, 1))) % seats)


def hand_masks(rules: RuleSet, holders: Array) -> Array:
    """Return the dealt hands as bit masks, indexed by seat number, suit and deal."""
    slots = card_slots(rules.deck, rules.deck.cards)
    return masks(list(slots.values()), holders, len(rules.form.seats))
