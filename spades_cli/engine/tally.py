"""This module turns finished hands into an array of statistics, so that they can be averaged.

The array is called a tally. It has a column for each distinct outcome of a hand, and a row for each
statistic, such as the points scored or whether a contract was made.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import distinct_outcomes, stakes_at
from spades_cli.game.form import Form
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, Goal, bag_share, score_side
from spades_cli.game.seats import Side
from spades_cli.game.table import Table, View

WORTH, POINTS, NOT_WON, WORTH_UNSET, _FIRST_GOAL = range(5)
"""These are the first rows of a tally. Each is seen by "us", the side that is choosing a move.

- WORTH is how good the hand's outcome is for us, which is what the engine maximises.
- POINTS is our net points for the hand.
- NOT_WON is 0 if we win the match with this hand, and 1 otherwise.
- WORTH_UNSET is WORTH if our chief rival makes their bid ("is not set"), and 0 otherwise.
"""
_MADE = Rule.CONTRACT_MADE, Rule.TEN_FOR_200, Rule.NIL_MADE


@cache
def figure_rows(form: Form) -> dict[Goal, int]:
    """Return the row that holds the outcome of each contract, nil and side's bags.

    The row for a contract or nil holds 1 if it was made, and 0 if not. The row for a side's bags
    holds the number of bags taken.
    """
    goals = (
        *(Goal(Rule.CONTRACT_MADE, side) for side in form.sides),
        *(Goal(Rule.NIL_MADE, form.side_of(seat), seat) for seat in form.seats),
        *(Goal(Rule.BAGS, side) for side in form.sides),
    )
    return {goal: _FIRST_GOAL + n for n, goal in enumerate(goals)}


@cache
def points_rows(form: Form) -> dict[Goal, int]:
    """Return the row that holds our net points from each contract, nil and side's bags."""
    rows = figure_rows(form)
    return {goal: row + len(rows) for goal, row in rows.items()}


def tally(view: View, tables: Sequence[Table], at: Array, taken: Array) -> tuple[Array, Array]:
    """Score many finished hands, and return the viewer's tally and each hand's column in it.

    `at` says which of `tables` holds each hand's bids. `taken` holds the tricks won, indexed by
    seat number and hand.
    """
    table = view.table
    form = table.form
    _, outcomes, index = distinct_outcomes(tables, at, taken)
    rows = np.zeros((_FIRST_GOAL + 2 * len(figure_rows(form)), len(outcomes)))
    for side in form.sides:
        bags = table.standing.bags[side]
        results = (tuple([each[seat] for seat in side.seats]) for each in outcomes)
        own = np.array([_goal_rows(table.rules, side, each, bags) for each in results]).T
        if side != view.side:
            own[list(points_rows(form).values())] /= 1 - len(form.sides)
        rows += own
    stakes = stakes_at(table)
    after = stakes.after(outcomes)
    us = form.sides.index(view.side)
    rows[WORTH] = stakes.worth(after)[us]
    rows[POINTS] = after.net_points(stakes.before)[us]
    rows[NOT_WON] = ~after.winners()[us]
    rows[WORTH_UNSET] = rows[WORTH] * rows[figure_rows(form)[Goal(Rule.CONTRACT_MADE, view.rival)]]
    return rows, index


@lru_cache(maxsize=4096)
def _goal_rows(rules: RuleSet, side: Side, own: tuple[BidResult, ...], bags: int) -> Array:
    """Return a column of a tally with just this side's goals, and the points that it scores."""
    figure_row, points_row = figure_rows(rules.form), points_rows(rules.form)
    column = np.zeros(_FIRST_GOAL + 2 * len(figure_row))
    lines, bags_after = score_side(rules, side, own, bags)
    column[points_row[Goal(Rule.BAGS, side)]] = -bag_share(rules) * (bags_after - bags)
    for line in lines:
        if line.rule in (Rule.BAGS, Rule.BAG_PENALTY):
            goal = Goal(Rule.BAGS, side)
            figure = line.bags
        else:
            goal = Goal(Rule.CONTRACT_MADE if line.seat is None else Rule.NIL_MADE, side, line.seat)
            figure = line.rule in _MADE
        column[figure_row[goal]] += figure
        column[points_row[goal]] += line.points
    return column


def open_goals(table: Table, us: Side) -> list[Goal]:
    """Return the goals that are worth a mention at this table, with ours first in each kind.

    A nil that has yet to be bid, or has failed, is left out.
    """
    form = table.form
    sides = us, *table.standing.rivals(us)
    return [
        *(Goal(Rule.CONTRACT_MADE, side) for side in sides if table.contract(side)),
        *(Goal(Rule.NIL_MADE, form.side_of(s), s) for s in form.seats if table.nil_alive(s)),
        *(Goal(Rule.BAGS, side) for side in sides),
    ]
