"""This module has the screen that steps through a past match, with or without the coach."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from math import inf

from spades_cli.app.follow_up import Advice
from spades_cli.app.keywords import Keyword
from spades_cli.app.menu import COACH, MATCH
from spades_cli.app.play.session import Session
from spades_cli.app.play.why import named_move, why_panel
from spades_cli.app.replay.marks import Marks
from spades_cli.app.replay.move_list import MoveList, Stop
from spades_cli.app.replay.other_move import other_move
from spades_cli.app.replay.saved_match import play_on, revealed, rewind_to
from spades_cli.app.replay.source import Source
from spades_cli.app.replay.what_if import WhatIfScreen, what_if_panel
from spades_cli.app.screen import Context, Handler, Navigation, Push
from spades_cli.app.table_screen import TableScreen
from spades_cli.button import Button
from spades_cli.coach.review import Review
from spades_cli.coach.verdict_cache import judged
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import annotated
from spades_cli.explain.names import Names
from spades_cli.game.actions import Bid, Decline, Look
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Match, Step
from spades_cli.game.seats import Seat
from spades_cli.present.coaching import more_links
from spades_cli.present.frame import Frame
from spades_cli.present.notes import move_panel
from spades_cli.present.panels import Panel, prose
from spades_cli.present.position import Position
from spades_cli.present.review import THINKING, decision_blocks, hindsight_blocks, review_panel
from spades_cli.present.scores import hand_score_panel
from spades_cli.present.sharing import code_panel, download_panel
from spades_cli.records.typed_move import read_action, read_seat

_STOPS_AT: dict[str, Callable[[Step], bool]] = {
    "move": lambda step: True,
    "trick": lambda step: step.after.table.between_tricks or isinstance(step.command, Deal),
    "hand": lambda step: isinstance(step.command, Deal),
}
_STEPPING = [
    Button("Trick before", "back trick", "up", icon="rewind"),
    Button("Back", "back", "left", icon="back"),
    Button("Next", "next", "right", icon="next"),
    Button("Next trick", "next trick", "down", icon="skip"),
]
_JUMPING = [
    Button("Hand before", "back hand", "pageup", section=MATCH),
    Button("Next hand", "next hand", "pagedown", section=MATCH),
    Button("First deal", "start", "home", section=MATCH),
    Button("Last move", "end", "end", section=MATCH),
]


def _words_to(stop: Stop) -> str:
    """Return the command that jumps to this point of a replay."""
    return f"hand {stop.hand}" if isinstance(stop.step.command, Deal) else str(stop.number)


class ReplayScreen(TableScreen):
    """This screen steps through a past match, and lets the user try other moves at any point.

    In review mode it also shows the coach's verdict on each move. The verdicts are worked out while
    the user looks around.
    """

    def __init__(
        self, context: Context, source: Source, review: bool = False, seat: Seat | None = None
    ) -> None:
        super().__init__(context)
        self.seat = source.seat if seat is None else seat
        """This is the seat of the player whose moves the coach reviews.

        That player is drawn at the bottom of the screen, if their cards may be shown.
        """
        self.review: Review | None = None
        self._verdicts: Iterator[object] | None = None
        """While the review is unfinished, each `next` on this iterator judges one more move."""
        self._asked_about: Step | None = None
        """This is the move that the user last asked about with the command `why`, or None.

        It is reset when the user steps to another move.
        """
        self._load(source)
        if review:
            self._start_review("")
        else:
            self.go(0)
            self._give_notice()

    def _load(self, source: Source) -> None:
        self.source, steps, wanted = source, source.record.steps, set(source.hands)
        numbers = accumulate(int(step.move is not None) for step in steps)
        self.stops = [
            Stop(step, place, number)
            for place, (step, number) in enumerate(zip(steps, numbers, strict=True))
            if not isinstance(step.command, Look | Decline) and step.after.number in wanted
        ]
        self.cursor = 0
        session = self._own_session
        self.forks = session.timeline.steps.forks(source.line) if session else {}
        has_marks = source.session and not self.context.line_mode
        self.marks = Marks(self.review or (source.review(self.seat) if has_marks else None))

    @property
    def _own_session(self) -> Session | None:
        """This is the saved match that is shown, unless the user is only a guest in it."""
        return self.source.session if self.context.has_log else None

    @property
    def stop(self) -> Stop:
        return self.stops[self.cursor]

    @property
    def _hand_is_hidden(self) -> bool:
        return self.stop.hand in self.source.record.hidden

    def _may_retry(self, step: Step) -> bool:
        """Return whether a review has found this move an error, and all the cards are known."""
        is_error = self.review is not None and self.marks.is_error(step)
        return is_error and step.after.number not in self.source.record.known

    # What is shown

    def position(self) -> Position:
        stop, source = self.stop, self.source
        shown = source.open_seats(stop.hand)
        seat = self.seat if self.seat in shown else shown[0]
        title = f"Hand {stop.hand} · {source.name}"
        position = Position.of(stop.step.after, seat, title, whole=source.is_all_open(stop.hand))
        position = position._replace(you=source.you, people=source.people, over=False)
        if self._may_retry(stop.step) and self.context.at_terminal:
            prompt = f"Move {stop.number} was an error. `retry` puts you back in your seat."
            return position._replace(prompt=prompt, answers=("retry",))
        return position._replace(prompt=f"Move {stop.number} of {self.stops[-1].number}.")

    def frame(self) -> Frame:
        frame, step = super().frame(), self.stop.step
        if not self.context.line_mode:
            frame.moves = list(
                MoveList(self.source, self.stop, self.marks.grade, self.forks).rows(self.stops)
            )
            is_open = step.seat in self.source.open_seats(self.stop.hand)
            if isinstance(step.move, Bid) and is_open and not self._hand_is_hidden:
                bids = self.position()._replace(view=step.before.mover).asking("").bids
                frame.buttons += [Button(bid, f"bid {bid}") for bid in bids]
                like = ", like `bid 4`" if self.context.at_terminal else ""
                frame.prompt += prose(f" You can try another bid{like}.")
        frame.tools = _STEPPING
        if frame.scene and not self.context.line_mode:
            self.marks.put_on(frame.scene, self._hand_stops)
        if self.review and self._verdicts:
            frame.progress = self.review.progress
            frame.prompt = prose(THINKING.format(*frame.progress))
        return frame

    @property
    def _hand_stops(self) -> list[Stop]:
        return [stop for stop in self.stops if stop.hand == self.stop.hand]

    def menu(self) -> list[Button]:
        others = (
            self.stop.step.after.view(self.seat).others
            if Keyword.REVIEW_SEAT in self.keywords()
            else ()
        )
        reviews = [
            Button(f"Review {s.label}", f"seat {s.label}", section=COACH) for s in sorted(others)
        ]
        return [*_STEPPING, *_JUMPING, *reviews]

    def bookmark(self) -> list[str]:
        source = self.source
        return [
            f"{'review' if self.review else 'replay'} {source.words}".strip(),
            *([f"seat {self.seat.label}"] if self.seat != source.seat else []),
            *([f"line {source.line}"] if source.line else []),
            _words_to(self.stop),
        ]

    def hand_ends(self) -> list[Match]:
        return [step.after for step in self.source.record.steps if step.after.table.finished]

    def go(self, cursor: int) -> None:
        """Jump the replay to a move, and show that move's commentary, with any verdict or score."""
        self.cursor, self._asked_about = cursor, None
        step, source = self.stop.step, self.source
        if self.review and (decision := self.marks.decision(step)):
            more = (
                more_links(decision.verdict, self._may_retry(step)) if self.context.on_page else []
            )
            self.say(Panel([*decision_blocks(decision, source.you), *more]))
        said = annotated(step, source.you, source.open_seats(self.stop.hand), source.names.people)
        self.say(move_panel(said))
        if said.scored:
            self.say(hand_score_panel(said))

    def _give_notice(self) -> None:
        if self.source.notice:
            self.reply(self.source.notice)

    # Stepping

    def keywords(self) -> dict[Keyword, Handler]:
        coach: dict[Keyword, Handler] = {Keyword.REVIEW: self._start_review}
        if self.review:
            coach = {
                Keyword.ERROR: lambda _: self.go(self._error_after(self.stop.place)),
                Keyword.RETRY: self._retry,
                Keyword.SUMMARY: partial(self._summary, self.review),
            }
        stepping: dict[Keyword, Handler] = {
            Keyword.NEXT: partial(self._step, onward=True),
            Keyword.BACK: partial(self._step, onward=False),
            Keyword.START: lambda _: self.go(0),
            Keyword.END: lambda _: self.go(len(self.stops) - 1),
            Keyword.JUMP: self.answer,
            Keyword.WHAT_IF: self._what_if,
            Keyword.WHY_THIS: self._why,
            Keyword.SHOW: lambda _: self._advice().show(self.context, self.source.you),
            Keyword.FIGURES: self._figures,
        }
        return coach | stepping | self._match_keywords() | super().keywords()

    def _match_keywords(self) -> dict[Keyword, Handler]:
        """Return the commands that act on the whole match. A guest may only take a copy."""
        context, source, session = self.context, self.source, self._own_session
        own: dict[Keyword, Handler] = {Keyword.CODE: self._code}
        if context.on_page:
            own[Keyword.DOWNLOAD] = lambda _: self.say(download_panel(source.finished_hands()))
        if context.has_log:
            own[Keyword.PLAY_ON] = lambda _: play_on(context, source, self.stop)
            own |= {Keyword.LINE: self._line, Keyword.REVIEW_SEAT: self._review_seat}
        if session and not (session.start.hosted or session.start.day or source.line):
            own[Keyword.REWIND_HERE] = lambda _: rewind_to(context, source, self.stop)
        if session and self._hand_is_hidden:
            own[Keyword.REVEAL] = self._reveal
        return own

    def _code(self, _: str) -> None:
        self.say(code_panel(self.source._replace(hand=self.stop.hand).finished_hands()))

    def _reveal(self, _: str) -> None:
        cursor = self.cursor
        self._load(revealed(self.source)._replace(hand=self.source.hand))
        self.go(cursor)

    def answer(self, text: str) -> Navigation:
        if not text:
            self._step("", onward=True)
        elif wanted := re.fullmatch(r"(?:(hand|trick|move) ?)?(\d{1,9})", text):
            self._jump(wanted[1] or "move", int(wanted[2]))
        else:
            return self._what_if(text)
        return None

    def _jump(self, unit: str, number: int) -> None:
        for cursor, stop in enumerate(self.stops):
            trick = stop.trick if stop.hand == self.stop.hand else None
            if number == {"move": stop.number, "trick": trick, "hand": stop.hand}[unit]:
                return self.go(cursor)
        raise SpadesError(f"There is no {unit} {number} here.")

    def _step(self, unit: str, onward: bool) -> None:
        if (stops_at := _STOPS_AT.get(unit or "move")) is None:
            raise SpadesError("Step by a move, a trick or a hand, like `next trick`.")
        way = range(self.cursor + 1, len(self.stops)) if onward else range(self.cursor)[::-1]
        if not way:
            raise SpadesError("That is the end." if onward else "That is the start.")
        self.go(next((each for each in way if stops_at(self.stops[each].step)), way[-1]))

    def _line(self, number: str) -> None:
        source, session = self.source, self.source.session
        if not session or not (last := session.timeline.steps.abandoned):
            raise SpadesError("Nothing was rewound here, so there is only one line.")
        if not number.isdecimal():
            raise SpadesError(f"Choose `line 0`, the live line, up to `line {last}`.")
        other = Source.of_match(session, source.seat, int(number), source.revealed)
        self._load(other._replace(you=source.you))
        fork = next((place for place, lines in self.forks.items() if source.line in lines), 0)
        self.go(sum(stop.place <= fork for stop in self.stops[1:]))

    # Trying other moves

    def _what_if(self, text: str) -> Navigation:
        if not text:
            raise SpadesError("Name the move to try, like `QS` or `bid 4`.")
        if self._hand_is_hidden:
            read_action(self.stop.step.after.view(self.source.seat), text)
            raise SpadesError("Trying another move has to wait until this hand is over.")
        shown = self.source.open_seats(self.stop.hand)
        stop, action = other_move(self._hand_stops, self.stop, self.seat, shown, text)
        if min(self.source.record.known, default=inf) > stop.hand:
            return Push(WhatIfScreen(self.context, self.source, stop.place, action, f"try {text}"))
        self.say(what_if_panel(stop.step, action, self.source.you))
        self.reply("Some cards are not known, so the hand cannot be played on.")
        return None

    # The coach

    def _why(self, named: str) -> None:
        self._asked_about = self._move_for_the_coach(named)
        may_retry = self.context.on_page and self._may_retry(self._asked_about)
        self.say(why_panel(self._asked_about, self.source.you, may_retry))

    def _advice(self) -> Advice:
        step = self._asked_about or self._move_for_the_coach("")
        is_whole = self.source.is_all_open(self.stop.hand)
        return Advice.on(step, judged(step).verdict, cards_are_open=is_whole)

    def _figures(self, _: str) -> None:
        figures = self._advice().figures(self.source.you)
        if decision := self.marks.decision(self._asked_about or self.stop.step):
            figures.blocks += hindsight_blocks(decision)
        self.say(figures)

    def _move_for_the_coach(self, named: str) -> Step:
        """Return the move that the user named, or else the one on display, for the coach to judge.

        Raise an error if the hand is unfinished or the cards of the move's player are unknown.
        """
        step, source = self.stop.step, self.source
        if self._hand_is_hidden:
            raise SpadesError("That has to wait until this hand is over.")
        if named:
            step = named_move(source.record.hand(self.stop.hand), named, source.seat)
        if step.move is None:
            raise SpadesError("Step to a bid, a pass or a card first.")
        if step.seat not in source.open_seats(self.stop.hand):
            raise SpadesError(f"{step.seat.label}'s cards are not known, so the coach cannot say.")
        return step

    def _review_seat(self, typed: str) -> None:
        self._start_review("", read_seat(typed, self.source.seat, self.rules.form))

    def _start_review(self, _: str, seat: Seat | None = None) -> None:
        review = self.source.review(self.seat if seat is None else seat)
        if not review.hands:
            raise SpadesError(f"There is no finished hand to review. {self.source.notice}")
        self.seat, self.review, self._verdicts, self.cursor = review.seat, review, review.run(), 0
        self.marks = Marks(review)
        if not self.context.line_mode:
            self.go(0)

    @property
    def wait(self) -> float | None:
        return 0 if self._verdicts else None

    def work(self) -> None:
        assert self.review and self._verdicts
        is_complete = next(self._verdicts, None) is None
        self.marks = Marks(self.review)
        if not is_complete:
            return
        self._verdicts = None
        if self.cursor:  # A page would break in on the user.
            self.go(self.cursor)
            self.reply("The review is complete. `summary` sums it up.")
        else:
            self._summary(self.review, "")
            self._give_notice()

    def _summary(self, review: Review, more: str) -> None:
        if more not in ("", "all"):
            raise SpadesError("Type `summary`, or `summary all` for the good moves too.")
        words = {id(stop.step): _words_to(stop) for stop in self.stops}
        title = f"Review of {Names(None, self.source.people).called(self.seat)}"
        summary = review_panel(
            review,
            self.source.you,
            title,
            bool(more),
            lambda each: words.get(id(each.turn.step), ""),
        )
        if self.context.on_page and not more:
            words_on = "error" if review.lesson() else "next"
            summary.blocks.insert(1, Button("Step through it", words_on, icon="play"))
            summary.blocks.append(Button("List the good moves too", "summary all"))
        self.say(summary)

    def _error_after(self, place: int) -> int:
        """Return the index in `stops` of the next move after `place` that the coach marked as bad.

        If there is no later one, wrap around to the first.
        """
        errors = [cursor for cursor, s in enumerate(self.stops) if self.marks.is_error(s.step)]
        if not errors:
            so_far = "yet, and is still thinking" if self._verdicts else "on this line"
            raise SpadesError(f"The coach has marked no error {so_far}.")
        return next((each for each in errors if self.stops[each].place > place), errors[0])

    def _retry(self, _: str) -> Navigation:
        asked = (
            s for s in self.stops if s.step is self._asked_about and self.marks.is_error(s.step)
        )
        cursor = self._error_after(next(asked, self.stop).place - 1)
        self.source.record.refuse_unknown_cards("played again", self.stops[cursor].hand)
        self.cursor = cursor
        return Push(WhatIfScreen(self.context, self.source, self.stop.place, None, "retry"))
