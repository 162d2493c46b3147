"""This module has the screen on which the user takes a course."""

import re

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.screen import PlayScreen
from spades_cli.app.play.setup import Setup
from spades_cli.app.practice_hand import PLAY, PracticeHandScreen
from spades_cli.app.screen import Context, Handler, Navigation, Pop, Push, Screen
from spades_cli.app.table_screen import TableScreen
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game.match import Match
from spades_cli.game.rule_ids import Rule
from spades_cli.learn.course import LEARNER, Course, Exercise, Feedback
from spades_cli.learn.rules_course import rules_course, solo_course
from spades_cli.learn.strategy_course import strategy_course
from spades_cli.present.frame import Frame
from spades_cli.present.pages import page_panel
from spades_cli.present.panels import GAP, Grid, Place, panel, row
from spades_cli.present.position import Position
from spades_cli.store.practice import LESSON, attempts, record_attempt

COURSES = {"rules": rules_course, "strategy": strategy_course, "solo": solo_course}


def _left_off(passed: set[str], latest: str | None) -> Course:
    """Return the course that the user should go on with.

    That is the rules course, until they finish it or start on another.
    """
    rules, solo = rules_course(), solo_course()
    names, solo_names = ({each.name for each in course.exercises} for course in (rules, solo))
    if latest in solo_names:
        if not solo_names <= passed:
            return solo
        latest = None
    return rules if not names <= passed and latest in (None, *names) else strategy_course()


class LessonScreen(TableScreen):
    """This screen takes the user through a course, from the exercise that they had reached."""

    def __init__(self, context: Context, course: str = "") -> None:
        super().__init__(context)
        if course and course not in COURSES:
            raise SpadesError("The courses are `learn rules`, `learn strategy` and `learn solo`.")
        self.log = context.log()
        tries = attempts(self.log, LESSON)
        self.passed = {attempt.name for attempt in tries if attempt.right}
        latest = tries[-1].name if tries else None
        self.course = COURSES[course]() if course else _left_off(self.passed, latest)
        self.exercises = self.course.exercises
        places = {each.name: place for place, each in enumerate(self.exercises)}
        to_do = [place for name, place in places.items() if name not in self.passed]
        reached = [0, *(places[each.name] for each in tries if each.name in places)][-1]
        self._go(min(to_do, key=lambda place: (place < reached, place), default=0))

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self.place]

    @property
    def _at_last(self) -> bool:
        return self.place == len(self.exercises) - 1

    @property
    def _graduation(self) -> list[str | Button]:
        """This is what to do after the course. A page has its own button for the match."""
        said = self.course.graduation
        return [
            each
            for each in said
            if isinstance(each, str)
            or not each.words.startswith("match")
            or self.context.at_terminal
        ]

    def _go(self, place: int) -> None:
        if not 0 <= place < len(self.exercises):
            span = f"The {self.course.unit}s run from 1 to {len(self.course.lessons)}."
            raise SpadesError(span, Button("Start playing", "match"))
        self.place = place
        self.solved: Feedback | None = None
        self._playing: PracticeHandScreen | None = None
        exercise = self.exercise
        if exercise.preface:
            self.say(page_panel(exercise.preface))
        self.say(panel(exercise.text, title=exercise.title))
        if exercise.shows_cards_out:
            self.say(self.cards_out(exercise.match.mover))

    def _title(self) -> str:
        course, lesson = self.course, self.exercise.lesson
        places = course.places_in(lesson)
        title = f"{course.unit.capitalize()} {lesson + 1} of {len(course.lessons)}"
        part = f" · {places.index(self.place) + 1}/{len(places)}"
        return title + part if len(places) > 1 else title

    def position(self) -> Position:
        exercise = self.exercise
        match = (self.solved and self.solved.after) or exercise.match
        position = Position.of(match, LEARNER, self._title())._replace(untaught=exercise.untaught)
        if self.solved:
            coming, words = (
                (self.course.sequel, "match") if self._at_last else ("the next one", "next")
            )
            return position._replace(enter=f"for {coming}", answers=(words,))
        if exercise.whole_hand:
            return position._replace(enter="to play it", answers=(PLAY,))
        if exercise.choices:
            return position._replace(
                standing=match.table.standing if exercise.asks == "score" else position.standing,
                prompt=exercise.question,
                answers=exercise.choices,
                asks_winner=exercise.asks == "winner",
            )
        position = position.asking(exercise.question)
        bids = (bid for bid in position.bids if bid != "nil" or Rule.NIL not in exercise.untaught)
        return position._replace(bids=tuple(bids))

    def bookmark(self) -> list[str]:
        lesson = self.exercise.lesson
        part = self.course.places_in(lesson).index(self.place)
        return [f"learn {self.course.name}", f"lesson {lesson + 1}.{part + 1}"]

    @property
    def stamp(self) -> str:
        return f"{self.place}.{bool(self.solved)}"

    def keywords(self) -> dict[Keyword, Handler]:
        own: dict[Keyword, Handler] = {
            Keyword.ANSWER: self.answer,
            Keyword.NUDGE: lambda _: self.reply(self.exercise.hint),
            Keyword.SKIP: lambda _: self._go(self.place + 1),
            Keyword.PREVIOUS: lambda _: self._go(self.place - 1),
            Keyword.LESSONS: self._lessons,
            Keyword.MATCH: self._match,
        }
        if self.solved and self._at_last:
            del own[Keyword.NUDGE], own[Keyword.SKIP]
        return own | super().keywords()

    def answer(self, text: str) -> Navigation:
        if not self.solved and (hand := self.exercise.whole_hand) and text in ("", PLAY):
            self._playing = self._playing or PracticeHandScreen(
                self.context, hand, self._title(), self._played, is_coached=True
            )
            return Push(self._playing)
        if not self.solved:
            return self._mark(text) if text else None
        if self._at_last and not text:
            return self._match("")
        self._go(self.place + 1)
        return None

    def _played(self, end: Match, had_help: bool) -> str:
        """Count the chapter's whole hand as done, however it went, and move on from it."""
        record_attempt(self.log, LESSON, self.exercise.name, PLAY, True)
        self.passed.add(self.exercise.name)
        done = f"That ends the {self.course.unit}."
        if self._at_last:
            self.solved = Feedback(True, done, end)
            self.say(panel(*self._graduation))
        else:
            self._go(self.place + 1)
        return done

    def _match(self, _: str) -> Navigation:
        setup = Setup.from_settings(self.context.settings | self.course.settings)
        return PlayScreen.start(self.context, setup)

    def _lessons(self, number: str) -> None:
        if found := re.fullmatch(r"(\d{1,9})(?:\.([1-9]\d?))?", number):
            places = self.course.places_in(int(found[1]) - 1)[int(found[2] or 1) - 1 :]
            return self._go(next(iter(places), -1))
        unit, done = self.course.unit, self.course.lessons_done(self.passed)
        rows = [
            row(str(n), f"{title} (done)" if n - 1 in done else title, words=f"{unit} {n}")
            for n, title in enumerate(self.course.lessons, 1)
        ]
        title = f"{unit.capitalize()}s" + f": type, say, {unit} 5" * self.context.at_terminal
        return self.say(panel(Grid(rows), title=title, place=Place.PAGE))

    def _mark(self, text: str) -> Navigation:
        mark = self.exercise.mark(text)
        record_attempt(self.log, LESSON, self.exercise.name, text, mark.right)
        if not mark.right:
            raise SpadesError(f"{mark.reason} Try again.")
        self.passed.add(self.exercise.name)
        self.solved, praise = mark, f"Right. {mark.reason}"
        if not self.context.line_mode:
            graduation = (GAP, *self._graduation) if self._at_last else ()
            self.say(panel(praise, *graduation, title=self.exercise.title))
            return None
        self.reply(praise)
        if self._at_last:
            return Pop()
        self._go(self.place + 1)
        return None

    def farewell(self) -> list[str | Button]:
        course = self.course
        progress = course.progress_text(self.passed)
        if self.beneath and not self.context.line_mode:  # That screen has one line to spare.
            return [progress]
        if len(course.lessons_done(self.passed)) == len(course.lessons):
            return list(course.graduation)
        return [progress, Button("Go on from here", "learn"), *course.summary]


class CoursesScreen(Screen):
    """This screen offers the courses, and the pages that can be read in any order."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.refresh()

    def refresh(self) -> None:
        passed = {each.name for each in attempts(self.context.log(), LESSON) if each.right}
        rules, strategy, solo = (course().progress_text(passed) for course in COURSES.values())
        self.choices = panel(
            Button("The rules", "learn rules", detail=rules, icon="book"),
            Button("How to win", "learn strategy", detail=strategy, icon="chart"),
            Button("With no partner", "learn solo", detail=solo, icon="person"),
            Button("Look something up", "explain", detail="Any rule or technique.", icon="search"),
        )

    def frame(self) -> Frame:
        return Frame("Learn", [self.choices])

    def bookmark(self) -> list[str]:
        return ["courses"]
