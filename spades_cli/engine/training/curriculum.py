"""The curriculum says which rules, match scores and deals are used in training, and how often."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from spades_cli.engine.conversion import card_slots, masks
from spades_cli.engine.simulator import Array
from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, PACK, SUITS
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.game.scoring import Standing, match_result, near_end
from spades_cli.game.seating import Levels
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table
from spades_cli.records.presets import load_rules
from spades_cli.records.rule_options import CHOICES

_PRESET_WEIGHTS = {
    "standard": 50,
    "casual": 1,
    "classic": 2,
    "quick": 2,
    "jokers": 5,
    "mirror": 2,
    "whiz": 2,
    "suicide": 3,
    "exchange": 10,
    "kitchen": 5,
}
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
    "bags_carry_over": (False,),
}
NEAR_END_SHARE = 0.3
"""This share of the hands is played near the end of a match."""
FIRST_HAND_SHARE = 0.15
"""This share of the other hands starts at 0-0."""
FREAK_SHARE = 0.07
"""In this share of the deals, one seat has a hand that shuffling would hardly ever give."""


def random_rules(rng: random.Random) -> RuleSet:
    """Return a random playable rule set, with a few options changed and sometimes the deck."""
    while True:
        changes = {
            key: rng.choice(values) for key, values in _ODD_VALUES.items() if rng.random() < 0.2
        }
        if rng.random() < 0.4:
            jokers = JOKERS[: rng.randrange(3)]
            cards = rng.sample(PACK[rng.choice((0, 13)) :], 13)
            changes["top_trumps"] = (*jokers, *cards[2 : rng.randint(2, 15 - len(jokers))])
            changes["removed"] = tuple(cards[: len(jokers)])
        with suppress(SpadesError):
            return replace(STANDARD, **changes)


@cache
def _rule_sets() -> tuple[list[RuleSet], list[float]]:
    """Return the rule sets that training meets, and their cumulative weights."""
    rng = random.Random(0)
    rule_sets = [
        *map(load_rules, _PRESET_WEIGHTS),
        *(random_rules(rng) for _ in range(ODD_RULE_SETS)),
    ]
    shares = np.array([*_PRESET_WEIGHTS.values(), *[ODD_WEIGHT / ODD_RULE_SETS] * ODD_RULE_SETS])
    return rule_sets, shares.cumsum().tolist()


@cache
def _home_rules() -> list[RuleSet]:
    """Return the rule sets that people often play, and that change the play of the cards most."""
    changes: list[dict[str, Any]] = [{"bag_limit": 0}, {"failed_nil_tricks": "help"}]
    return [load_rules("jokers"), *(replace(STANDARD, **each) for each in changes)]


def random_table(rng: random.Random, levels: Levels, home_rules: float = 0) -> Table:
    """Return a table at the start of a hand, with random rules and a random match score.

    `home_rules` is the chance of using a popular house rule instead: jokers, no bag penalty, or
    counting a failed nil's tricks toward the contract.
    """
    rule_sets, shares = _rule_sets()
    (rules,) = rng.choices(rule_sets, cum_weights=shares)
    late = rng.random() < NEAR_END_SHARE
    if home_rules and rng.random() < home_rules:
        rules = rng.choice(_home_rules())
    standing = Standing()
    if late or rng.random() > FIRST_HAND_SHARE:
        for _ in range(8):  # The tries are limited, as under some rules every hand is near the end.
            standing = random_standing(rng, rules)
            if near_end(rules, standing) == late:
                break
    return Table.dealt(rules, standing, Seat.W, levels)


def random_standing(rng: random.Random, rules: RuleSet) -> Standing:
    """Return random scores and bags for an unfinished match. Most are close, as real ones are."""
    while True:
        ns = rng.uniform(-0.1, 1) * rules.target
        scores = [int(ns), int(ns + rng.gauss(0, rng.choice((70, 130, 300))))]
        rng.shuffle(scores)
        bags = [rng.randrange(rules.bag_limit or 10) for _ in scores]
        sets = [rng.randrange(rules.sets_to_lose or 1) * (rng.random() < 0.4) for _ in scores]
        played = rng.randrange(rules.hand_limit or 1) or int(rules.first_hand_bids_itself)
        standing = Standing((scores[0], scores[1]), (bags[0], bags[1]), (sets[0], sets[1]), played)
        if not match_result(rules, standing):
            return standing


def random_holders(rng: np.random.Generator, rules: RuleSet) -> Array:
    """Deal at random, and return the seat that gets each card, in deck order."""
    pull = rng.gumbel(size=len(rules.deck.cards))
    if rng.random() < FREAK_SHARE:
        suit, place = np.array(list(card_slots(rules.deck, rules.deck.cards).values())).T
        by_suit = rng.normal(size=len(SUITS)) + np.array([0.7, 0, 0, 0])
        pull += rng.uniform(0, 4) * (by_suit[suit] - rng.normal(0.7, 1) * place / 6)
    holders = np.empty(len(pull), np.int8)
    holders[np.argsort(-pull)] = np.r_[
        [0] * PARTNERSHIP.tricks, 1 + rng.permutation(3 * PARTNERSHIP.tricks) % 3
    ]
    return (holders + rng.integers(4)) % 4


def hand_masks(tables: list[Table], holders: Array) -> Array:
    """Return the dealt hands as bit masks, indexed by `Seat`, suit and table.

    `holders` gives the seat that gets each card at each table.
    """
    hands = np.zeros((4, 4, len(tables)), np.int32)
    decks = [each.rules.deck for each in tables]
    for deck in set(decks):
        index = [n for n, each in enumerate(decks) if each is deck]
        hands[..., index] = masks(list(card_slots(deck, deck.cards).values()), holders[index])
    return hands
