"""Finished hands as columns of figures, which can be averaged."""

from collections.abc import Sequence

import numpy as np

from spades_cli.engine.outlook import Outlook
from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import ending, side, stakes_at
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, bag_share, near_end, score_hand
from spades_cli.game.seats import SEATS, TEAMS, Team
from spades_cli.game.table import Table

GOALS = (
    *(Goal(Rule.CONTRACT_MADE, team) for team in TEAMS),
    *(Goal(Rule.NIL_MADE, seat.team, seat) for seat in SEATS),
    *(Goal(Rule.BAGS, team) for team in TEAMS),
)
WORTH, POINTS, WIN, NOT_WON, WORTH_UNSET = range(5)
"""Rows, for the mover's team. The last is WORTH where the other team is not set, and else zero."""
FIGURE = {goal: 5 + n for n, goal in enumerate(GOALS)}
BRINGS = {goal: 5 + len(GOALS) + n for n, goal in enumerate(GOALS)}
_MADE = Rule.CONTRACT_MADE, Rule.TEN_FOR_200, Rule.NIL_MADE


def tally(tables: Sequence[Table], at: Array, taken: Array, us: Team) -> tuple[Array, Array]:
    """[row, ending] for the distinct endings, and which of them each hand had.

    `at` gives each hand its table, with all the bids; `taken` is by real seat.
    """
    codes = at * 16**4 + 16 ** np.arange(4) @ taken.astype(np.int64)
    _, first, index = np.unique(codes, return_index=True, return_inverse=True)
    endings = [ending(tables[at[n]], taken[:, n].tolist()) for n in first]
    stakes, rows = stakes_at(tables[0]), np.zeros((5 + 2 * len(GOALS), len(endings)))
    worth, points, chance = stakes.judged(endings)
    rows[WORTH], rows[POINTS] = worth * side(us), points * side(us)
    rows[WIN] = chance if us == Team.NS else 1 - chance
    for column, bid_results in zip(rows.T, endings, strict=True):
        column[NOT_WON] = stakes.winner(bid_results) != us
        lines, after = score_hand(stakes.rules, stakes.standing, bid_results)
        for team in TEAMS:
            owed = bag_share(stakes.rules) * (after.bags[team] - stakes.standing.bags[team])
            column[BRINGS[Goal(Rule.BAGS, team)]] -= side(team - us) * owed
        for team, rule, scored, seat in lines:
            if rule in (Rule.BAGS, Rule.BAG_PENALTY):
                goal, figure = Goal(Rule.BAGS, team), scored if rule == Rule.BAGS else 0
            else:
                goal = Goal(Rule.CONTRACT_MADE if seat is None else Rule.NIL_MADE, team, seat)
                figure = rule in _MADE
            column[FIGURE[goal]] += figure
            column[BRINGS[goal]] += side(team - us) * scored
    rows[WORTH_UNSET] = rows[WORTH] * rows[FIGURE[Goal(Rule.CONTRACT_MADE, us.other)]]
    return rows, index


def outlook_of(table: Table, us: Team, means: Array) -> Outlook:
    """`table` is as the action leaves the bids. A nil that is yet to be bid is not a goal."""
    goals = [
        *(Goal(Rule.CONTRACT_MADE, team) for team in (us, us.other) if table.contract(team)),
        *(Goal(Rule.NIL_MADE, seat.team, seat) for seat in SEATS if table.nil_alive(seat)),
        *(Goal(Rule.BAGS, team) for team in (us, us.other)),
    ]
    row = means.round(12).tolist()
    win = row[WIN] if near_end(table.rules, table.standing) else None
    figures, worth = ({goal: row[rows[goal]] for goal in goals} for rows in (FIGURE, BRINGS))
    return Outlook(row[POINTS], win, figures, worth, {})
