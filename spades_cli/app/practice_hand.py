"""This module has the screen on which a learner plays one ready-made hand to its end.

The hand is kept in memory only, so it is no part of the user's matches or statistics.
"""

from collections.abc import Callable, Mapping, Sequence

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.scratch import ScratchScreen
from spades_cli.app.play.session import events_from, new_match
from spades_cli.app.screen import Context, Handler, Navigation, Pop
from spades_cli.button import Button
from spades_cli.coach.advice import advised
from spades_cli.coach.review import Review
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
from spades_cli.techniques.equal_cards import equals

PLAY = "play"
"""This is the answer with which the user starts such a hand."""


class PracticeHandScreen(ScratchScreen):
    """This screen plays a hand from a lesson or a puzzle, and ends with one thing to learn."""

    TOO_FAR_BACK = "That would take back the bids, which are part of the problem."
    HAND_IS_OVER = "The hand is over. Go on with `next`, or ask `why QS`."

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
        self._is_skipped = False
        super().__init__(
            context, events_from(start, new_match(start.rules, SEATING), "continued"), PLAY
        )

    def greet(self, greeting: str, remarks: Sequence[str | Button]) -> None:
        """Say nothing, since the lesson or the puzzle has introduced the hand."""

    def position(self) -> Position:
        position = super().position()._replace(title=self.title)
        if self.session.match.in_play:
            return position
        return position._replace(prompt="", enter="to go on", answers=("next",))

    @property
    def _wait_in_play(self) -> float | None:
        return 0 if self._is_time_for_the_plan else super()._wait_in_play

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
        own: dict[Keyword, Handler] = {Keyword.SKIP: self._skip}
        if not self.session.match.in_play:
            own[Keyword.WHY] = self.coach.on_finished_hands()[Keyword.WHY]
        return own

    def _skip(self, _: str) -> Navigation:
        """Leave the hand. If it is unfinished, the lesson or the drill skips it too."""
        self._is_skipped = True
        if self.session.match.in_play and self.beneath:
            self.beneath.keywords()[Keyword.SKIP]("")
        return Pop()

    def farewell(self) -> list[str | Button]:
        if self._is_skipped or not self.session.match.in_play:
            return []
        return ["This hand keeps its place until you skip it or leave."]


def _first_difference(review: Review) -> str:
    """Return where play with no clear error first left the coach's line, if it did."""
    for step in (each.turn.step for each in review.decisions):
        view = step.before.mover
        if step.move not in equals(view, advice := advised(view)):
            when = f"trick {len(view.table.tricks) + 1}" if view.table.playing else "the bid"
            other = f"at {when} the coach would have chosen {action_text(view.table, advice)}"
            return f"You made no clear error, but {other}."
    return "You played it just as the coach would."
