"""This module has the screen that shows the result of a finished daily deal."""

from abc import abstractmethod
from concurrent.futures import Future
from typing import Any

from spades_cli.app.daily.day import Day
from spades_cli.app.keywords import Keyword
from spades_cli.app.replay.screen import ReplayScreen
from spades_cli.app.replay.source import Source
from spades_cli.app.screen import Context, Handler, Push, Screen
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game import daily
from spades_cli.game.match import Step
from spades_cli.game.scoring import Standing
from spades_cli.present.daily import (
    against_par_text,
    day_panel,
    day_text,
    lines_to_paste,
    record_panels,
)
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Block, Copyable, Field, Form, Panel, panel, prose
from spades_cli.records.formats.daily_code import DailyResult
from spades_cli.records.formats.hand_code import write_code
from spades_cli.records.record import Record
from spades_cli.store import days


def hand_number(typed: str, last: int) -> int:
    if not last:
        raise SpadesError("That has to wait until a hand is over.")
    if typed and not (typed.isdecimal() and 1 <= int(typed) <= last):
        raise SpadesError(f"Give the number of a finished hand. The last is hand {last}.")
    return int(typed or last)


def replay_of(context: Context, steps: list[Step], name: str) -> Push:
    record = Record(daily.RULES, Standing(), steps=steps)
    return Push(ReplayScreen(context, Source(record, name, words=write_code(record))))


def replay_of_par(context: Context, day: Day, typed: str) -> Push:
    """Open the replay of a hand that the user has finished, as the expert played it."""
    number = hand_number(typed, len(day.finished_hands))
    if not day.par(number).done():
        raise SpadesError("The expert is still playing that hand.")
    return replay_of(context, day.par_steps(number), "As the expert played it")


class FinishedDayScreen(Screen):
    """This is the base class of the screens on a finished day, which wait for any missing par."""

    def __init__(self, context: Context, day: Day) -> None:
        super().__init__(context)
        self.day = day
        self.panels: list[Panel] = []
        self.work()

    @property
    def wait(self) -> float | None:
        return None if self.panels else 0

    def thinking(self) -> Future[Any] | None:
        return self.day.unsaved_par()

    def work(self) -> None:
        self.day.save_pars()
        if not self.day.unsaved_par():
            self.panels = self.panels_on(self.day.result())

    @abstractmethod
    def panels_on(self, own: DailyResult) -> list[Panel]: ...

    def frame(self) -> Frame:
        waiting = "" if self.panels else "The expert is finishing the last hand…"
        return Frame(f"Daily deal · {day_text(self.day.date)}", self.panels, prose(waiting))

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.PAR: lambda typed: replay_of_par(self.context, self.day, typed)}


class ResultScreen(FinishedDayScreen):
    """This screen shows a finished day beside par, with the lines to paste into a chat."""

    def panels_on(self, own: DailyResult) -> list[Panel]:
        pars = (Button(f"The expert's hand {n}", f"par {n}") for n in self.day.finished_hands)
        more: list[Block] = [
            Button("Review with the coach", f"review {self.day.session.id}"),
            *pars,
        ]
        table = day_panel(self.day.hands(), f"You are {against_par_text(own.against_par)}")
        if self.context.at_terminal:
            how = "`quit` prints your result, to paste. `compare` takes a friend's code."
            return [table, panel(how, title="Share it"), panel(*more, title="Go through the hands")]
        code = Field("A friend's result", "compare", meaning="Paste theirs.", takes_text=True)
        return [
            table,
            panel(Copyable("\n".join(lines_to_paste(own))), Form([code]), title="Share it"),
            Panel(more, "Go through the hands", folded=True),
            *record_panels(days.DailyRecord.of(days.days_begun(self.context.log()))),
        ]

    def bookmark(self) -> list[str]:
        return [f"daily {self.day.date}"]

    def farewell(self) -> list[str | Button]:
        is_wanted = self.context.at_terminal and self.panels
        return ["", *lines_to_paste(self.day.result())] if is_wanted else []
