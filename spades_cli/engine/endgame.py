"""The last tricks, followed down every line.

The other three play each card with the chance that their style gives it, which is never zero. The
mover plays its best on what it will then have seen.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spades_cli.engine.network import shipped
from spades_cli.engine.playouts import Playouts, forked
from spades_cli.engine.policy import card_chances
from spades_cli.engine.simulator import Array, Batch, Playable
from spades_cli.engine.tally import WORTH, tally
from spades_cli.game.actions import Action
from spades_cli.game.table import View

ENDING = 3  # tricks
TOGETHER = 10_000  # tables; more are followed in halves, to save memory
REMOTE = 1e-5  # the chance of a line below which the network is not asked how it goes on
_CARDS_OUT = 4 * ENDING


class Lines(NamedTuple):
    """The ways in which a batch of tables may end."""

    table: Array
    chance: Array
    ending: Array  # a column of `rows`
    rows: Array  # a tally


def solve(view: View, moves: Sequence[Action], layouts: Array, weights: Array) -> Playouts:
    """`weights` add up to 1."""
    tables, first = forked(view, moves, layouts)
    tables.play_as_people_do(*first)
    move = np.arange(len(moves)).repeat(len(layouts))
    table, chance, ending, rows = _lines(view, tables, move, np.tile(weights, len(moves)))
    shares = np.zeros((rows.shape[1], len(tables)))
    np.add.at(shares, (ending, table), chance)
    shape = len(moves), len(layouts)
    return Playouts((rows @ shares).reshape(-1, *shape), np.zeros((0, *shape), bool))


def _lines(view: View, tables: Batch, history: Array, weights: Array) -> Lines:
    """Tables with the same `history` have seen the same cards played."""
    if tables.played >= 48 and tables.played % 4 == 0:
        taken = tables.by_real_seat(tables.taken_after_last_trick())
        rows, ending = tally([view.table], np.zeros(len(tables), int), taken, view.seat.team)
        return Lines(np.arange(len(tables)), np.ones(len(tables)), ending, rows)
    if len(tables) > TOGETHER and history.any():
        return _in_halves(view, tables, history, weights)
    choices = tables.playable()
    by_others = tables.turn != view.seat
    own, before = ~by_others[choices.table], history[choices.table]
    chance = np.where(own, 1, _chances(view, tables, choices, history, weights * by_others))
    children, weights = tables.pick(choices.table), weights[choices.table] * chance
    place = children.play_as_people_do(choices.suit, choices.place)
    _, after = np.unique((4 * before + choices.suit) * _CARDS_OUT + place, return_inverse=True)
    child, onward, ending, rows = _lines(view, children, after, weights)
    worth = np.bincount(after[child], weights[child] * onward * rows[WORTH, ending])
    best = np.zeros(len(tables), int)
    rising = np.argsort(worth[after], kind="stable")
    best[before[rising]] = after[rising]  # the last to be written is the best
    kept = np.flatnonzero((~own | (after == best[before]))[child])
    child = child[kept]
    return Lines(choices.table[child], chance[child] * onward[kept], ending[kept], rows)


def _in_halves(view: View, tables: Batch, history: Array, weights: Array) -> Lines:
    """The mover's choice after one history does not depend on any other."""
    early, halves = history <= history.max() // 2, []
    for index in map(np.flatnonzero, (early, ~early)):
        own = history[index] - history[index].min()
        lines = _lines(view, tables.pick(index), own, weights[index])
        halves.append(lines._replace(table=index[lines.table]))
    first, second = halves
    second = second._replace(ending=second.ending + first.rows.shape[1])
    return Lines(*(np.concatenate(pair, -1) for pair in zip(first, second, strict=True)))


def _chances(view: View, tables: Batch, choices: Playable, history: Array, weights: Array) -> Array:
    """The network is asked once for all the tables that look the same to the mover."""
    hand = 2 ** (_CARDS_OUT * np.arange(4, dtype=np.int64)) @ tables.hands[0]
    seen = (history.astype(np.int64) << 4 * _CARDS_OUT) + hand
    _, first, alike = np.unique(seen, return_index=True, return_inverse=True)
    chances = 1 / np.bincount(choices.table)[choices.table]
    if (likely := np.bincount(alike, weights) > REMOTE).any():
        theirs = (some := tables.pick(first[likely])).playable()
        index = np.flatnonzero(likely[alike][choices.table])
        table = choices.table[index]
        start = theirs.starts()[likely.cumsum()[alike[table]] - 1]
        nth = index - choices.starts()[table]
        chances[index] = card_chances(shipped(), view.table.levels, some, theirs)[start + nth]
    return np.asarray(chances)
