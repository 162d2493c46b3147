"""Taking the course."""

from typing import ClassVar

from spades_cli.activities.activity import Activity
from spades_cli.activities.playing import Playing
from spades_cli.errors import SpadesError
from spades_cli.store.log import Log
from spades_cli.store.practice import LESSON, attempts, record_attempt
from spades_cli.store.settings import Settings
from spades_cli.teach.lessons import Lesson, Mark, course
from spades_cli.ui.pages import glossary
from spades_cli.ui.scene import Kind, Message, Scene, reply, scene_of
from spades_cli.ui.text import styled

_GRADUATION = (
    "That is the whole game. `spades play` starts your first match, with every move explained."
)


class Learning(Activity):
    words: ClassVar = {
        "QS, 4, north": "answer the question",
        "skip, back": "the next lesson, or the one before",
        "lessons": "list them; `lesson 5` goes to one",
        "match": "leave the course and start a match",
    }
    shortcuts = ("skip", "lessons")

    def __init__(self, log: Log, settings: Settings) -> None:
        super().__init__(settings)
        self.log, self.lessons = log, course()
        self.passed = {attempt.name for attempt in attempts(log, LESSON) if attempt.right}
        self.number = next(
            (n for n, each in enumerate(self.lessons) if each.name not in self.passed), 0
        )
        self.solved: Mark | None = None

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.number]

    @property
    def _at_last(self) -> bool:
        return self.number == len(self.lessons) - 1

    def opening(self) -> list[Message]:
        self.solved = None
        return [Message(Kind.ASIDE, styled(self.lesson.text), self.lesson.title)]

    def scene(self) -> Scene:
        lesson, heading = self.lesson, f"Lesson {self.number + 1} of {len(self.lessons)}"
        if self.solved:
            scene = scene_of(self.solved.after or lesson.match, heading)
            coming = "your first match" if self._at_last else "the next lesson"
            return scene._replace(prompt=f"Press Enter for {coming}.")
        scene = scene_of(lesson.match, heading)._replace(
            prompt=lesson.question, options=lesson.options
        )
        if lesson.goal == "score":
            return scene._replace(standing=lesson.match.table.standing)
        return scene._replace(quiz=lesson.goal == "winner")

    def answer(self, text: str) -> list[Message]:
        word, _, rest = text.partition(" ")
        if text == "match" or (self.solved and self._at_last and not text):
            return self.hand_over(Playing.afresh(self.log, self.settings))
        if word == "lesson" and rest.isdecimal():
            return self._go(int(rest) - 1)
        if word in ("lesson", "lessons"):
            titles = {
                str(n): each.title + " (done)" * (each.name in self.passed)
                for n, each in enumerate(self.lessons, 1)
            }
            return [Message(Kind.PAGE, glossary(titles), "Lessons: type, say, lesson 5")]
        if text in ("skip", "next", "back") or self.solved:
            return self._go(self.number + (-1 if text == "back" else 1))
        return self._mark(text) if text else []

    def _go(self, number: int) -> list[Message]:
        if not 0 <= number < len(self.lessons):
            raise SpadesError(
                f"The lessons run from 1 to {len(self.lessons)}. Type `match` to start playing."
            )
        self.number = number
        return self.opening()

    def _mark(self, text: str) -> list[Message]:
        mark = self.lesson.mark(text)
        record_attempt(self.log, LESSON, self.lesson.name, text, mark.right)
        if not mark.right:
            return [reply(f"{mark.reason} Try again.")]
        self.passed.add(self.lesson.name)
        self.solved, praise = mark, f"Right. {mark.reason}"
        if self.pauses:
            return [
                Message(
                    Kind.ASIDE,
                    styled(f"{praise}\n\n{_GRADUATION}" if self._at_last else praise),
                    self.lesson.title,
                )
            ]
        self.done = self._at_last
        return [reply(praise), *([] if self.done else self._go(self.number + 1))]

    def farewell(self) -> str:
        done = sum(lesson.name in self.passed for lesson in self.lessons)
        if done == len(self.lessons):
            return _GRADUATION
        return (
            f"{done} of {len(self.lessons)} lessons done. `spades explain` goes on from here.\n"
            "`spades explain --all` prints every rule, in order."
        )
