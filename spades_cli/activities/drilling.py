"""Solving puzzles."""

from collections import deque
from itertools import chain, islice
from typing import ClassVar

from spades_cli.activities.activity import Activity
from spades_cli.errors import SpadesError
from spades_cli.game.cards import Card
from spades_cli.game.moves import legal_moves, refuse
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import USER
from spades_cli.game.table import Table
from spades_cli.records.typed import read_move
from spades_cli.store.log import Log
from spades_cli.store.practice import DRILL, record_attempt
from spades_cli.store.settings import Settings
from spades_cli.teach.coach.advice import judge
from spades_cli.teach.coach.drills import Puzzle, fresh_reviews, puzzles
from spades_cli.ui.coaching import verdict_shown
from spades_cli.ui.scene import Kind, Message, Scene
from spades_cli.ui.text import styled


class Drilling(Activity):
    words: ClassVar = {"QS, 4, nil": "your answer", "skip": "go on to the next puzzle"}
    shortcuts = ("skip",)

    def __init__(self, log: Log, settings: Settings, count: int, theme: str | None = None) -> None:
        super().__init__(settings)
        self.log = log
        reviews = [] if theme else fresh_reviews(log)
        self.reviewing = chain.from_iterable(review.run() for review in reviews)
        self.reviewed, self.to_review = 0, sum(len(review.pending) for review in reviews)
        self.fresh = islice(puzzles(log, theme, reviews), count)
        self.missed: deque[Puzzle] = deque()
        self.puzzle: Puzzle | None = None
        self.wanted, self.answered = True, False
        self.card: Card | None = None
        self.results: list[bool] = []

    def opening(self) -> list[Message]:
        return []

    @property
    def busy(self) -> bool:
        return self.wanted

    @property
    def progress(self) -> tuple[int, int] | None:
        return (self.reviewed, self.to_review) if self.reviewed < self.to_review else None

    def work(self) -> list[Message]:
        if next(self.reviewing, None):
            self.reviewed += 1
            return []
        puzzle = next(self.fresh, None) or (self.missed.popleft() if self.missed else None)
        self.wanted, self.answered, self.done = False, False, puzzle is None
        if puzzle is None:
            return []
        self.puzzle = puzzle
        text = "Find the best move. Any that is as good as the best is right."
        return [Message(Kind.ASIDE, styled(text), puzzle.source)]

    def scene(self) -> Scene:
        if not self.puzzle:
            return Scene("Drill", Table.dealt(STANDARD, Standing(), USER), Standing(), {})
        view = self.puzzle.view
        heading = f"Puzzle {len(self.results) + (not self.answered)} · to {view.table.rules.target}"
        scene = Scene(heading, view.table, view.table.standing, {USER: view.cards})
        if self.answered:
            if self.card:
                held = tuple(card for card in view.cards if card != self.card)
                scene = scene._replace(table=view.table.after_card(self.card), hands={USER: held})
            return scene._replace(prompt="" if self.wanted else "Press Enter for the next puzzle.")
        return scene._replace(
            prompt="Your bid?" if view.table.bidding else "Your card?", options=legal_moves(view)
        )

    def answer(self, text: str) -> list[Message]:
        if self.answered or text == "skip" or not self.puzzle:
            self.wanted = True
            return []
        if not text:
            return []
        view = self.puzzle.view
        move = read_move(view, text)
        if refusal := refuse(view, move):
            raise SpadesError(str(refusal))
        verdict = judge(view, move, USER)
        right = verdict.grade == "good"
        record_attempt(self.log, DRILL, self.puzzle.position, str(move), right)
        self.results.append(right)
        if not right and self.puzzle.source != "Once more":
            self.missed.append(self.puzzle._replace(source="Once more"))
        self.answered, self.wanted = True, not self.pauses
        self.card = None if view.table.bidding else str(move)
        return [
            Message(Kind.ASIDE, verdict_shown(view.table, verdict), "Right" if right else "Missed")
        ]

    def farewell(self) -> str:
        again = " Missed ones come back later." * (not all(self.results))
        return f"{sum(self.results)} of {len(self.results)} right.{again}"
