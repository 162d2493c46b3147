"""Passing cards, at a batch of tables."""

from collections.abc import Sequence

import numpy as np

from spades_cli.engine.positions import spots_at
from spades_cli.engine.simulator import Batch
from spades_cli.game.actions import Pass
from spades_cli.game.cards import Cards
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Table, View
from spades_cli.techniques.nil import cards_to_pass

ALTERNATIVES = 5


def likely_passes(view: View) -> list[Pass]:
    """The book's, and those that differ from it by one card of the next most fitting."""
    table, deck, seat = view.table, view.table.rules.deck, view.seat
    size, on_nil = table.pass_size(seat.team), table.on_nil(seat)
    passes = [usual := cards_to_pass(deck, view.cards, size, on_nil)]
    rest = tuple(card for card in view.cards if card not in usual)
    least_needed = set(usual).difference(cards_to_pass(deck, view.cards, size - 1, on_nil))
    for card in cards_to_pass(deck, rest, ALTERNATIVES, on_nil):
        passes.append(deck.sorted({card, *usual} - least_needed))
    return [Pass(seat, cards) for cards in passes]


def hand_over(tables: Batch, table: Table, giver: int, passes: Sequence[Cards]) -> None:
    """One pass for each table, from a seat counted from the mover to its partner."""
    where, given = spots_at(table), np.zeros_like(tables.hands[0])
    for index, cards in enumerate(passes):
        for suit, place in map(where.__getitem__, cards):
            given[suit, index] |= 1 << place
    tables.hands[giver] &= ~given
    tables.hands[giver ^ 2] |= given


def exchange(tables: Batch, table: Table) -> None:
    """The passes that are due after the mover's turn at `table`, each by the book."""
    rules, where = table.rules, spots_at(table)
    if not (rules.nil_pass or rules.blind_nil_pass):
        return
    tables.turn_to(0)  # so that seats are real ones
    bidden = (
        [table] * len(tables) if table.passing else [_bid(table, b) for b in tables.bids.T.tolist()]
    )
    for turn in range(table.passing, 4):
        for seat in SEATS:
            passes = []
            for each, held in zip(bidden, tables.hands[seat].T.tolist(), strict=True):
                size = each.pass_size(seat.team) if each.waiting[turn : turn + 1] == (seat,) else 0
                cards = tuple(c for c, (s, p) in where.items() if held[s] >> p & 1) if size else ()
                passes.append(cards_to_pass(rules.deck, cards, size, each.on_nil(seat)))
            hand_over(tables, table, seat, passes)


def _bid(table: Table, bids: list[int]) -> Table:
    while table.bidding:
        table = table.after_bid(bids[table.turn])
    return table
