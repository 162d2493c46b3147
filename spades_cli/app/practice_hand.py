"""This module has the screen on which a learner plays one ready-made hand to its end.

The hand is kept in memory only, so it is no part of the user's matches or statistics.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.room import Room
from spades_cli.app.play.screen import PlayScreen
from spades_cli.app.play.session import Session, events_from, new_match
from spades_cli.app.screen import Context, Handler, Navigation, Pop
from spades_cli.button import Button
from spades_cli.coach.advice import advised
from spades_cli.coach.review import Review
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import action_text
from spades_cli.game.events import Rewound
from spades_cli.game.match import Match
from spades_cli.learn.whole_hands import SEATING
from spades_cli.present.notes import Note
from spades_cli.present.panels import Panel, Place, panel
from spades_cli.present.position import Position
from spades_cli.present.read_and_plan import plan_panel
from spades_cli.present.review import lesson_blocks
from spades_cli.records.record import Record
from spades_cli.store.log import Log
from spades_cli.techniques.equal_cards import equals

PLAY = "play"
"""This is the answer with which the user starts such a hand."""


class PracticeHandScreen(PlayScreen):
    """This screen plays a hand from a lesson or a puzzle, and ends with one thing to learn."""

    def __init__(
        self,
        context: Context,
        start: Record,
        title: str,
        on_finish: Callable[[Match, bool], str],
        is_coached: bool,
    ) -> None:
        """Take the hand as it stands when the learner takes over.

        `on_finish` is called once, with the finished hand and whether the learner had any help or
        took a move back. It returns what to tell them. If `is_coached`, the coach gives its plan
        before the learner's first card.
        """
        self.title, self.on_finish, self._owes_a_plan = title, on_finish, is_coached
        events = events_from(start, new_match(start.rules, SEATING), "continued")
        session = Session.begin(Log(Path(":memory:")), events)
        self._first_event = session.timeline.seq
        super().__init__(context, Room(session, context.settings, is_scratch=True))

    def greet(self, greeting: str, remarks: Sequence[str | Button]) -> None:
        """Say nothing, since the lesson or the puzzle has introduced the hand."""

    def position(self) -> Position:
        position = super().position()._replace(title=self.title)
        if self.session.match.in_play:
            return position
        return position._replace(prompt="Press Enter to go on.", answers=("next",))

    @property
    def wait(self) -> float | None:
        if not self.session.match.in_play:
            return None
        return 0 if self._is_time_for_the_plan else super().wait

    @property
    def _is_time_for_the_plan(self) -> bool:
        return self._owes_a_plan and self.view.table.playing and self.view.to_move

    def work(self) -> None:
        if self._is_time_for_the_plan:
            self._owes_a_plan = False
            self.say(plan_panel(self.view))
        else:
            super().work()

    def note(self, note: Note, seq: int = 0) -> None:
        super().note(note, seq)
        if isinstance(note, Commentary) and note.scored:
            self.say(self._summing_up())

    def _summing_up(self) -> Panel:
        timeline = self.session.timeline
        took_back = any(isinstance(each, Rewound) for each in timeline.notices.values())
        said = self.on_finish(self.session.match, took_back or bool(timeline.helped))
        review = Review(timeline.record(self.seat), self.seat)
        list(review.run())
        if lesson := list(lesson_blocks(review, self.seat)):
            return panel(said, *lesson, place=Place.RESULT)
        return panel(f"{said} {_first_difference(review)}", place=Place.RESULT)

    def keywords(self) -> dict[Keyword, Handler]:
        own = super().keywords()
        if not self.session.match.in_play:
            for keyword in (*self.coach.on_this_turn(), Keyword.UNDO, Keyword.CLAIM):
                own.pop(keyword, None)
        return own

    def match_keywords(self) -> Mapping[Keyword, Handler]:
        own: dict[Keyword, Handler] = {Keyword.SKIP: lambda _: Pop()}
        if not self.session.match.in_play:
            own[Keyword.WHY] = self.coach.on_finished_hands()[Keyword.WHY]
        return own

    def answer(self, text: str) -> Navigation:
        if self.session.match.in_play:
            return super().answer(text)
        if text:
            raise SpadesError("The hand is over. Press Enter to go on, or ask `why QS`.")
        return Pop()

    def take_back(self, count: int, unit: str) -> None:
        if self.session.point_before(self.seat, count, unit) < self._first_event:
            raise SpadesError("That would take back the bids, which are part of the problem.")
        super().take_back(count, unit)

    def farewell(self) -> list[str | Button]:
        if not self.session.match.in_play:
            return []
        return ["This hand keeps its place until you `skip` it or `quit`."]


def _first_difference(review: Review) -> str:
    """Return where play with no clear error first left the coach's line, if it did."""
    for step in (each.turn.step for each in review.decisions):
        view = step.before.mover
        if step.move not in equals(view, advice := advised(view)):
            when = f"trick {len(view.table.tricks) + 1}" if view.table.playing else "the bid"
            other = f"at {when} the coach would have chosen {action_text(view.table, advice)}"
            return f"You made no clear error, but {other}."
    return "You played it just as the coach would."
