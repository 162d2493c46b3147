"""This module simulates the bidding and the passing of cards, for many hands at once.

Each hand is at a table of its own. The rules in the `game` package say whose turn it is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from spades_cli.engine.bid_inputs import BLIND, CALLS, LOOK, CallBatch, CallTurn, call_batch
from spades_cli.engine.conversion import MarginsOf, batch_before_play
from spades_cli.engine.features import count
from spades_cli.engine.margins import margins_of
from spades_cli.engine.simulator import Array, CardChoices, TableBatch, list_cards, rotate_seats
from spades_cli.game.bidding import refuse_blind_nil
from spades_cli.game.table import Table


class BatchPlayers(Protocol):
    """This is the interface of an object that chooses the moves in many simulated hands at once.

    Each hand is at a table of its own. In each method, `tables` holds just the tables that need a
    move, and `index` gives their positions among all the tables.
    """

    def call(self, index: Array, tables: TableBatch, asked: CallBatch) -> Array:
        """Return a number for each table's choice: a bid, a blind bid, or a look at the cards."""

    def card(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        """Return, for each table, the index among `choices` of the card to play or pass."""


def call_turn_at(table: Table) -> CallTurn:
    """Return the next bidder's turn, with its cards face down if it may still bid blind."""
    face_down = table.offering or (table.bidding and not refuse_blind_nil(table, table.turn))
    return CallTurn(table, face_down)


def _after_call(call_turn: CallTurn, call: int) -> CallTurn:
    """Return the turn that comes after a seat bids, bids blind, or declines to bid blind."""
    table = call_turn.table
    if call != LOOK:
        return call_turn_at(table.after_bid(call % BLIND, blind=call >= BLIND))
    return call_turn_at(table.after_declining()) if table.offering else CallTurn(table, False)


@dataclass
class Auction:
    """An auction carries many simulated hands through the bidding and the passing of cards.

    It changes its arrays in place. Hands with the same bidding so far share one `CallTurn`, which
    holds the bids and whose turn it is. So the rules are consulted once for each distinct position
    and not once for each hand.
    """

    call_turns: Sequence[CallTurn]
    at: Array
    """For each table, this is the index in `call_turns` of the point its bidding has reached."""
    hands: Array
    """These are the cards held, as bit masks indexed by seat number, suit and table."""
    given: Array
    """These are the cards that each seat has passed, as bit masks like those of `hands`."""
    margins: MarginsOf = margins_of

    def finish(self, players: BatchPlayers) -> TableBatch:
        """Let the players finish bidding and passing, and return the tables ready for play."""
        while len(index := self._tables_where(lambda table: table.bidding)):
            call_turns, at = self._distinct_turns(index)
            tables = self._as_batch(index)
            self.call(index, players.call(index, tables, call_batch(call_turns, at, tables)))
        while len(index := self._tables_where(lambda table: table.passing)):
            tables = self._as_batch(index)
            tables.to_give = self._left_to_give(index)
            choices = list_cards(tables.hands[0])
            self.give(index, choices.pick(players.card(index, tables, choices)).as_masks())
        tables = self._as_batch(np.arange(len(self.at)))
        tables.open_play()
        return tables

    def copy(self, index: Array) -> Array:
        """Add a copy of each of these tables after all the others, and return where they are."""
        first = len(self.at)
        self.at, self.hands, self.given = (
            np.concatenate([each, each.take(index, -1)], -1)
            for each in (self.at, self.hands, self.given)
        )
        return np.arange(first, len(self.at))

    def call(self, index: Array, calls: Array) -> None:
        """Make one bid, or other bidding choice, at each of the tables in `index`."""
        self._advance(index, calls, _after_call)

    def give(self, index: Array, cards: Array) -> None:
        """Pass cards from the mover to its partner, given as a bit mask for each suit and table.

        Where that completes the pass, the turn moves on.
        """
        seat = self._movers(index)
        self.hands[seat, :, index] &= ~cards.T
        self.hands[seat ^ 2, :, index] |= cards.T
        self.given[seat, :, index] |= cards.T
        done = index[self._left_to_give(index) == 0]
        self._advance(done, 0, lambda call_turn, _: call_turn_at(call_turn.table.after_pass()))

    def _movers(self, index: Array) -> Array:
        """Return the seat number of the player to move at these tables, all of four seats."""
        return np.array([table.turn for table, _ in self.call_turns])[self.at[index]]

    def _left_to_give(self, index: Array) -> Array:
        """Return how many more cards the player to move must pass at each of these tables."""
        call_turns, at = self._distinct_turns(index)
        sizes = np.array([table.pass_size(table.side_of(table.turn)) for table, _ in call_turns])
        given = count(self.given[self._movers(index), :, index]).sum(1)
        return np.asarray(sizes[at] - given, np.int8)

    def _tables_where(self, wanted: Callable[[Table], bool]) -> Array:
        """Return the indices of the tables whose position satisfies `wanted`."""
        return np.flatnonzero(np.array([wanted(table) for table, _ in self.call_turns])[self.at])

    def _distinct_turns(self, index: Array) -> tuple[list[CallTurn], Array]:
        """Return the distinct bidding positions at these tables, and which one each table is in."""
        used, at = np.unique(self.at[index], return_inverse=True)
        return [self.call_turns[n] for n in used], at

    def _as_batch(self, index: Array) -> TableBatch:
        """Return these tables as a `TableBatch`, in which seat 0 is always the player to move."""
        call_turns, at = self._distinct_turns(index)
        tables = batch_before_play([table for table, _ in call_turns], at, self.margins)
        hands, given = (
            rotate_seats(m.take(index, -1), tables.turn) for m in (self.hands, self.given)
        )
        return replace(tables, hands=hands, given=given)

    def _advance(
        self, index: Array, calls: Array | int, after: Callable[[CallTurn, int], CallTurn]
    ) -> None:
        """Move each of these tables on to its next turn, which the function `after` works out.

        Tables that made the same bid in the same position share one call of `after`.
        """
        answers = np.full(len(self.at), CALLS)  # This is no call, so it leaves a table as it is.
        answers[index] = calls
        pairs, self.at = np.unique(self.at * (CALLS + 1) + answers, return_inverse=True)
        self.call_turns = [
            self.call_turns[n] if call == CALLS else after(self.call_turns[n], call)
            for n, call in (divmod(pair, CALLS + 1) for pair in pairs.tolist())
        ]


def play_a_card(tables: TableBatch, players: BatchPlayers) -> CardChoices:
    """Let the players play one card at every table, and return the cards that were played."""
    choices = tables.playable()
    table, suit, place = choices.pick(players.card(np.arange(len(tables)), tables, choices))
    return CardChoices(table, suit, tables.play_as_people_do(suit, place))
