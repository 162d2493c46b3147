"""Playing a position to the end of the hand, for each candidate move in each layout."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spades_cli.engine.auction import Opening, play_a_card
from spades_cli.engine.bidder import Question
from spades_cli.engine.network import shipped
from spades_cli.engine.policy import Habits
from spades_cli.engine.positions import batch_at, mask_of, spots_at
from spades_cli.engine.simulator import Array, Batch
from spades_cli.engine.tally import tally
from spades_cli.game.actions import Action, Pass, Play
from spades_cli.game.table import View


class Playouts(NamedTuple):
    """Each array ends in the axes [move, layout]."""

    figures: Array  # [row of a tally]
    winners: Array  # [card of the mover's hand] whether it took a trick; empty in the ending


def forked(view: View, moves: Sequence[Action], layouts: Array) -> tuple[Batch, Array]:
    """A table for each move and layout, and the [suit, place] of the card that it is to play."""
    where = spots_at(view.table)
    cards = np.array([where[move.card] for move in moves if isinstance(move, Play)], np.int32)
    tables = batch_at(view, layouts).pick(np.tile(np.arange(len(layouts)), len(moves)))
    return tables, cards.repeat(len(layouts), 0).T


def _opened(view: View, moves: Sequence[Action], tables: Batch) -> Opening:
    """After the move, which comes before the play."""
    every, copies = np.arange(len(tables)), len(tables) // len(moves)
    hands, given = map(tables.by_real_seat, (tables.hands, tables.given))
    question = Question(view.table, view.face_down)
    opening = Opening([question], every * 0, hands, given)
    if view.table.bidding:
        opening.call(every, np.repeat([*map(question.call, moves)], copies))
    else:
        passes = [mask_of(spots_at(view.table), m.cards) for m in moves if isinstance(m, Pass)]
        opening.give(every, view.seat, np.hstack(passes).repeat(copies, 1))
        opening.end_pass(every)
    return opening


def play_out(
    view: View, moves: Sequence[Action], layouts: Array, rng: np.random.Generator | None
) -> Playouts:
    """After the move, each seat plays in its own style, and from its own view.

    Without `rng`, nobody strays.
    """
    (tables, first), where = forked(view, moves, layouts), spots_at(view.table)
    players = Habits(shipped(), rng, np.tile(np.arange(len(layouts)), len(moves)))
    bidden, at = [view.table], np.zeros(len(tables), int)
    if not view.table.playing:
        tables = (opening := _opened(view, moves, tables)).finish(players)
        bidden, at = [each.table for each in opening.questions], opening.at
    # Follow the seat's own cards as the bits shift, to learn which of them take tricks.
    held = np.array([where[card] for card in view.cards], np.int8).reshape(-1, 2)
    suits, places = held.T[..., None].repeat(len(tables), 2)
    winners, on_table = np.zeros((2, *places.shape), bool)
    while not tables.finished:
        own_turn = tables.turn == view.seat  # and not that of a partner who was passed the card
        if len(first):
            suit, place, first = first[0], tables.play_as_people_do(*first), first[:0]
        else:
            _, suit, place = play_a_card(tables, players)
        played = (suits == suit) & (places == place)
        on_table |= played & own_turn
        places = np.where(played, np.int8(-1), places - ((suits == suit) & (places > place)))
        if tables.played % 4 == 0:
            winners |= on_table & (tables.turn == view.seat)
            on_table[:] = False
    rows, index = tally(bidden, at, tables.by_real_seat(tables.taken), view.seat.team)
    both = rows.take(index, 1), winners
    return Playouts(*(each.reshape(len(each), len(moves), len(layouts)) for each in both))
