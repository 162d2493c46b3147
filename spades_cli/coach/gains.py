"""This module finds what one move gains over another: a contract, a set, a nil, or bags.

An extra trick affects several sides' contracts and bags. So all the contracts are taken together as
one kind of gain, and so are all the bags. Each nil is a kind by itself.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from spades_cli.engine import Outlook, Playout, near_end
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal
from spades_cli.game.seats import Seat
from spades_cli.game.table import View

BEYOND_CHANCE, BEYOND_THE_OTHERS = 3, 1.5
"""A gain is beyond doubt if it is this many standard errors above zero, and above any other."""
Kind = tuple[Rule, Seat | None]


def _kind(goal: Goal) -> Kind:
    return goal.rule, goal.seat


def decisive_goal(better: Outlook, worse: Outlook, view: View) -> Goal | None:
    """Return the goal on which one move gains most, within the kind of gain that is largest.

    Return None if there is no gain, or if it comes of taking bags for the point that each scores.
    """
    gains = {g: better.worth[g] - worse.worth[g] for g in better.worth if g in worse.worth}

    def with_its_kind(goal: Goal) -> float:
        return sum(gains[each] for each in gains if _kind(each) == _kind(goal))

    best = max(gains, key=lambda goal: (with_its_kind(goal), gains[goal]))
    if with_its_kind(best) <= 0:
        return None
    table = view.table
    if best.rule != Rule.BAGS or not table.bags_cost:
        return best

    def is_served(goal: Goal) -> bool:
        fewer = worse.figures[goal] - better.figures[goal]
        return fewer > 0 if goal.side == view.side else fewer < 0

    # Near the end a bag matters only if it brings the penalty, so the side nearer to it is meant.
    served = [goal for goal in gains if goal.rule == Rule.BAGS and is_served(goal)]
    if served and near_end(table.rules, table.standing):
        return max(served, key=lambda goal: table.standing.bags[goal.side] + worse.figures[goal])
    return best if best in served else None


def is_beyond_doubt(goal: Goal, better: Sequence[Playout], worse: Sequence[Playout]) -> bool:
    """Return whether another sample of deals would also find that this kind of gain is largest."""
    gains = defaultdict[Kind, list[float]](lambda: [0.0] * len(better))
    for place, (good, bad) in enumerate(zip(better, worse, strict=True)):
        for each in good.worth:
            gains[_kind(each)][place] += good.worth[each] - bad.worth[each]

    def exceeds_zero(gaps: list[float], standard_errors: float) -> bool:
        weighted = [(each.weight, gap) for each, gap in zip(better, gaps, strict=True)]
        mean = sum(weight * gap for weight, gap in weighted)
        return mean > standard_errors * sqrt(sum((w * (gap - mean)) ** 2 for w, gap in weighted))

    own = gains.pop(_kind(goal))
    leads = ([a - b for a, b in zip(own, other, strict=True)] for other in gains.values())
    return exceeds_zero(own, BEYOND_CHANCE) and all(
        exceeds_zero(lead, BEYOND_THE_OTHERS) for lead in leads
    )
