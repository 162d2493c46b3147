"""This module has the activity behind the two courses."""

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import CardsOut, Listing, Message, Place, reply
from spades_cli.app.playing import Playing
from spades_cli.app.scene import Scene
from spades_cli.app.words import Word
from spades_cli.errors import SpadesError
from spades_cli.game.rule_ids import Rule
from spades_cli.learn.course import LEARNER, Course, Exercise, Mark
from spades_cli.learn.rules_course import rules_course
from spades_cli.learn.strategy_course import strategy_course
from spades_cli.store.log import Log
from spades_cli.store.practice import LESSON, attempts, record_attempt
from spades_cli.store.settings import Settings

COURSES = {"rules": rules_course, "strategy": strategy_course}


def _left_off(passed: set[str], latest: str | None) -> Course:
    """Return the rules course until it is finished or left for strategy, and then that one."""
    rules = rules_course()
    names = {each.name for each in rules.exercises}
    return rules if not names <= passed and latest in (None, *names) else strategy_course()


class Learning(Activity):
    """This activity takes the user through a course, from the exercise that they had reached."""

    def __init__(self, log: Log, settings: Settings, course: str | None = None) -> None:
        super().__init__(settings)
        self.log, tries = log, attempts(log, LESSON)
        self.passed = {attempt.name for attempt in tries if attempt.right}
        latest = tries[-1].name if tries else None
        self.course = COURSES[course]() if course else _left_off(self.passed, latest)
        self.exercises = self.course.exercises
        places = {each.name: place for place, each in enumerate(self.exercises)}
        to_do = [place for name, place in places.items() if name not in self.passed]
        reached = [0, *(places[each.name] for each in tries if each.name in places)][-1]
        self.place = min(to_do, key=lambda place: (place < reached, place), default=0)
        self.solved: Mark | None = None

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self.place]

    @property
    def _at_last(self) -> bool:
        return self.place == len(self.exercises) - 1

    def _places_in(self, lesson: int) -> list[int]:
        return [place for place, each in enumerate(self.exercises) if each.lesson == lesson]

    def _is_done(self, lesson: int) -> bool:
        return all(self.exercises[place].name in self.passed for place in self._places_in(lesson))

    def opening(self) -> list[Message]:
        self.solved, exercise = None, self.exercise
        messages = [Message(Place.ASIDE, exercise.text, exercise.title)]
        if page := exercise.preface:
            messages.insert(0, Message(Place.PAGE, page, page.title))
        if exercise.shows_cards_out:
            messages.append(Message(Place.ASIDE, CardsOut(exercise.match.mover), "Still out"))
        return messages

    def _heading(self) -> str:
        course, lesson = self.course, self.exercise.lesson
        places = self._places_in(lesson)
        heading = f"{course.unit.capitalize()} {lesson + 1} of {len(course.lessons)}"
        part = f" · {places.index(self.place) + 1}/{len(places)}"
        return heading + part if len(places) > 1 else heading

    def scene(self) -> Scene:
        exercise = self.exercise
        match = (self.solved and self.solved.after) or exercise.match
        scene = Scene.of(match, LEARNER, self._heading())._replace(untaught=exercise.untaught)
        if self.solved:
            coming = self.course.sequel if self._at_last else "the next one"
            return scene._replace(prompt=f"Press Enter for {coming}.")
        if exercise.choices:
            standing = match.table.standing if exercise.asks == "score" else scene.standing
            scene = scene._replace(standing=standing, quiz=exercise.asks == "winner")
            return scene._replace(prompt=exercise.question, buttons=exercise.choices)
        scene = scene.asking(exercise.question)
        bids = [bid for bid in scene.buttons if bid != "nil" or Rule.NIL not in exercise.untaught]
        return scene._replace(buttons=tuple(bids))

    def words(self) -> dict[Word, Handler]:
        return {
            Word.ANSWER: self.answer,
            Word.NUDGE: self._hint,
            Word.SKIP: lambda _: self._go(self.place + 1),
            Word.PREVIOUS: lambda _: self._go(self.place - 1),
            Word.LESSONS: self._lessons,
            Word.MATCH: self._match,
        }

    def answer(self, text: str) -> list[Message]:
        if self.solved:
            return self._match("") if self._at_last and not text else self._go(self.place + 1)
        return self._mark(text) if text else []

    def _hint(self, _: str) -> list[Message]:
        return [reply(self.exercise.hint)]

    def _match(self, _: str) -> list[Message]:
        settings = self.settings | self.course.settings
        return self.hand_over(Playing.afresh(self.log, settings))

    def _lessons(self, number: str) -> list[Message]:
        unit = self.course.unit
        if number.isdecimal():
            return self._go(next(iter(self._places_in(int(number) - 1)), -1))
        titles = {
            str(lesson + 1): f"{title} (done)" if self._is_done(lesson) else title
            for lesson, title in enumerate(self.course.lessons)
        }
        return [Message(Place.PAGE, Listing(titles), f"{unit.capitalize()}s: type, say, {unit} 5")]

    def _go(self, place: int) -> list[Message]:
        if not 0 <= place < len(self.exercises):
            span = f"The {self.course.unit}s run from 1 to {len(self.course.lessons)}"
            raise SpadesError(f"{span}. Type `match` to start playing.")
        self.place = place
        return self.opening()

    def _mark(self, text: str) -> list[Message]:
        mark = self.exercise.mark(text)
        record_attempt(self.log, LESSON, self.exercise.name, text, mark.right)
        if not mark.right:
            return [reply(f"{mark.reason} Try again.")]
        self.passed.add(self.exercise.name)
        self.solved, praise = mark, f"Right. {mark.reason}"
        if self.full_screen:
            text = f"{praise}\n\n{self.course.graduation}" if self._at_last else praise
            return [Message(Place.ASIDE, text, self.exercise.title)]
        self.done = self._at_last
        return [reply(praise), *([] if self.done else self._go(self.place + 1))]

    def farewell(self) -> str:
        course = self.course
        done = sum(map(self._is_done, range(len(course.lessons))))
        if done == len(course.lessons):
            return course.graduation
        return (
            f"{done} of {len(course.lessons)} {course.unit}s done. "
            f"`spades explain` goes on from here.\n{course.summary}"
        )
