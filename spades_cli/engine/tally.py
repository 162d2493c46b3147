"""This module turns finished hands into an array of statistics, so that they can be averaged.

The array is called a tally. It has a column for each distinct outcome of a hand, and a row for each
statistic, such as the points scored or whether a contract was made.
"""

from collections.abc import Sequence

import numpy as np

from spades_cli.engine.outlook import Outlook
from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import outcome, side_sign, stakes_at
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, bag_share, near_end, score_hand
from spades_cli.game.seats import SEATS, TEAMS, Side, other_team
from spades_cli.game.table import Table

GOALS = (
    *(Goal(Rule.CONTRACT_MADE, side) for side in TEAMS),
    *(Goal(Rule.NIL_MADE, PARTNERSHIP.side_of(seat), seat) for seat in SEATS),
    *(Goal(Rule.BAGS, side) for side in TEAMS),
)
WORTH, POINTS, WIN, NOT_WON, WORTH_UNSET = range(5)
"""These are row indexes into the array of statistics that `tally` makes for simulated hands.

Each row is from the point of view of "us", the side that is choosing a move.

- WORTH is how good the hand's outcome is for us, which is what the engine maximises.
- POINTS is our score for the hand less the opponents' score.
- WIN is our chance of winning the match after the hand.
- NOT_WON is 0 if we win the match with this hand, and 1 otherwise.
- WORTH_UNSET is WORTH if the opponents make their bid ("are not set"), and 0 otherwise.
"""
FIGURE_ROW = {goal: 5 + n for n, goal in enumerate(GOALS)}
"""This gives the row that holds the outcome of a contract, a nil or a side's bags.

The row for a contract or nil holds 1 if it was made, and 0 if not. The row for a side's bags holds
the number of bags taken.
"""
POINTS_ROW = {goal: 5 + len(GOALS) + n for n, goal in enumerate(GOALS)}
"""This gives the row that holds the points from a contract, a nil or a side's bags.

The points are counted for the side that is choosing, so the opponents' gains are negative.
"""
_MADE = Rule.CONTRACT_MADE, Rule.TEN_FOR_200, Rule.NIL_MADE


def tally(tables: Sequence[Table], at: Array, taken: Array, us: Side) -> tuple[Array, Array]:
    """Score many finished hands, and return an array of statistics and each hand's column in it.

    The array has a row for each statistic, such as the points for the side `us`. Hands with the
    same bids and tricks share a column.

    `at` says which of `tables` holds each hand's bids. `taken` holds the tricks won, indexed by
    `Seat` and hand.
    """
    codes = at * 16**4 + 16 ** np.arange(4) @ taken.astype(np.int64)
    _, first, index = np.unique(codes, return_index=True, return_inverse=True)
    outcomes = [outcome(tables[at[n]], taken[:, n].tolist()) for n in first]
    stakes = stakes_at(tables[0])
    rows = np.zeros((5 + 2 * len(GOALS), len(outcomes)))
    worth, points, chance = stakes.evaluate(outcomes)
    rows[WORTH] = worth * side_sign(us)
    rows[POINTS] = points * side_sign(us)
    rows[WIN] = chance if us == Side.NS else 1 - chance
    for column, bid_results in zip(rows.T, outcomes, strict=True):
        column[NOT_WON] = stakes.winner(bid_results) != us
        lines, after = score_hand(stakes.rules, stakes.standing, bid_results)
        for side in TEAMS:
            owed = bag_share(stakes.rules) * (after.bags[side] - stakes.standing.bags[side])
            column[POINTS_ROW[Goal(Rule.BAGS, side)]] -= (1 if side == us else -1) * owed
        for side, rule, scored, seat, bags in lines:
            if rule in (Rule.BAGS, Rule.BAG_PENALTY):
                goal = Goal(Rule.BAGS, side)
                figure = bags
            else:
                goal = Goal(Rule.CONTRACT_MADE if seat is None else Rule.NIL_MADE, side, seat)
                figure = rule in _MADE
            column[FIGURE_ROW[goal]] += figure
            column[POINTS_ROW[goal]] += (1 if side == us else -1) * scored
    rows[WORTH_UNSET] = rows[WORTH] * rows[FIGURE_ROW[Goal(Rule.CONTRACT_MADE, other_team(us))]]
    return rows, index


def outlook_of(table: Table, us: Side, means: Array) -> Outlook:
    """Convert a move's average statistics from a plain array to an `Outlook`, with named fields.

    `table` has the bids as they stand after the move. A nil that has yet to be bid is left out.
    """
    goals = [
        *(Goal(Rule.CONTRACT_MADE, side) for side in (us, other_team(us)) if table.contract(side)),
        *(
            Goal(Rule.NIL_MADE, PARTNERSHIP.side_of(seat), seat)
            for seat in SEATS
            if table.nil_alive(seat)
        ),
        *(Goal(Rule.BAGS, side) for side in (us, other_team(us))),
    ]
    row = means.round(12).tolist()
    win = row[WIN] if near_end(table.rules, table.standing) else None
    figures, worth = (
        {goal: row[rows[goal]] for goal in goals} for rows in (FIGURE_ROW, POINTS_ROW)
    )
    return Outlook(row[POINTS], win, figures, worth)
