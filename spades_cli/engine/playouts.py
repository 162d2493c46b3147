"""A playout (or rollout) tries a move, then simulates the rest of the hand to see how it scores.

Each playout uses one layout, which is a guess at who holds the unseen cards.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spades_cli.engine.auction import Auction, play_a_card
from spades_cli.engine.bid_inputs import CallTurn
from spades_cli.engine.conversion import batch_at, card_slots_at, mask_of
from spades_cli.engine.network import shipped_network
from spades_cli.engine.policy import StyledPlayers
from spades_cli.engine.simulator import Array, TableBatch
from spades_cli.engine.tally import tally
from spades_cli.game.actions import Action, Pass, Play
from spades_cli.game.table import View


class Playouts(NamedTuple):
    """These are the results of simulating the hand after each move, in each guessed deal."""

    figures: Array
    """These are statistics such as the points scored, indexed by statistic, move and guessed deal.

    `tally.py` lists the statistics.
    """
    winners: Array
    """This says which of the player's cards took a trick, indexed by card, move and guessed deal.

    It is empty when the last tricks were solved exactly.
    """


def fork_tables(view: View, moves: Sequence[Action], layouts: Array) -> tuple[TableBatch, Array]:
    """Return a copy of the position for each move and guessed deal, and the card to play in each.

    The cards come as two rows: their suits, and their ranks from the top among the suit's unplayed
    cards. The rows are empty if the moves are bids or passes.
    """
    where = card_slots_at(view.table)
    cards = np.array([where[move.card] for move in moves if isinstance(move, Play)], np.int32)
    tables = batch_at(view, layouts).pick(np.tile(np.arange(len(layouts)), len(moves)))
    return tables, cards.repeat(len(layouts), 0).T


def _auction_after(view: View, moves: Sequence[Action], tables: TableBatch) -> Auction:
    """Make each simulated table's bid or pass, and return an `Auction` that goes on from there."""
    every = np.arange(len(tables))
    copies = len(tables) // len(moves)
    hands, given = map(tables.by_real_seat, (tables.hands, tables.given))
    call_turn = CallTurn(view.table, view.face_down)
    auction = Auction([call_turn], np.zeros_like(every), hands, given)
    if view.table.bidding:
        auction.call(every, np.repeat([*map(call_turn.call, moves)], copies))
    else:
        passes = [mask_of(card_slots_at(view.table), m.cards) for m in moves if isinstance(m, Pass)]
        auction.give(every, view.seat, np.hstack(passes).repeat(copies, 1))
        auction.end_pass(every)
    return auction


def play_out(
    view: View, moves: Sequence[Action], layouts: Array, rng: np.random.Generator | None
) -> Playouts:
    """Try each move in each guess at the unseen cards, finish the hands, and return the results.

    After the move, each seat plays as its kind of player would, seeing only its own cards. `rng`
    adds variety to the seats of people. Without it, they always play as the `medium` level would.
    """
    tables, first = fork_tables(view, moves, layouts)
    where = card_slots_at(view.table)
    players = StyledPlayers(shipped_network(), rng, np.tile(np.arange(len(layouts)), len(moves)))
    after_bidding = [view.table]
    at = np.zeros(len(tables), int)
    if not view.table.playing:
        auction = _auction_after(view, moves, tables)
        tables = auction.finish(players)
        after_bidding = [each.table for each in auction.call_turns]
        at = auction.at
    # Follow the seat's own cards as the bits shift, to learn which of them take tricks.
    held = np.array([where[card] for card in view.cards], np.int8).reshape(-1, 2)
    suits, places = held.T[..., None].repeat(len(tables), 2)
    winners, on_table = np.zeros((2, *places.shape), bool)
    while not tables.finished:
        own_turn = tables.turn == view.seat  # A card that was passed to partner does not count.
        if len(first):
            suit = first[0]
            place = tables.play_as_people_do(*first)
            first = first[:0]
        else:
            _, suit, place = play_a_card(tables, players)
        played = (suits == suit) & (places == place)
        on_table |= played & own_turn
        places = np.where(played, np.int8(-1), places - ((suits == suit) & (places > place)))
        if tables.played % 4 == 0:
            winners |= on_table & (tables.turn == view.seat)
            on_table[:] = False
    rows, index = tally(after_bidding, at, tables.by_real_seat(tables.taken), view.seat.team)
    both = rows.take(index, 1), winners
    return Playouts(*(each.reshape(len(each), len(moves), len(layouts)) for each in both))
