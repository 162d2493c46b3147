"""Solving puzzles."""

from collections import deque
from itertools import chain, islice

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import CardsOut, Judgement, Message, Place, TricksSoFar
from spades_cli.app.scene import Scene
from spades_cli.app.words import Word
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Grade
from spades_cli.coach.puzzles import Puzzle, fresh_reviews, puzzles
from spades_cli.coach.themes import theme_title
from spades_cli.coach.wording import moment_text
from spades_cli.game.actions import Action, Play
from spades_cli.game.legality import refuse
from spades_cli.game.match import IllegalMove, Match
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seats import Seat
from spades_cli.records.notation import spelled
from spades_cli.records.typed import read_action
from spades_cli.store.log import Log
from spades_cli.store.practice import DRILL, record_attempt
from spades_cli.store.settings import Settings
from spades_cli.tutor.status import question


class Drilling(Activity):
    def __init__(self, log: Log, settings: Settings, count: int, theme: str | None = None) -> None:
        super().__init__(settings)
        self.log = log
        reviews = [] if theme else fresh_reviews(log)
        self.reviewing = chain.from_iterable(review.run() for review in reviews)
        self.reviewed, self.to_review = 0, sum(len(review.turns) for review in reviews)
        self.fresh = islice(puzzles(log, theme, reviews), count)
        self.missed: deque[Puzzle] = deque()
        self.puzzle: Puzzle | None = None
        self.is_repeat, self.next_wanted = False, True
        self.given: Action | None = None
        """The answer to the puzzle on the table."""
        self.results: list[bool] = []

    def opening(self) -> list[Message]:
        return []

    @property
    def busy(self) -> bool:
        return self.next_wanted

    @property
    def progress(self) -> tuple[int, int] | None:
        return (self.reviewed, self.to_review) if self.reviewed < self.to_review else None

    def work(self) -> list[Message]:
        if next(self.reviewing, None):
            self.reviewed += 1
            return []
        fresh = next(self.fresh, None)
        puzzle = fresh or (self.missed.popleft() if self.missed else None)
        self.next_wanted, self.done = False, puzzle is None
        if puzzle is None:
            return []
        self.puzzle, self.is_repeat, self.given = puzzle, fresh is None, None
        view, task = puzzle.view, "Find the best move. Any that is as good as the best is right."
        messages = [Message(Place.ASIDE, task, self._title(puzzle))]
        if view.table.tricks:  # the grade rests on them, so they must be seen
            if not self.full_screen:
                messages.append(Message(Place.ASIDE, TricksSoFar(view.table), "Tricks so far"))
            messages.append(Message(Place.ASIDE, CardsOut(view), "Still out"))
            if self.full_screen:
                messages.append(Message(Place.ASIDE, "`tricks` shows the play so far."))
        return messages

    def _title(self, puzzle: Puzzle) -> str:
        if self.is_repeat:
            return "Once more"
        if puzzle.hand:
            return f"Match {puzzle.hand.match}, {moment_text(puzzle.hand.hand, puzzle.view.table)}"
        return theme_title(puzzle.theme) if puzzle.theme else "Missed before"

    def scene(self) -> Scene:
        if not self.puzzle:
            return Scene.of(Match.new(STANDARD), Seat.S, "Drill")
        view, number = self.puzzle.view, len(self.results) + (self.given is None)
        if isinstance(self.given, Play):
            held = tuple(card for card in view.cards if card != self.given.card)
            view = view._replace(table=view.table.after_card(self.given.card), cards=held)
        heading = f"Puzzle {number} · to {view.table.rules.target}"
        scene = Scene(heading, view, view.table.standing, view.seat)
        if self.next_wanted:
            return scene
        if self.given:
            return scene._replace(prompt="Press Enter for the next puzzle.")
        return scene.asking(question(view))

    def words(self) -> dict[Word, Handler]:
        return {
            Word.BID: self.answer,
            Word.PASS: self.answer,
            Word.CARD: self.answer,
            Word.SKIP: self._skip,
        }

    def _skip(self, _: str) -> list[Message]:
        self.next_wanted = True
        return []

    def answer(self, text: str) -> list[Message]:
        if self.given or not self.puzzle:
            return self._skip(text)
        if not text:
            return []
        view = self.puzzle.view
        if refusal := refuse(view, action := read_action(view, text)):
            raise IllegalMove(refusal)
        verdict = judge(view, action)
        right = verdict.grade == Grade.GOOD
        record_attempt(self.log, DRILL, self.puzzle.position, str(spelled(action)), right)
        self.results.append(right)
        if not right and not self.is_repeat:
            self.missed.append(self.puzzle)
        self.given, self.next_wanted = action, not self.full_screen
        return [Message(Place.ASIDE, Judgement(view, verdict), "Right" if right else "Missed")]

    def farewell(self) -> str:
        again = "" if all(self.results) else " Missed ones come back later."
        return f"{sum(self.results)} of {len(self.results)} right.{again}"
