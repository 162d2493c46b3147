"""This module has the screen that lists the kinds of puzzle, and the one that poses puzzles."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from spades_cli.app.follow_up import Advice
from spades_cli.app.keywords import Keyword
from spades_cli.app.practice_hand import PLAY, PracticeHandScreen
from spades_cli.app.screen import Context, Handler, Navigation, Pop, Push, Screen
from spades_cli.app.table_screen import TableScreen
from spades_cli.button import Button
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Grade
from spades_cli.errors import SpadesError
from spades_cli.explain.advice_text import moment_text
from spades_cli.explain.names import Names
from spades_cli.explain.status_text import question
from spades_cli.explain.technique_pages import chapter
from spades_cli.game.actions import Play
from spades_cli.game.legality import refuse
from spades_cli.game.match import IllegalMove, Match
from spades_cli.learn.counting_puzzles import Question
from spades_cli.learn.drill_themes import IDEAS, idea_brief, idea_title, theme_named
from spades_cli.learn.puzzle_token import puzzle_from, token_of
from spades_cli.learn.puzzles import Puzzle
from spades_cli.learn.scheduler import puzzles
from spades_cli.learn.whole_hands import CHALLENGES, NOT_BEGUN
from spades_cli.present.cards import tricks_panel
from spades_cli.present.coaching import verdict_panel
from spades_cli.present.frame import Frame
from spades_cli.present.panels import GAP, Place, panel, prose
from spades_cli.present.position import Position
from spades_cli.present.progress import theme_buttons, themes_panel
from spades_cli.records.notation import spelled
from spades_cli.records.typed_move import read_action
from spades_cli.store.practice import DRILL, record_attempt


class DrillScreen(TableScreen):
    """This screen poses puzzles, marks the answers, and repeats the missed puzzles at the end."""

    def __init__(self, context: Context, theme: str = "", count: int = 10) -> None:
        super().__init__(context)
        ideas, self.log = theme_named(theme) if theme else IDEAS, context.log()
        self.theme, self.count = theme, count
        self.fresh: Iterator[Puzzle] = islice(puzzles(self.log, ideas), count)
        self.missed: deque[Puzzle] = deque()
        self.results: list[bool] = []
        self.number = 0
        self.advice: Advice | None = None
        """This is the coach's advice on the last move that the user gave as an answer.

        It is kept so that the commands `show` and `figures` can go into more detail.
        """
        self._set(next(self.fresh), is_repeat=False)

    def _set(self, puzzle: Puzzle, is_repeat: bool) -> None:
        self.puzzle, self.is_repeat, self.answered = puzzle, is_repeat, False
        self.number += 1
        self._playing: PracticeHandScreen | None = None
        self.view = view = puzzle.view
        """This is the puzzle as the user sees it, with any card that they played in answer."""
        if puzzle.question:
            study = "Study the play, and then answer from memory"
            self.say(tricks_panel(view.table, Names(view.seat), study))
            task = "Answer from memory if you can. `tricks` shows the play again."
            self.say(panel(task, title=self._title()))
            return
        if puzzle.whole_hand:
            title = f"{'Once more: ' * is_repeat}{idea_title(puzzle.idea)}"
            terms = "It counts only if you take no hint, and take no card back."
            self.say(panel(f"{idea_brief(puzzle.idea)} {terms}", title=title))
            return
        task = "Find the best move."
        self.say(panel(task, title=self._title()))
        if view.table.tricks and self.context.line_mode:  # The grade rests on them.
            self.say(tricks_panel(view.table, Names(view.seat), place=Place.ASIDE))
            self.say(self.cards_out(view))
        elif view.table.tricks:
            self.say(self.cards_out(view))
            self.say(panel("`tricks` shows the play so far."))

    def _title(self) -> str:
        puzzle = self.puzzle
        if self.is_repeat:
            return "Once more"
        if puzzle.hand:
            return f"Match {puzzle.hand.match}, {moment_text(puzzle.hand.hand, self.view.table)}"
        return "Missed before" if puzzle.missed_before else chapter(IDEAS[puzzle.idea]).title

    def position(self) -> Position:
        view = self.view
        title = f"Puzzle {self.number} · to {view.table.rules.target}"
        position = Position(title, view, view.table.standing, view.seat)
        if self.answered:
            return position._replace(enter="for the next puzzle", answers=("next",))
        if self.puzzle.whole_hand:
            return position._replace(enter="to play the hand", answers=(PLAY,))
        if asked := self.puzzle.question:
            return position._replace(prompt=asked.text, answers=asked.choices, asks_count=True)
        return position.asking(question(view))

    def bookmark(self) -> list[str]:
        again = [] if self.answered else [f"puzzle {self.number} {token_of(self.puzzle)}"]
        return [f"drill {self.theme}", *again]

    def _go_back_to(self, text: str) -> None:
        """Set a puzzle again, given its number in the drill and its token."""
        number, _, token = text.partition(" ")
        puzzle = puzzle_from(token, self.log)
        others = (each for each in chain([self.puzzle], self.fresh) if each.name != puzzle.name)
        self.number = int(number) - 1 if number.isdecimal() else 0
        self.fresh = islice(others, max(0, self.count - self.number - 1))
        self.take_messages()  # which introduce the puzzle that this one replaces
        self._set(puzzle, is_repeat=False)

    @property
    def stamp(self) -> str:
        return f"{self.number}.{self.answered}"

    def keywords(self) -> dict[Keyword, Handler]:
        own: dict[Keyword, Handler] = dict.fromkeys((Keyword.ANSWER, Keyword.PASS), self.answer)
        if advice := self.advice:
            own[Keyword.SHOW] = lambda _: advice.show(self.context, advice.view.seat)
            own[Keyword.FIGURES] = lambda _: self.say(advice.figures(advice.view.seat))
        if self.context.on_page:
            own[Keyword.PUZZLE] = self._go_back_to
        return own | {Keyword.SKIP: self._next} | super().keywords()

    def _next(self, _: str) -> Navigation:
        if fresh := next(self.fresh, None):
            self._set(fresh, is_repeat=False)
        elif self.missed:
            self._set(self.missed.popleft(), is_repeat=True)
        else:
            return Pop()
        return None

    def answer(self, text: str) -> Navigation:
        if self.answered:
            return self._next(text)
        if hand := self.puzzle.whole_hand:
            if text not in ("", PLAY):
                raise SpadesError(NOT_BEGUN)
            self._playing = self._playing or PracticeHandScreen(
                self.context, hand, idea_title(self.puzzle.idea), self._played, is_coached=False
            )
            return Push(self._playing)
        if not text:
            return None
        if asked := self.puzzle.question:
            self._mark_count(asked, text)
        else:
            self._mark_move(text)
        return self._next("") if self.context.line_mode else None

    def _played(self, end: Match, had_help: bool) -> str:
        """Mark a whole hand that has been played out, and set the next puzzle if there is one."""
        idea, self.view = self.puzzle.idea, end.view(self.view.seat)
        is_met = CHALLENGES[idea].is_met(end.table)
        said = f"{self._record(PLAY, is_met and not had_help, idea)}."
        self._next("")
        if is_met and had_help:
            return "You did it, but with help, so this hand will come back."
        return said if is_met else f"{said} It can be done, and this hand will come back."

    def _mark_count(self, asked: Question, text: str) -> None:
        given, idea = asked.read(text), self.puzzle.idea
        title = self._record(given, given == asked.answer, idea)
        self.say(
            panel(f"The answer is {asked.answer}. {asked.because} {idea_brief(idea)}", title=title)
        )

    def _mark_move(self, text: str) -> None:
        view, idea = self.view, self.puzzle.idea
        if refusal := refuse(view, action := read_action(view, text)):
            raise IllegalMove(refusal)
        verdict = judge(view, action)
        if verdict.grade == Grade.GOOD and self.puzzle.misses_the_idea(action):
            raise SpadesError("That costs little, but there is a move with more point. Try again.")
        self.advice = Advice(view, verdict.reason, verdict.choices)
        if self.puzzle.missed_before:  # whose idea was only guessed, from the playbook
            idea = verdict.technique or idea
        title = self._record(str(spelled(action)), verdict.grade == Grade.GOOD, idea)
        if isinstance(action, Play):
            held = tuple(card for card in view.cards if card != action.card)
            self.view = view._replace(table=view.table.after_card(action.card), cards=held)
        self.say(verdict_panel(view, verdict, view.seat, title))
        if verdict.technique != idea:
            self.say(panel(f"The idea: {idea_brief(idea)}"))

    def _record(self, given: str, right: bool, idea: str) -> str:
        """Save the user's answer to the puzzle, and return a heading that says if it was right."""
        record_attempt(self.log, DRILL, self.puzzle.name, given, right)
        self.results.append(right)
        self.answered = True
        if not right and not self.is_repeat:
            self.missed.append(self.puzzle)
        return f"{'Right' if right else 'Missed'}: {idea_title(idea)}"

    def farewell(self) -> list[str | Button]:
        again = "" if all(self.results) else " Missed ones come back later."
        return [f"{sum(self.results)} of {len(self.results)} right.{again}"]


class DrillThemesScreen(Screen):
    """This screen lists the kinds of puzzle that the user can choose from."""

    def frame(self) -> Frame:
        if self.context.on_page:
            return Frame("Puzzles", theme_buttons())
        mixed = panel(Button("Ten puzzles on what costs you most", "drill"), GAP)
        return Frame("Puzzles", [mixed, themes_panel()], prose("Choose a theme."))

    def bookmark(self) -> list[str]:
        return ["themes"]
