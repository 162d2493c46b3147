"""A playout (or rollout) tries a move, then simulates the rest of the hand to see how it scores.

Each playout uses one layout, which is a guess at who holds the unseen cards.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from spades_cli.engine.bid_inputs import CallTurn
from spades_cli.engine.bidding_simulator import Auction, play_a_card
from spades_cli.engine.card_reading import Guesses
from spades_cli.engine.conversion import batch_at, card_slots_at, mask_of
from spades_cli.engine.network import network_for
from spades_cli.engine.outlook import Playout
from spades_cli.engine.policy import StyledPlayers
from spades_cli.engine.simulator import Array, TableBatch
from spades_cli.engine.styles import styles_of
from spades_cli.engine.tally import points_rows, tally
from spades_cli.game.actions import Action, Pass, Play
from spades_cli.game.cards import SUITS
from spades_cli.game.table import View

_PLAY_SHAPE = 4, 4, 32
"""A card played is kept as one number, made of its seat number, its suit and its place."""


class Playouts(NamedTuple):
    """These are the results of simulating the hand after each move, in each guessed deal."""

    figures: Array
    """These are statistics such as the points scored, indexed by statistic, move and guessed deal.

    `tally.py` lists the statistics.
    """
    plays: Array
    """These are the cards played, indexed by turn, move and guessed deal. `as_cards` reads them.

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
    hands, given = map(tables.by_seat_number, (tables.hands, tables.given))
    call_turn = CallTurn(view.table, view.face_down)
    auction = Auction([call_turn], np.zeros_like(every), hands, given)
    if view.table.bidding:
        auction.call(every, np.repeat([*map(call_turn.call, moves)], copies))
    else:
        passes = [mask_of(card_slots_at(view.table), m.cards) for m in moves if isinstance(m, Pass)]
        auction.give(every, np.hstack(passes).repeat(copies, 1))
    return auction


def play_out(
    view: View,
    moves: Sequence[Action],
    guesses: Guesses,
    rng: np.random.Generator | None,
    in_full: bool = False,
) -> Playouts:
    """Try each move in each guess at the unseen cards, finish the hands, and return the results.

    After the move, each seat plays as its kind of player would, seeing only its own cards. `rng`
    adds variety to the seats of people. Without it, they always play as the `medium` level would.
    With `in_full`, they move by the full networks, and not by the quick imitations of those.
    """
    form = view.table.form
    layouts = guesses.layouts
    tables, first = fork_tables(view, moves, layouts)
    styles, shares = (
        np.array(by_seat)[:, None].repeat(len(layouts), 1)
        for by_seat in (styles_of(form, view.table.levels), guesses.network_shares)
    )
    layout_at = np.tile(np.arange(len(layouts)), len(moves))
    players = StyledPlayers(network_for(form), styles, shares, layout_at, rng, in_full)
    after_bidding = [view.table]
    at = np.zeros(len(tables), int)
    if not view.table.playing:
        auction = _auction_after(view, moves, tables)
        tables = auction.finish(players)
        after_bidding = [each.table for each in auction.call_turns]
        at = auction.at
    plays = []
    while tables.tricks_left:
        seat = tables.turn
        if len(first):
            suit = first[0]
            place = tables.play_as_people_do(*first)
            first = first[:0]
        else:
            _, suit, place = play_a_card(tables, players)
        plays.append(np.ravel_multi_index((seat, suit, place), _PLAY_SHAPE))
    rows, index = tally(view, after_bidding, at, tables.by_seat_number(tables.taken))
    both = rows.take(index, 1), np.array(plays, np.int16)
    return Playouts(*(each.reshape(len(each), len(moves), len(layouts)) for each in both))


def as_cards(
    view: View, layouts: Array, shares: Array, playouts: Playouts, move: int
) -> list[Playout]:
    """Return the simulated hands that followed one of the moves, as the game's cards and tricks."""
    table = view.table
    form = table.form
    seats, unseen = form.clockwise_from(view.seat), view.unseen
    goal_rows = points_rows(form)
    unplayed = [table.rules.deck.of_suit(card_slots_at(table), suit) for suit in SUITS]
    play_of = {
        card: [Play(seat, card) for seat in form.seats] for suit in unplayed for card in suit
    }
    turns = np.stack(np.unravel_index(playouts.plays[:, move].T, _PLAY_SHAPE), -1).tolist()
    worths = playouts.figures[list(goal_rows.values()), move].T.tolist()
    winning = cache(table.winning)
    found = []
    for share, layout, cards, worth in zip(
        shares.tolist(), layouts.tolist(), turns, worths, strict=True
    ):
        out = [list(cards) for cards in unplayed]
        plays = [*table.trick, *(play_of[out[suit].pop(at)][seat] for seat, suit, at in cards)]
        tricks = [tuple(plays[n : n + len(seats)]) for n in range(0, len(plays), len(seats))]
        holders = {card: seats[holder] for card, holder in zip(unseen, layout, strict=True)}
        by_goal = dict(zip(goal_rows, worth, strict=True))
        found.append(Playout(share, holders, tricks, list(map(winning, tricks)), by_goal))
    return found
