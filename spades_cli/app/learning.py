"""Taking the course."""

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Listing, Message, Place, reply
from spades_cli.app.playing import Playing
from spades_cli.app.scene import Scene
from spades_cli.app.words import Word
from spades_cli.errors import SpadesError
from spades_cli.store.log import Log
from spades_cli.store.practice import LESSON, attempts, record_attempt
from spades_cli.store.settings import Settings
from spades_cli.tutor.lessons import LEARNER, Lesson, Mark, course

_GRADUATION = (
    "That is the whole game. `spades play` starts your first match, with every move explained."
)


class Learning(Activity):
    def __init__(self, log: Log, settings: Settings) -> None:
        super().__init__(settings)
        self.log, self.lessons = log, course()
        self.passed = {attempt.name for attempt in attempts(log, LESSON) if attempt.right}
        to_do = (n for n, each in enumerate(self.lessons) if each.name not in self.passed)
        self.number = next(to_do, 0)
        self.solved: Mark | None = None

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.number]

    @property
    def _at_last(self) -> bool:
        return self.number == len(self.lessons) - 1

    def opening(self) -> list[Message]:
        self.solved = None
        return [Message(Place.ASIDE, self.lesson.text, self.lesson.title)]

    def scene(self) -> Scene:
        lesson, heading = self.lesson, f"Lesson {self.number + 1} of {len(self.lessons)}"
        if self.solved:
            scene = Scene.of(self.solved.after or lesson.match, LEARNER, heading)
            coming = "your first match" if self._at_last else "the next lesson"
            return scene._replace(prompt=f"Press Enter for {coming}.")
        scene = Scene.of(lesson.match, LEARNER, heading)
        if not lesson.choices:
            scene = scene.asking(lesson.question)
        if lesson.goal == "score":
            scene = scene._replace(standing=lesson.match.table.standing)
        buttons = lesson.choices or scene.buttons
        return scene._replace(prompt=lesson.question, buttons=buttons, quiz=lesson.goal == "winner")

    def words(self) -> dict[Word, Handler]:
        return {
            Word.ANSWER: self.answer,
            Word.SKIP: lambda _: self._go(self.number + 1),
            Word.PREVIOUS: lambda _: self._go(self.number - 1),
            Word.LESSONS: self._lessons,
            Word.MATCH: self._match,
        }

    def answer(self, text: str) -> list[Message]:
        if self.solved:
            return self._match("") if self._at_last and not text else self._go(self.number + 1)
        return self._mark(text) if text else []

    def _match(self, _: str) -> list[Message]:
        return self.hand_over(Playing.afresh(self.log, self.settings))

    def _lessons(self, number: str) -> list[Message]:
        if number.isdecimal():
            return self._go(int(number) - 1)
        titles = {
            str(n): f"{each.title} (done)" if each.name in self.passed else each.title
            for n, each in enumerate(self.lessons, 1)
        }
        return [Message(Place.PAGE, Listing(titles), "Lessons: type, say, lesson 5")]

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
        if self.full_screen:
            text = f"{praise}\n\n{_GRADUATION}" if self._at_last else praise
            return [Message(Place.ASIDE, text, self.lesson.title)]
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
