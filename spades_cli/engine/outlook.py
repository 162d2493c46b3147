"""What becomes of an action, in the game's terms: contracts, nils and bags."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spades_cli.engine.stakes import stakes_of
from spades_cli.game.cards import Card, Suit
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Goal, Promise, bag_share, net_points, score_hand
from spades_cli.game.seats import SEATS, TEAMS, Seat, Team
from spades_cli.game.table import Table

# The layouts allow for stranger play than is usual, so raw odds lie too near to even.
SHARPNESS = 1.25  # the power to which odds are raised


class Outlook(NamedTuple):
    """Averages over the playouts. Points are the mover's team's, less the other's."""

    points: float
    win: float
    """The chance to win the match."""
    figures: dict[Goal, float]
    """The chance that each contract and nil is made, and the bags that each team takes."""
    worth: dict[Goal, float]
    """The points that each of those brings."""
    suit_tricks: dict[Card, float]
    """The chance that each of the mover's cards takes a trick, with a suit's tricks credited from
    its top card down, as a player counts. Empty once the hand is solved exactly."""


class Hinge(NamedTuple):
    """A lie of the cards on which one action gains over another."""

    holder: Seat
    suit: Suit
    card: Card
    """That they hold; or empty, if it is that they are out of the suit."""
    goal: Goal
    ours: float
    theirs: float
    """The goal's figure after each action, when the cards lie so."""


def outlook_of(table: Table, us: Team, endings: Sequence[tuple[list[Promise], float]]) -> Outlook:
    """`table` is as the action leaves the bids, and each ending comes with its chance."""
    rules, before, points, win = table.rules, table.standing, 0.0, 0.0
    figures: defaultdict[Goal, float] = defaultdict(float)
    worth: defaultdict[Goal, float] = defaultdict(float)
    for promises, chance in endings:
        lines, after = score_hand(rules, before, promises)
        points += chance * net_points(rules, before, after, us)
        win += chance * stakes_of(rules, before).chance(promises)
        share = {us: chance, us.other: -chance}
        for team in TEAMS:
            owed = bag_share(rules) * (after.bags[team] - before.bags[team])
            worth[Goal(Rule.BAGS, team)] -= share[team] * owed
        for team, rule, scored, seat in lines:
            if rule in (Rule.BAGS, Rule.BAG_PENALTY):
                goal, figure = Goal(Rule.BAGS, team), scored if rule == Rule.BAGS else 0
            else:
                goal = Goal(Rule.CONTRACT_MADE if seat is None else Rule.NIL_MADE, team, seat)
                figure = rule in (Rule.CONTRACT_MADE, Rule.TEN_FOR_200, Rule.NIL_MADE)
            figures[goal] += chance * figure
            worth[goal] += share[team] * scored
    goals = list(_goals(table, us))
    stated = {g: figures[g] if g.rule == Rule.BAGS else _sharpened(figures[g]) for g in goals}
    ours = win if us == Team.NS else 1 - win
    return Outlook(points, ours, stated, {goal: worth[goal] for goal in goals}, {})


def _goals(table: Table, us: Team) -> Iterator[Goal]:
    """Those that surely exist: a nil that is yet to be bid is not one."""
    yield from (Goal(Rule.CONTRACT_MADE, team) for team in (us, us.other) if table.contract(team))
    yield from (Goal(Rule.NIL_MADE, seat.team, seat) for seat in SEATS if table.nil_alive(seat))
    yield from (Goal(Rule.BAGS, team) for team in (us, us.other))


def _sharpened(chance: float) -> float:
    made, missed = (max(share, 0) ** SHARPNESS for share in (chance, 1 - chance))
    return float(made / (made + missed))
