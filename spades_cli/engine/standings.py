"""This module holds many standings of one match as arrays, so that they can be judged at once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spades_cli.engine.simulator import Array
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, Standing, bag_share, played, score_side, sets_after

Outcome = Sequence[BidResult]
"""An outcome is a finished hand: the bid and the tricks of each seat, indexed by `Seat`."""


class SideResult(NamedTuple):
    """This is what one side scored in a hand, and the bags and sets that it has afterwards."""

    points: int
    bags: int
    sets: int
    tricks: int


@lru_cache(maxsize=1 << 16)
def side_result(rules: RuleSet, own: tuple[BidResult, ...], bags: int, sets: int) -> SideResult:
    """Return the result of a side with these bids and tricks, and these earlier bags and sets."""
    lines, bags = score_side(rules, rules.form.sides[0], own, bags)
    points = sum(line.points for line in lines)
    return SideResult(points, bags, sets_after(rules, sets, lines), sum(r.tricks for r in own))


class Standings(NamedTuple):
    """These are standings after the same number of hands. Arrays are indexed by side and standing.

    Like the simulator, this is the engine's fast copy of a rule: that of who wins the match.
    """

    rules: RuleSet
    played: int
    score: Array
    bags: Array
    sets: Array
    tricks: Array
    """These were taken in the hand just played."""

    @classmethod
    def of(cls, rules: RuleSet, standing: Standing) -> "Standings":
        """Return this one standing as arrays."""
        score, bags, sets = np.array([[[n[s]] for s in standing.sides] for n in standing[:3]])
        return cls(rules, standing.played, score, bags, sets, np.zeros_like(score))

    @classmethod
    def after(cls, rules: RuleSet, before: Standing, results: Array) -> "Standings":
        """Return the standings after hands whose `SideResult`s are indexed by hand, side, field."""
        points, bags, sets, tricks = results.T
        score = cls.of(rules, before).score + points
        return cls(rules, played(rules, before), score, bags, sets, tricks)

    @classmethod
    def after_outcomes(
        cls, rules: RuleSet, before: Standing, outcomes: Sequence[Outcome]
    ) -> "Standings":
        """Return the standing after each of these outcomes."""
        sides = [(side.seats, before.bags[side], before.sets[side]) for side in before.sides]
        results = [
            side_result(rules, tuple([each[seat] for seat in seats]), bags, sets)
            for each in outcomes
            for seats, bags, sets in sides
        ]
        return cls.after(rules, before, np.array(results).reshape(len(outcomes), len(sides), -1))

    def winners(self) -> Array:
        """Return whether each side has won the match, as `match_result` would say."""
        rules = self.rules
        still_in = (self.sets < rules.sets_to_lose) | (not rules.sets_to_lose)
        is_over = ~still_in.any(0) | (self.score.max(0) >= rules.target)
        is_over |= (self.score.min(0) <= rules.floor) & bool(rules.floor)
        is_over |= 0 < rules.hand_limit <= self.played
        leads = self.score == self.score.max(0)
        has_won = np.where(still_in.sum(0) == 1, still_in, leads & is_over & (leads.sum(0) == 1))
        boston = (self.tricks == rules.form.tricks) & rules.boston_wins
        return np.where(boston.any(0), boston, has_won)

    def net_points(self, before: "Standings") -> Array:
        """Return each side's net points since `before`, with bags charged as they are taken."""
        own = self.score - before.score - bag_share(self.rules) * (self.bags - before.bags)
        return np.asarray(own - (own.sum(0) - own) / (len(own) - 1))
