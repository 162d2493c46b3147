"""Margins say how much each contract, nil and bag matters to each side in one hand.

They are how the card networks are told the score and the scoring rules. They are found by scoring
some trial outcomes, which differ a little from *par*, at which everyone takes just what they bid.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import Stakes, stakes_at
from spades_cli.engine.standings import Standings, side_result
from spades_cli.game.form import Form
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, is_nil
from spades_cli.game.table import Table

PER_SIDE, FIRST_BAG = 7, 3
"""A side's margins are what hangs on its making its contract, on its missing by one trick and not
two, on its making its nil, and on each of its first four bags."""
_CHANGES = (-1, -2, 1, 2, 3, 4)
"""In the trials for a side's contract and bags, it takes this many tricks more than at par."""
_PAR, _TWO_BAGS, _FAILED_NIL, _DISASTER = 0, 4, 7, 8
"""These are places in the list of a side's trial results."""


class Margins(NamedTuple):
    """These are the margins of one hand. Each array has a row for each side, as it sees them."""

    scaled: Array
    """These are the margins in `unit`s, the side's own first, then the others' clockwise."""
    unit: Array
    """This is the number of points that a 1 in `scaled` stands for, so it grows with the stakes."""
    par: Array
    """This is the hand's worth if everyone takes just what they bid."""


@cache
def no_margins(form: Form) -> Margins:
    """Return the margins that stand for a hand whose bidding is not over."""
    sides = len(form.sides)
    return Margins(np.zeros((sides, sides * PER_SIDE), np.float32), np.ones(sides), np.zeros(sides))


def margins_at(table: Table) -> Margins:
    return margins_of([table])[0]


def margins_of(tables: Sequence[Table]) -> list[Margins]:
    """Return the margins at tables that differ only in their bids."""
    return margins_under(stakes_at(tables[0]), tables)


def margins_under(stakes: Stakes, tables: Sequence[Table]) -> list[Margins]:
    """Return the margins at tables that have these stakes. Each is worked out only once."""
    known = _known_margins(stakes)
    new = {(t.bids, t.blind): t for t in tables if (t.bids, t.blind) not in known}
    if new:
        known.update(zip(new, _work_out(stakes, list(new.values())), strict=True))
    return [known[table.bids, table.blind] for table in tables]


@lru_cache(maxsize=256)
def _known_margins(stakes: Stakes) -> dict[object, Margins]:
    return {}


def _work_out(stakes: Stakes, tables: list[Table]) -> list[Margins]:
    """Return the margins at each table, by scoring all their trial outcomes at once."""
    sides = len(stakes.standing.sides)
    by_side = np.array([_results_by_side(stakes, table) for table in tables])
    trials = by_side[:, np.arange(sides), _trials(sides)].reshape(-1, sides, by_side.shape[-1])
    worth = stakes.worth(Standings.after(stakes.rules, stakes.standing, trials))
    worth = worth.reshape(sides, len(tables), -1).swapaxes(0, 1)
    par = worth[..., 0]
    # These are indexed by table, the side that gains, the side whose trial it is, and the trial.
    gains = (worth[..., 1:] - par[..., None]).reshape(len(tables), sides, sides, -1)
    own = np.arange(sides)[:, None]
    gains = gains[:, own, (own + own.T) % sides] * np.where(own, -1, 1)
    one_short, two_short, nil, disaster = (
        gains[..., n - 1] for n in (1, 2, _FAILED_NIL, _DISASTER)
    )
    big = np.stack([-one_short, one_short - two_short, -nil], -1)
    bags = np.diff(gains[..., 2:6], prepend=0)
    sizes = [np.abs(big).max(-1), 2 * np.abs(bags).sum(-1), np.abs(disaster) / 4]
    unit = np.max(sizes, (0, 3)).clip(0.1) / 1.5
    scale = unit[..., None, None]
    # Bags are small but matter, so they are magnified.
    scaled = np.concatenate([big / scale, np.tanh(bags * 3 / scale) * 2], -1, dtype=np.float32)
    return list(map(Margins, scaled.reshape(len(tables), sides, -1), unit, par))


@cache
def _trials(sides: int) -> Array:
    """Return which of its trial results each side has in each trial, indexed by trial and side.

    Par comes first, and then each side's results in turn, with the others at par. But in a side's
    disaster the others take bags, which shows how much is at stake where no one mishap matters.
    """
    trials = [
        [own if each == side else _TWO_BAGS if own == _DISASTER else _PAR for each in range(sides)]
        for side in range(sides)
        for own in range(1, _DISASTER + 1)
    ]
    return np.array([[_PAR] * sides, *trials])


def _results_by_side(stakes: Stakes, table: Table) -> list[Array]:
    before = stakes.standing
    return [
        _trial_results(
            stakes.rules,
            tuple([(table.bids[seat], seat in table.blind) for seat in side.seats]),
            before.bags[side],
            before.sets[side],
        )
        for side in before.sides
    ]


@lru_cache(maxsize=1 << 14)
def _trial_results(
    rules: RuleSet, bids: tuple[tuple[int | None, bool], ...], bags: int, sets: int
) -> Array:
    """Return one side's `SideResult`s, given each player's bid and whether it was blind.

    They are for par, for each of _CHANGES, for a failed nil, and for a disaster, in which the side
    is set and its nil fails too.
    """
    par = [BidResult(bid, bid or 0, blind) for bid, blind in bids]
    par.sort(key=lambda each: each.tricks)

    def result(more: int, fails: bool) -> tuple[int, ...]:
        own = list(par)
        if not is_nil(rules, own[-1].bid):
            own[-1] = own[-1]._replace(tricks=own[-1].tricks + more)
        if fails and is_nil(rules, own[0].bid):
            own[0] = own[0]._replace(tricks=1)
        return side_result(rules, tuple(own), bags, sets)

    changed = [result(more, fails=False) for more in (0, *_CHANGES)]
    return np.array([*changed, result(0, fails=True), result(-2, fails=True)])
