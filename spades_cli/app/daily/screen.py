"""This module has the screen on which the user plays the four hands of a daily deal."""

from collections.abc import Mapping
from concurrent.futures import Future
from concurrent.futures import wait as wait_for
from datetime import date
from typing import Any

from spades_cli.app.daily.day import Day
from spades_cli.app.daily.result import ResultScreen, replay_of_par
from spades_cli.app.keywords import Keyword
from spades_cli.app.play.room import Room
from spades_cli.app.play.screen import PlayScreen
from spades_cli.app.screen import Context, Handler, Navigation, Screen, Switch
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game import daily
from spades_cli.present.daily import PAR_MEANS, day_panel, day_text, par_panel
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Panel, Place, panel
from spades_cli.present.position import Position
from spades_cli.store import days

_FIRST_TRY = f"{PAR_MEANS} Only your first try counts, and any help is marked."
LATELY = 2  # days for which an unfinished deal is brought to the user's notice


def screen_of_day(context: Context, when: date) -> Screen:
    """Return the table of a date's deal or, once its hands are played, its result."""
    day = Day.open(context.log(), when)
    return ResultScreen(context, day) if day.session.is_played_out else DailyScreen(context, day)


class DailyScreen(PlayScreen):
    """This screen plays a daily deal, and sets each hand's result beside par."""

    def __init__(self, context: Context, day: Day) -> None:
        self.day = day
        self._told = set(day.finished_hands)
        """The user has been shown par for these hands, or can ask for it."""
        super().__init__(context, Room(day.session, context.settings))

    def greet(self, greeting: str, remarks: object) -> None:
        about = f"The daily deal of {day_text(self.day.date)}: four hands, each scored from 0-0."
        left = [
            Button(f"The deal of {day_text(when)} is unfinished", f"daily {when}")
            for when, match in days.days_begun(self.session.log).items()
            if 0 < (self.day.date - when).days <= LATELY and not match.is_finished
        ]
        self.news.open_with(about, [*([] if self.session.match.number else [_FIRST_TRY]), *left])

    def frame(self) -> Frame:
        frame, table = super().frame(), self.view.table
        # A page shows only the last few notes, and the bids will have pushed the opening ones out.
        is_first_bid = self.session.match.number == 1 and table.bidding and frame.your_turn
        if self.context.on_page and is_first_bid and not frame.panels:
            frame.panels = [panel("Four hands, each scored from 0-0.", _FIRST_TRY)]
        return frame

    def position(self) -> Position:
        position = super().position()
        number = (self.news.finished_hand or self.session.match).number or 1
        position = position._replace(title=f"Daily deal · hand {number} of {daily.HANDS}")
        if not self.session.is_played_out:
            return position
        return position._replace(prompt="", enter="for your result", answers=("result",))

    def take_messages(self) -> list[Panel]:
        self.news.catch_up()
        if self.session.match.in_play:
            self.day.par(self.session.match.number)
        untold = [number for number in self.day.finished_hands if number not in self._told]
        if self.context.line_mode:  # where a script may have played faster than the expert
            wait_for(map(self.day.par, untold))
        for number in (each for each in untold if self.day.par(each).done()):
            self._told.add(number)
            self.say(par_panel(number, self.day.hands()[number], self.day.par_steps(number)))
        return super().take_messages()

    @property
    def wait(self) -> float | None:
        return 0 if super().wait is None and self.day.unsaved_par() else super().wait

    def thinking(self) -> Future[Any] | None:
        return self.day.unsaved_par() if super().wait is None else super().thinking()

    def work(self) -> None:
        self.day.save_pars()
        super().work()

    def bookmark(self) -> list[str]:
        return [f"daily {self.day.date}"]

    def farewell(self) -> list[str | Button]:
        if self.context.on_page:
            return []
        label = "See your result" if self.session.is_played_out else "Go on, today or later"
        return ["The daily deal is saved.", Button(label, f"daily {self.day.date}")]

    def keywords(self) -> dict[Keyword, Handler]:
        own = super().keywords()
        del own[Keyword.SCORE]  # `result` answers to that word.
        if self.news.finished_hand:  # A scored hand stands.
            del own[Keyword.UNDO]
        if self.session.is_played_out:
            for keyword in (Keyword.UNDO, Keyword.CLAIM, *self.coach.on_this_turn()):
                own.pop(keyword, None)
        return own

    def match_keywords(self) -> Mapping[Keyword, Handler]:
        return self.coach.on_finished_hands() | {
            Keyword.RESULT: self._result,
            Keyword.PAR: lambda typed: replay_of_par(self.context, self.day, typed),
        }

    def answer(self, text: str) -> Navigation:
        if not self.session.is_played_out:
            return super().answer(text)
        if text:
            raise SpadesError("The day's hands are played. `result` sums them up.")
        return self._result("")

    def _result(self, _: str) -> Navigation:
        if self.session.is_played_out:
            return Switch(ResultScreen(self.context, self.day))
        if not (hands := self.day.hands()):
            raise SpadesError("Each hand is scored from 0-0. Par is shown once a hand is over.")
        self.say(day_panel(hands, "So far today", Place.PAGE))
        return None
