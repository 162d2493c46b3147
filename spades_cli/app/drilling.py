"""This module has the activity behind `spades drill`."""

from collections import deque
from collections.abc import Collection
from itertools import islice

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import CardsOut, Judgement, Message, Place, TricksSoFar
from spades_cli.app.scene import Scene
from spades_cli.app.words import Word
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Grade
from spades_cli.explain.advice_text import moment_text
from spades_cli.explain.status_text import question
from spades_cli.explain.technique_pages import chapter
from spades_cli.game.actions import Play
from spades_cli.game.legality import refuse
from spades_cli.game.match import IllegalMove
from spades_cli.learn.counting_puzzles import Question
from spades_cli.learn.puzzles import Puzzle
from spades_cli.learn.scheduler import puzzles
from spades_cli.learn.themes import IDEAS, idea_brief, idea_title
from spades_cli.records.notation import spelled
from spades_cli.records.typed_move import read_action
from spades_cli.store.log import Log
from spades_cli.store.practice import DRILL, record_attempt
from spades_cli.store.settings import Settings


class Drilling(Activity):
    """This activity sets puzzles, marks the answers, and sets the missed ones again at the end."""

    def __init__(
        self, log: Log, settings: Settings, count: int, ideas: Collection[str] = IDEAS
    ) -> None:
        super().__init__(settings)
        self.log, self.fresh = log, islice(puzzles(log, ideas), count)
        self.missed: deque[Puzzle] = deque()
        self.puzzle = next(self.fresh)
        self.view = self.puzzle.view
        """This is the puzzle's position, with the card that was given as the answer."""
        self.number, self.is_repeat, self.answered = 1, False, False
        self.results: list[bool] = []

    def opening(self) -> list[Message]:
        puzzle, view = self.puzzle, self.view
        tricks = Message(Place.PAGE, TricksSoFar(view.table), "Tricks so far")
        if puzzle.question:
            task = "Answer from memory if you can. `tricks` shows the play again."
            tricks = tricks._replace(title="Study the play, and then answer from memory")
            return [tricks, Message(Place.ASIDE, task, self._title())]
        task = "Find the best move. Any that is as good as the best is right."
        messages = [Message(Place.ASIDE, task, self._title())]
        if view.table.tricks:  # the grade rests on them, so they must be seen
            if not self.full_screen:
                messages.append(tricks._replace(place=Place.ASIDE))
            messages.append(Message(Place.ASIDE, CardsOut(view), "Still out"))
            if self.full_screen:
                messages.append(Message(Place.ASIDE, "`tricks` shows the play so far."))
        return messages

    def _title(self) -> str:
        if self.is_repeat:
            return "Once more"
        if hand := self.puzzle.hand:
            return f"Match {hand.match}, {moment_text(hand.hand, self.view.table)}"
        return (
            "Missed before" if self.puzzle.missed_before else chapter(IDEAS[self.puzzle.idea]).title
        )

    def scene(self) -> Scene:
        view = self.view
        heading = f"Puzzle {self.number} · to {view.table.rules.target}"
        scene = Scene(heading, view, view.table.standing, view.seat)
        if self.answered:
            return scene._replace(prompt="Press Enter for the next puzzle.")
        if asked := self.puzzle.question:
            return scene._replace(prompt=asked.text, buttons=asked.choices, counting=True)
        return scene.asking(question(view))

    def words(self) -> dict[Word, Handler]:
        return {Word.ANSWER: self.answer, Word.PASS: self.answer, Word.SKIP: self._next}

    def _next(self, _: str) -> list[Message]:
        fresh = next(self.fresh, None)
        if not (fresh or self.missed):
            self.done = True
            return []
        self.puzzle, self.is_repeat = fresh or self.missed.popleft(), fresh is None
        self.view, self.number, self.answered = self.puzzle.view, self.number + 1, False
        return self.opening()

    def answer(self, text: str) -> list[Message]:
        if self.answered:
            return self._next(text)
        if not text:
            return []
        asked = self.puzzle.question
        messages = self._count(asked, text) if asked else self._move(text)
        return messages if self.full_screen else [*messages, *self._next("")]

    def _count(self, asked: Question, text: str) -> list[Message]:
        given, idea = asked.read(text), self.puzzle.idea
        title = self._marked(given, given == asked.answer, idea)
        return [
            Message(
                Place.ASIDE,
                f"The answer is {asked.answer}. {asked.because} {idea_brief(idea)}",
                title,
            )
        ]

    def _move(self, text: str) -> list[Message]:
        view, idea = self.view, self.puzzle.idea
        if refusal := refuse(view, action := read_action(view, text)):
            raise IllegalMove(refusal)
        verdict = judge(view, action)
        if self.puzzle.missed_before:  # whose idea was only guessed, from the playbook
            idea = verdict.technique or idea
        title = self._marked(str(spelled(action)), verdict.grade == Grade.GOOD, idea)
        if isinstance(action, Play):
            held = tuple(card for card in view.cards if card != action.card)
            self.view = view._replace(table=view.table.after_card(action.card), cards=held)
        messages = [Message(Place.ASIDE, Judgement(view, verdict), title)]
        if verdict.technique != idea:
            messages.append(Message(Place.ASIDE, f"The idea: {idea_brief(idea)}"))
        return messages

    def _marked(self, given: str, right: bool, idea: str) -> str:
        """Record the attempt, and return the title for the answer."""
        record_attempt(self.log, DRILL, self.puzzle.name, given, right)
        self.results.append(right)
        self.answered = True
        if not right and not self.is_repeat:
            self.missed.append(self.puzzle)
        return f"{'Right' if right else 'Missed'}: {idea_title(idea)}"

    def farewell(self) -> str:
        again = "" if all(self.results) else " Missed ones come back later."
        return f"{sum(self.results)} of {len(self.results)} right.{again}"
