"""In a replay's move list, the hand and trick at the cursor are open, and the rest are folded."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from spades_cli.app.scene import MenuItem
from spades_cli.app.source import Source
from spades_cli.coach.findings import Grade
from spades_cli.explain.advice_text import MARKS
from spades_cli.explain.commentary import visible_move
from spades_cli.explain.names import move_with_verb, name
from spades_cli.game.actions import Claim, Play
from spades_cli.game.cards import show
from spades_cli.game.match import Step


class Frame(NamedTuple):
    """A frame is one stop of a replay: a deal, a move, a claim or a resignation."""

    step: Step
    place: int
    """This is the index of its step in the record."""
    number: int
    """This is the number of moves made so far in the match."""

    @property
    def hand(self) -> int:
        return self.step.after.number

    @property
    def trick(self) -> int:
        """This counts the hand's tricks from 1, and is 0 before the play."""
        table = self.step.before.table
        return len(table.tricks) + 1 if table.playing else 0


class MoveList(NamedTuple):
    """A move list turns a replay's frames into the items of a menu."""

    source: Source
    current: Frame
    grade: Callable[[Frame], Grade]
    forks: Mapping[int, list[int]]

    def items(self, frames: Sequence[Frame]) -> Iterator[MenuItem]:
        for hand, in_hand in groupby(frames, lambda frame: frame.hand):
            deal, *moves = in_hand
            is_open = hand == self.current.hand
            marks = "" if is_open else " ".join(filter(None, map(self._mark, moves)))
            yield MenuItem(f"Hand {hand} {marks}", f"hand {hand}", deal is self.current)
            yield from self._lines([deal] if is_open else [deal, *moves])
            for _, in_trick in groupby(moves if is_open else (), lambda frame: frame.trick):
                yield from self._trick(list(in_trick))

    def _trick(self, frames: list[Frame]) -> Iterator[MenuItem]:
        trick = frames[0].trick
        title = f"Trick {trick}" if trick else "Bids"
        if trick == self.current.trick:
            yield MenuItem(title, str(frames[0].number))
            for frame in frames:
                yield self._move(frame)
                yield from self._lines([frame])
            return
        brief = " ".join(filter(None, map(self._brief, frames)))
        stop = next(filter(self._mark, frames), frames[-1])
        yield MenuItem(f"{title:<8} {brief}", str(stop.number))
        yield from self._lines(frames)

    def _mark(self, frame: Frame) -> str:
        return MARKS[self.grade(frame)]

    def _brief(self, frame: Frame) -> str:
        move, table = frame.step.move, frame.step.before.table
        if isinstance(move, Play):
            return show(move.card) + self._mark(frame)
        if move and table.bidding:
            return move_with_verb(table, move).removeprefix("bid ") + self._mark(frame)
        return f"pass{self._mark(frame)}" if move else ""

    def _move(self, frame: Frame) -> MenuItem:
        step, who = frame.step, name(frame.step.seat, self.source.you)
        if move := visible_move(step, self.source.open_seats(frame.hand)):
            deed = move_with_verb(step.before.table, move).replace("passed", "pass")
            label = f"{frame.number:>4} {who:<5} {deed} {self._mark(frame)}"
        else:
            label = f"     {who:<5} {'claim' if isinstance(step.command, Claim) else 'resign'}"
        return MenuItem(label, str(frame.number), frame is self.current)

    def _lines(self, frames: list[Frame]) -> Iterator[MenuItem]:
        for line in (line for frame in frames for line in self.forks.get(frame.place, ())):
            label = f"abandoned line {line}" if line else "live line"
            yield MenuItem(f"     ↳ {label}", f"line {line}")
