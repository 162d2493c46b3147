"""This module finds the cards that are certain to win the match or to set the opponents.

Certain means wherever the unseen cards lie, and whatever anyone else plays.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from spades_cli.engine.objective import near_end
from spades_cli.engine.stakes import outcome, stakes_at
from spades_cli.game.actions import Action, Play
from spades_cli.game.knowledge import holders
from spades_cli.game.scoring import helps_contract
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View
from spades_cli.techniques.sure_tricks import may_win, sure_tricks_after


class Secured(NamedTuple):
    """This says whether an action is certain to win the match, and to set the chief rival."""

    match: bool
    set: bool


def secured(view: View, actions: Sequence[Action]) -> dict[Action, Secured]:
    """Return, for each action, whether it is certain to win the match and to set the opponents.

    Only this trick and the player's sure winners are counted, so a subtler certainty is missed. A
    bid or a pass is never certain of either.
    """
    table = view.table
    them = view.rival
    may_hold = holders(view)
    found = dict.fromkeys(actions, Secured(False, False))
    for play in (each for each in actions if isinstance(each, Play)):
        winners = may_win(view, play.card, may_hold)
        sure = sure_tricks_after(view, play.card, tuple(may_hold), on_lead=winners == {view.seat})
        theirs = any(
            s in them.seats and helps_contract(table.rules, table.bids[s]) for s in winners
        )
        sets = table.tricks_left - 1 - sure + theirs < table.need(them)
        wins = near_end(table.rules, table.standing) and all(
            _wins_regardless(table, s, sure) for s in winners
        )
        found[play] = Secured(wins, sets)
    return found


@lru_cache(maxsize=64)
def _wins_regardless(table: Table, winner: Seat, sure: int) -> bool:
    """Return whether the side to play wins the match, whoever takes the tricks still in doubt.

    The seat `winner` takes the present trick, and the player to move is certain of `sure` more.
    """
    seat = table.turn
    form = table.form
    outcomes = []
    for others in combinations_with_replacement(form.seats, table.tricks_left - 1 - sure):
        takers = (winner, *[seat] * sure, *others)
        outcomes.append(outcome(table, [table.taken[s] + takers.count(s) for s in form.seats]))
    has_won = stakes_at(table).after(outcomes).winners()
    return bool(has_won[form.sides.index(table.side_of(seat))].all())
