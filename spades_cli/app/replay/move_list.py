"""This module builds the list of moves that is shown beside the table during a replay.

The current trick has a row for each card. Other tricks and hands are folded to one row each.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, cast

from spades_cli.app.replay.source import Source
from spades_cli.coach.findings import Grade
from spades_cli.explain.advice_text import MARKS
from spades_cli.explain.commentary import visible_move
from spades_cli.explain.names import move_with_verb, name
from spades_cli.game.actions import Claim, Play
from spades_cli.game.cards import show
from spades_cli.game.match import Step
from spades_cli.present.panels import Role, Row, prose

_ROLE_OF_MARK = {mark: cast(Role, grade.value) for grade, mark in MARKS.items() if mark}


class Stop(NamedTuple):
    """This is a point that a replay can step to: a deal, move, claim or resignation."""

    step: Step
    place: int
    """This is the index of this deal or move in `Record.steps`, the list of all in the match."""
    number: int
    """This is the number of moves made so far in the match."""

    @property
    def hand(self) -> int:
        return self.step.after.number

    @property
    def trick(self) -> int:
        """This is the number of the move's trick, from 1, or 0 before the first lead."""
        table = self.step.before.table
        return len(table.tricks) + 1 if table.playing else 0


def _row(label: str, words: str, current: bool = False) -> Row:
    pieces = re.split(r"(\?[?!]?)", label)
    spans = [span for each in pieces for span in prose(each, role=_ROLE_OF_MARK.get(each))]
    return Row([spans], words, current)


class MoveList(NamedTuple):
    """This builds the list of hands, tricks and moves that is shown beside a replay.

    Choosing a row jumps the replay to that point in the match.
    """

    source: Source
    current: Stop
    grade: Callable[[Step], Grade]
    forks: Mapping[int, list[int]]

    def rows(self, stops: Sequence[Stop]) -> Iterator[Row]:
        for hand, in_hand in groupby(stops, lambda stop: stop.hand):
            deal, *moves = in_hand
            is_open = hand == self.current.hand
            marks = "" if is_open else " ".join(filter(None, map(self._mark, moves)))
            yield _row(f"Hand {hand} {marks}", f"hand {hand}", deal is self.current)
            yield from self._lines([deal] if is_open else [deal, *moves])
            for _, in_trick in groupby(moves if is_open else (), lambda stop: stop.trick):
                yield from self._trick(list(in_trick))

    def _trick(self, stops: list[Stop]) -> Iterator[Row]:
        trick = stops[0].trick
        title = f"Trick {trick}" if trick else "Bids"
        if trick == self.current.trick:
            yield _row(title, str(stops[0].number))
            for stop in stops:
                yield self._move(stop)
                yield from self._lines([stop])
            return
        brief = " ".join(filter(None, map(self._brief, stops)))
        landing = next(filter(self._mark, stops), stops[-1])
        yield _row(f"{title:<8} {brief}", str(landing.number))
        yield from self._lines(stops)

    def _mark(self, stop: Stop) -> str:
        return MARKS[self.grade(stop.step)]

    def _brief(self, stop: Stop) -> str:
        move, table = stop.step.move, stop.step.before.table
        if isinstance(move, Play):
            return show(move.card) + self._mark(stop)
        if move and table.bidding:
            return move_with_verb(table, move).removeprefix("bid ") + self._mark(stop)
        return f"pass{self._mark(stop)}" if move else ""

    def _move(self, stop: Stop) -> Row:
        step, who = stop.step, name(stop.step.seat, self.source.you)
        if move := visible_move(step, self.source.open_seats(stop.hand)):
            deed = move_with_verb(step.before.table, move).replace("passed", "pass")
            label = f"{stop.number:>4} {who:<5} {deed} {self._mark(stop)}"
        else:
            label = f"     {who:<5} {'claim' if isinstance(step.command, Claim) else 'resign'}"
        return _row(label, str(stop.number), stop is self.current)

    def _lines(self, stops: list[Stop]) -> Iterator[Row]:
        for line in (line for stop in stops for line in self.forks.get(stop.place, ())):
            label = f"abandoned line {line}" if line else "live line"
            yield _row(f"     ↳ {label}", f"line {line}")
