"""The last tricks are searched exactly, by expectimax over every way the unseen cards may lie.

Each of the other seats may play any legal card, with a probability that depends on the kind
of player. The searching seat plays its best card, knowing only what it will have seen by then.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spades_cli.engine.card_reading import Guesses
from spades_cli.engine.network import network_for
from spades_cli.engine.playouts import Playouts, fork_tables
from spades_cli.engine.policy import card_chances
from spades_cli.engine.simulator import Array, CardChoices, TableBatch
from spades_cli.engine.styles import Habits, styles_of, usual_habits
from spades_cli.engine.tally import WORTH, tally
from spades_cli.game.actions import Action
from spades_cli.game.table import View

ENDGAME_TRICKS = 3
"""The search is exact when this many tricks or fewer are left."""
MAX_TABLES = 10_000
"""More simulated positions than this are searched in two halves, to save memory."""
NEGLIGIBLE_CHANCE = 1e-5
"""After a sequence of plays this unlikely, all cards count as equally likely, to save time."""
_CARDS_OUT = 4 * ENDGAME_TRICKS


class _Search(NamedTuple):
    """This says whose move is being searched, and what the habits of each seat number are."""

    view: View
    habits: Habits


class Continuations(NamedTuple):
    """This lists every way in which some simulated hands may end, with the chance of each.

    `table` (which hand it is), `chance` and `outcome` have one entry for each ending.
    """

    table: Array
    chance: Array
    outcome: Array
    """For each way that a hand may end, this is the index of its result in `rows`' last axis."""
    rows: Array
    """This holds statistics, such as the points scored, with a column for each distinct result."""


def solve(view: View, moves: Sequence[Action], guesses: Guesses) -> Playouts:
    """Return the exact expected result of each move, for each way that the unseen cards may lie."""
    layouts, weights, network_shares = guesses
    habits = usual_habits(view.table.form, view.table.levels)._replace(network_share=network_shares)
    search = _Search(view, habits)
    tables, first = fork_tables(view, moves, layouts)
    tables.play_as_people_do(*first)
    weights = weights / weights.sum()
    move = np.arange(len(moves)).repeat(len(layouts))
    table, chance, outcome, rows = _expectimax(search, tables, move, np.tile(weights, len(moves)))
    shares = np.zeros((rows.shape[1], len(tables)))
    np.add.at(shares, (outcome, table), chance)
    shape = len(moves), len(layouts)
    return Playouts((rows @ shares).reshape(-1, *shape), np.zeros((0, *shape), bool))


def _expectimax(
    search: _Search, tables: TableBatch, history: Array, weights: Array
) -> Continuations:
    """Return every way in which the simulated hands may end, if the searching seat plays its best.

    Hands with the same number in `history` have had the same cards played. The seat cannot tell
    them apart, so it must play the same card in all of them.
    """
    view = search.view
    if tables.on_last_trick or not tables.tricks_left:
        taken = tables.by_seat_number(tables.taken_after_last_trick())
        rows, outcome = tally(view, [view.table], np.zeros(len(tables), int), taken)
        return Continuations(np.arange(len(tables)), np.ones(len(tables)), outcome, rows)
    if len(tables) > MAX_TABLES and history.any():
        return _expectimax_in_halves(search, tables, history, weights)
    choices = tables.playable()
    by_others = tables.turn != tables.form.seats.index(view.seat)
    own = ~by_others[choices.table]
    before = history[choices.table]
    chance = _choice_chances(search, tables, choices, history, weights * by_others)
    chance[own] = 1
    is_last_choice = tables.tricks_left == 2 and tables.position == tables.seats - 1
    children = (tables.without_clues() if is_last_choice else tables).pick(choices.table)
    weights = weights[choices.table] * chance
    place = children.play_as_people_do(choices.suit, choices.place)
    after = _renumbered((4 * before + choices.suit) * _CARDS_OUT + place)
    child, onward, outcome, rows = _expectimax(search, children, after, weights)
    worth = np.bincount(after[child], weights[child] * onward * rows[WORTH, outcome])
    best = np.zeros(len(tables), int)
    rising = np.flatnonzero(own)[np.argsort(worth[after[own]], kind="stable")]
    best[before[rising]] = after[rising]  # The last to be written is the best.
    kept = np.flatnonzero((~own | (after == best[before]))[child])
    child = child[kept]
    return Continuations(choices.table[child], chance[child] * onward[kept], outcome[kept], rows)


def _renumbered(codes: Array) -> Array:
    """Return each code's rank among the distinct codes. This is quicker than sorting them."""
    is_used = np.zeros(codes.max() + 1, bool)
    is_used[codes] = True
    return np.asarray(np.flatnonzero(is_used).searchsorted(codes))


def _expectimax_in_halves(
    search: _Search, tables: TableBatch, history: Array, weights: Array
) -> Continuations:
    """Search the simulated hands in two halves to save memory, and return the joined results.

    Hands in which the same cards have been played stay in the same half. That is enough, because
    the best card after one sequence of plays does not depend on any other sequence.
    """
    early = history <= history.max() // 2
    halves = []
    for index in map(np.flatnonzero, (early, ~early)):
        own = history[index] - history[index].min()
        lines = _expectimax(search, tables.pick(index), own, weights[index])
        halves.append(lines._replace(table=index[lines.table]))
    first, second = halves
    second = second._replace(outcome=second.outcome + first.rows.shape[1])
    return Continuations(*(np.concatenate(pair, -1) for pair in zip(first, second, strict=True)))


def _choice_chances(
    search: _Search, tables: TableBatch, choices: CardChoices, history: Array, weights: Array
) -> Array:
    """Return, for each playable card in each simulated hand, the chance that it is played next.

    The network is asked once for all the hands that look the same to the player to move. Where
    those hands are very unlikely to arise, it is not asked, and every card gets the same chance.
    """
    hand = 2 ** (_CARDS_OUT * np.arange(4, dtype=np.int64)) @ tables.hands[0]
    seen = (history.astype(np.int64) << 4 * _CARDS_OUT) + hand
    _, first, alike = np.unique(seen, return_index=True, return_inverse=True)
    chances = 1 / np.bincount(choices.table)[choices.table]
    if (likely := np.bincount(alike, weights) > NEGLIGIBLE_CHANCE).any():
        theirs = (some := tables.pick(first[likely])).playable()
        index = np.flatnonzero(likely[alike][choices.table])
        table = choices.table[index]
        start = theirs.starts()[likely.cumsum()[alike[table]] - 1]
        nth = index - choices.starts()[table]
        form = tables.form
        style = np.array(styles_of(form, search.view.table.levels))[some.turn]
        habits = Habits(*(each[some.turn] for each in search.habits))
        chances[index] = card_chances(network_for(form), some, theirs, style, habits)[start + nth]
    return np.asarray(chances)
