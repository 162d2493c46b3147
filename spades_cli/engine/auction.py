"""Many hands at once, from the deal to the first card. The rules core says whose turn it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from spades_cli.engine.bidder import BLIND, CALLS, LOOK, Asked, Question, asked
from spades_cli.engine.positions import unplayed
from spades_cli.engine.simulator import Array, Batch, Playable, listed, turned
from spades_cli.engine.stakes import Margins, margins_at
from spades_cli.game.bidding import refuse_blind_nil
from spades_cli.game.table import Table


class Players(Protocol):
    """Those who choose, at the tables of the given index."""

    def call(self, index: Array, tables: Batch, asked: Asked) -> Array: ...

    def card(self, index: Array, tables: Batch, choices: Playable) -> Array:
        """For each table, the index of the card to play or pass."""


def question_at(table: Table) -> Question:
    """For a seat that has yet to look at its cards."""
    return Question(
        table, table.offering or (table.bidding and not refuse_blind_nil(table, table.turn))
    )


def _answered(question: Question, call: int) -> Question:
    table = question.table
    if call != LOOK:
        return question_at(table.after_bid(call % BLIND, blind=call >= BLIND))
    return question_at(table.after_declining()) if table.offering else Question(table, False)


@dataclass
class Opening:
    questions: Sequence[Question]
    at: Array  # which of them each table has reached
    hands: Array  # [real seat, suit]
    given: Array  # [real seat, suit]
    margins: Callable[[Table], Margins] = margins_at

    def finish(self, players: Players) -> Batch:
        while len(index := self._where(lambda table: table.bidding)):
            questions, at = self._among(index)
            tables = self._seated(index)
            self.call(index, players.call(index, tables, asked(questions, at, tables)))
        while len(index := self._where(lambda table: table.passing)):
            self._pass(index, players)
        tables = self._seated(np.arange(len(self.at)))
        tables.open_play()
        return tables

    def call(self, index: Array, calls: Array) -> None:
        self._move_on(index, calls, _answered)

    def give(self, index: Array, seat: Array | int, cards: Array) -> None:
        """`cards` is [suit, table] masks."""
        self.hands[seat, :, index] &= ~cards.T
        self.hands[seat ^ 2, :, index] |= cards.T
        self.given[seat, :, index] |= cards.T

    def end_pass(self, index: Array) -> None:
        self._move_on(index, 0, lambda question, _: question_at(question.table.after_pass()))

    def _pass(self, index: Array, players: Players) -> None:
        """A card at a time."""
        questions, at = self._among(index)
        sizes = np.array([table.pass_size(table.turn.team) for table, _ in questions], np.int8)[at]
        for left in range(sizes.max(), 0, -1):
            some = index[sizes >= left]
            tables = replace(self._seated(some), to_give=np.full(len(some), left, np.int8))
            choices = listed(tables.hands[0])
            _, suit, place = choices.pick(players.card(some, tables, choices))
            self.give(some, tables.turn, (np.arange(4)[:, None] == suit) * (np.int32(1) << place))
        self.end_pass(index)

    def _where(self, wanted: Callable[[Table], bool]) -> Array:
        return np.flatnonzero(np.array([wanted(table) for table, _ in self.questions])[self.at])

    def _among(self, index: Array) -> tuple[list[Question], Array]:
        used, at = np.unique(self.at[index], return_inverse=True)
        return [self.questions[n] for n in used], at

    def _seated(self, index: Array) -> Batch:
        questions, at = self._among(index)
        tables = unplayed([table for table, _ in questions], at, self.margins)
        hands, given = (turned(m.take(index, -1), tables.turn) for m in (self.hands, self.given))
        return replace(tables, hands=hands, given=given)

    def _move_on(
        self, index: Array, calls: Array | int, after: Callable[[Question, int], Question]
    ) -> None:
        answers = np.full(len(self.at), CALLS)  # which leaves a table as it is
        answers[index] = calls
        pairs, self.at = np.unique(self.at * (CALLS + 1) + answers, return_inverse=True)
        self.questions = [
            self.questions[n] if call == CALLS else after(self.questions[n], call)
            for n, call in (divmod(pair, CALLS + 1) for pair in pairs.tolist())
        ]


def play_a_card(tables: Batch, players: Players) -> Playable:
    """At every table."""
    choices = tables.playable()
    table, suit, place = choices.pick(players.card(np.arange(len(tables)), tables, choices))
    return Playable(table, suit, tables.play_as_people_do(suit, place))
