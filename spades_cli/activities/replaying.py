"""Stepping through a past match."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING, ClassVar

from rich.console import Group

from spades_cli.activities.activity import Activity
from spades_cli.activities.playing import Playing
from spades_cli.activities.source import Source
from spades_cli.activities.why import named_move, why
from spades_cli.errors import SpadesError
from spades_cli.game.match import Step
from spades_cli.game.moves import LOOK
from spades_cli.game.seats import USER
from spades_cli.records.typed import Unreadable
from spades_cli.session import Session, events_from, new_match
from spades_cli.store.log import Log
from spades_cli.store.settings import Settings
from spades_cli.teach.coach.verdict import MARKS
from spades_cli.ui.moves import move_label, score_page, told
from spades_cli.ui.scene import Kind, MenuItem, Message, Scene, reply, scene_of

if TYPE_CHECKING:
    from spades_cli.teach.coach.review import Decision

_SHORT = {
    "": "next",
    "n": "next",
    "b": "back",
    "prev": "back",
    "t": "next trick",
    "trick": "next trick",
    "hand": "next hand",
}


class Replaying(Activity):
    words: ClassVar = {
        "next, back": "one move; Enter is `next`",
        "next trick": "or `back trick`, `next hand`, `back hand`, `start`, `end`",
        "17": "go to move 17",
        "why": "the coach on this move, from what its player knew",
        "play": "play on from here as a new match, sitting South",
        "line N": "an abandoned line; `line 0` is the live one",
        "score": "the score, hand by hand",
        "review": "grade South's decisions",
    }
    shortcuts = ("why", "play", "review")
    keys: ClassVar = {
        "right": "next",
        "left": "back",
        "down": "next trick",
        "up": "back trick",
        "pagedown": "next hand",
        "pageup": "back hand",
        "home": "start",
        "end": "end",
    }

    def __init__(self, source: Source, settings: Settings) -> None:
        super().__init__(settings)
        self._load(source)

    def _load(self, source: Source) -> None:
        self.source, steps = source, source.record.steps
        numbers = list(accumulate(int(step.move is not None) for step in steps))
        wanted = set(source.hands)
        self.frames = [
            i
            for i, step in enumerate(steps)
            if step.command != LOOK and step.after.number in wanted
        ]
        """Indices into the record's steps."""
        self.numbers = [numbers[index] for index in self.frames]
        self.cursor = 0
        self.forks = source.session.timeline.forks(source.line) if source.session else {}
        self.marks: dict[int, str] = {}
        """The coach's, by the id of a step."""

    def _step(self, frame: int) -> Step:
        return self.source.record.steps[self.frames[frame]]

    @property
    def step(self) -> Step:
        return self._step(self.cursor)

    @property
    def hidden(self) -> bool:
        return self.step.after.number in self.source.record.hidden

    def opening(self) -> list[Message]:
        if self.pauses and self.source.session:
            self.mark(self.source.review(USER).cached())
        return [*self.told(), *([reply(self.source.notice)] if self.source.notice else [])]

    def mark(self, decisions: "Iterable[Decision]") -> None:
        self.marks = {id(each.step): MARKS[each.verdict.grade] for each in decisions}

    def told(self) -> list[Message]:
        messages = told(self.step, self.source.you, hindsight=not self.hidden, narrow=self.pauses)
        notes = Group(*(message.body for message in messages if message.kind == Kind.NOTE))
        return [
            Message(Kind.ASIDE, notes),
            *(message for message in messages if message.kind == Kind.PAGE),
        ]

    def scene(self) -> Scene:
        match = self.step.after
        scene = scene_of(match, f"Hand {match.number} · {self.source.name}", whole=not self.hidden)
        prompt = f"Move {self.numbers[self.cursor]} of {self.numbers[-1]}."
        return scene._replace(
            you=self.source.you, prompt=prompt, menu=self._menu() if self.pauses else ()
        )

    def _menu(self) -> tuple[MenuItem, ...]:
        items = []
        for frame, index in enumerate(self.frames):
            step, number = self._step(frame), self.numbers[frame]
            if step.move is None:
                item = MenuItem(f"Hand {step.after.number}", f"hand {step.after.number}")
            else:
                label, mark = move_label(step, self.source.you), self.marks.get(id(step), "")
                item = MenuItem(f"{number:>3} {label} {mark}", str(number))
            items.append(item._replace(current=frame == self.cursor))
            for line in self.forks.get(index, ()):
                items.append(
                    MenuItem(
                        f"    ↳ {f'abandoned line {line}' if line else 'live line'}", f"line {line}"
                    )
                )
        return tuple(items)

    def answer(self, text: str) -> list[Message]:
        word, _, rest = _SHORT.get(text, text).partition(" ")
        if word == "why":
            return [self._why(rest)]
        if word == "score":
            return [score_page(self.source.record.steps, self.source.you)]
        if word == "play":
            return self.hand_over(self.play_on())
        if word == "review":
            from spades_cli.activities.reviewing import Reviewing

            return self.hand_over(Reviewing(self.source, self.settings))
        if word in ("line", "lines"):
            return self._line(rest)
        self.cursor = self._frame(word, rest)
        return self.told()

    def _frame(self, word: str, rest: str) -> int:
        everywhere = range(len(self.frames))
        if word in ("start", "end"):
            return everywhere[0 if word == "start" else -1]
        if word in ("next", "back") and rest in ("", "move", "trick", "hand"):
            onward = (
                everywhere[self.cursor + 1 :] if word == "next" else everywhere[: self.cursor][::-1]
            )
            if not onward:
                raise SpadesError("That is the end." if word == "next" else "That is the start.")
            size = {"trick": 4, "hand": 100}.get(rest, 1)
            return next(
                (f for f in onward if self._step(f).after.table.moves_made % size == 0), onward[-1]
            )
        if word == "hand" and rest.isdecimal():
            found = [frame for frame in everywhere if self._step(frame).after.number == int(rest)]
        elif word.isdecimal():
            found = [frame for frame in everywhere if self.numbers[frame] == int(word)]
        else:
            raise Unreadable(f"{word[:40]!r} means nothing in a replay.")
        if not found:
            raise SpadesError(f"There is no {'hand ' + rest if rest else 'move ' + word} here.")
        return found[0]

    def _why(self, named: str) -> Message:
        if self.hidden:
            raise SpadesError("`why` has to wait until this hand is over.")
        if not named and self.step.move is None:
            raise SpadesError("Step to a bid or a card first.")
        hand = self.source.record.hand(self.step.after.number)
        return why(named_move(hand, named) if named else self.step, self.source.you)

    def _line(self, number: str) -> list[Message]:
        session = self.source.session
        if not session or not session.timeline.abandoned:
            raise SpadesError("Nothing was rewound here, so there is only one line.")
        if not number.isdecimal():
            raise SpadesError(
                f"Choose `line 0`, the live line, up to `line {len(session.timeline.abandoned)}`."
            )
        was = self.source.line
        self._load(Source.of_match(session, int(number), self.source.revealed))
        fork = next((index for index, lines in self.forks.items() if was in lines), 0)
        self.cursor = sum(index <= fork for index in self.frames[1:])
        return self.opening()

    def play_on(self) -> Playing:
        if self.step.after.over:
            raise SpadesError("The match is over here. Step back first.")
        record, parent = self.source.record, self.source.session
        if parent and self.hidden:
            parent.reveal()  # finishing the copy will show this deal's cards
        so_far = replace(record, steps=record.steps[: self.frames[self.cursor] + 1])
        players = vars(parent.timeline.start) if parent else self.settings
        levels = {key: players[key] for key in ("level", "partner")}
        events = events_from(so_far, new_match(record.rules, levels), "continued")
        return Playing(
            Session.begin(parent.log if parent else Log(), events), self.settings, "Playing on as"
        )
