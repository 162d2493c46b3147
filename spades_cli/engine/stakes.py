"""The stakes say what each outcome of a hand is worth, given the rules, players and score."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from spades_cli.engine.objective import MATCH_POINTS, nearness_to_end
from spades_cli.engine.simulator import Array
from spades_cli.engine.standings import Outcome, Standings
from spades_cli.engine.win_model import win_chances
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, Standing, match_result
from spades_cli.game.seating import Levels
from spades_cli.game.seats import SEATS, Side
from spades_cli.game.table import Table

TIE_BREAK = 0.002
"""Near the end of a match the engine plays for the win, and gives points only this weight.

That is enough to keep its play sensible in a match that is already decided.
"""


def win_chance(table: Table, standing: Standing, side: Side) -> float:
    """Return the side's chance to win the match from this score, given the players and rules."""
    if result := match_result(table.rules, standing):
        return float(result[0] == side)
    chances = win_chances(Standings.of(table.rules, standing), table.levels)
    return float(chances[standing.sides.index(side), 0])


def outcome(table: Table, taken: Sequence[int]) -> Outcome:
    """Return each seat's bid paired with its tricks, given those tricks by seat number."""
    tricks = table.form.by_seat(taken, 0)
    return [BidResult(table.bids[seat], tricks[seat], seat in table.blind) for seat in SEATS]


def distinct_outcomes(
    tables: Sequence[Table], at: Array, taken: Array
) -> tuple[list[Table], list[Outcome], Array]:
    """Return the distinct outcomes of many hands, with their tables, and which each hand had.

    `at` says which of `tables` holds each hand's bids, and `taken` has its tricks by seat number.
    """
    codes = np.ravel_multi_index((at, *taken), (len(tables), *[taken.max() + 1] * len(taken)))
    _, first, index = np.unique(codes, return_index=True, return_inverse=True)
    own = [tables[n] for n in at[first].tolist()]
    return own, list(map(outcome, own, taken[:, first].T.tolist())), index


class Stakes:
    """This says how good each outcome of a hand is for each side, at one score in one match.

    The measure is called *worth*, and the strong players and the coach all try to raise it. Early
    in a match it is the side's net points. Near the end it is the change in the side's chance to
    win the match, scaled to look like points. In between it is a blend of the two.
    """

    def __init__(
        self, rules: RuleSet, standing: Standing, levels: Levels, tie_break: float = TIE_BREAK
    ) -> None:
        self.rules = rules
        self.standing = standing
        self.levels = levels
        self.nearness = nearness_to_end(rules, standing)
        self.weight_of_points = 1 - self.nearness * (1 - tie_break)
        self.before = Standings.of(rules, standing)

    @cached_property
    def chances_before(self) -> Array:
        """These are the sides' chances to win the match before the hand, as a column."""
        return win_chances(self.before, self.levels)

    def after(self, outcomes: Sequence[Outcome]) -> Standings:
        return Standings.after_outcomes(self.rules, self.standing, outcomes)

    def worth(self, after: Standings) -> Array:
        """Return what it is worth to reach each of these standings, by side and standing."""
        has_won = after.winners()
        change = np.zeros(has_won.shape)
        if self.nearness:
            change = self.nearness * (win_chances(after, self.levels) - self.chances_before)
        if has_won.any():
            change = np.where(has_won.any(0), has_won - self.chances_before, change)
        return MATCH_POINTS * change + self.weight_of_points * after.net_points(self.before)


_cached_stakes = lru_cache(maxsize=16)(Stakes)


def stakes_at(table: Table) -> Stakes:
    return _cached_stakes(table.rules, table.standing, table.levels)
