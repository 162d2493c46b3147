"""This module opens the user's try at a daily deal, and works out its par while they play."""

import re
from concurrent.futures import Future
from contextlib import suppress
from datetime import date, timedelta
from threading import Thread

from spades_cli.app.play.session import Session
from spades_cli.errors import SpadesError
from spades_cli.game import daily
from spades_cli.game import events as ev
from spades_cli.game.match import Step, step
from spades_cli.game.scoring import Standing
from spades_cli.players.levels import PLAYERS, action_of
from spades_cli.present.daily import day_text
from spades_cli.records.formats.daily_code import PREFIX, DailyHand, DailyResult
from spades_cli.store import days
from spades_cli.store.history import Summary, summary_of
from spades_cli.store.log import Log, WriteConflict


def read_day(typed: str) -> date:
    """Return the date that was typed, by default today's. A later one is refused."""
    today, day = days.today(), None
    if typed in ("", "today", "yesterday"):
        return today - timedelta(typed == "yesterday")
    if found := re.fullmatch(r"(\d{4})[-/. ]?(\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)", typed):
        with suppress(ValueError):
            day = date(*(int(part) for part in found.groups() if part))
    if PREFIX in typed:
        raise SpadesError("That is a friend's result, which is to compare with your own.")
    if not day:
        raise SpadesError(f"{typed[:40]!r} is not a date. Write one like {today.isoformat()}.")
    if day > today:
        raise SpadesError(
            f"The deal of {day_text(day)} is not out yet. Today is {day_text(today)}."
        )
    return day


def played_for_par(day: date, number: int) -> ev.ParSet:
    """Have the expert play a day's hand in the user's seat, with the usual three computers."""
    steps = [daily.dealt(day, number)]
    while (match := steps[-1].after).in_play:
        player = PLAYERS[daily.SEATING.levels[match.table.turn] or daily.PAR_LEVEL]
        steps.append(step(match, action_of(player, match, daily.seed_of(day))))
    return ev.ParSet(number, daily.moves_in(steps), match.standing.score)


class Day:
    """This is the user's one try at a daily deal, with the par for each of its hands."""

    def __init__(self, session: Session) -> None:
        assert session.start.day
        self.session, self.date = session, session.start.day
        self._pars: dict[int, Future[ev.ParSet]] = {}

    @classmethod
    def open(cls, log: Log, day: date) -> "Day":
        """Return the user's try at this date's deal, which is begun now if they have none."""
        if begun := days.days_begun(log).get(day):
            return cls(Session(log, begun.id))
        start = ev.MatchStarted(
            daily.RULES,
            daily.SEATING,
            daily.seed_of(day),
            Standing.opening(daily.RULES),
            preset="daily",
            title=f"The daily deal of {day_text(day)}",
            day=day,
            late=day < days.today(),
        )
        return cls(Session.begin(log, [start]))

    @property
    def finished_hands(self) -> range:
        return range(1, len(self.session.timeline.first_scored) + 1)

    def par(self, number: int) -> Future[ev.ParSet]:
        """Return a hand's par. If it is not known, another thread starts to work it out."""
        if number not in self._pars:
            self._pars[number] = par = Future[ev.ParSet]()
            if saved := self.session.timeline.pars.get(number):
                par.set_result(saved)
            else:
                # A thread pool would keep the program from ending until the hand was played out.
                Thread(target=self._work_out, args=(number, par), daemon=True).start()
        return self._pars[number]

    def _work_out(self, number: int, par: Future[ev.ParSet]) -> None:
        try:
            par.set_result(played_for_par(self.date, number))
        except Exception as error:  # It is raised for whoever asks for the par.
            par.set_exception(error)

    def unsaved_par(self) -> Future[ev.ParSet] | None:
        """Return the first par of a finished hand that is not yet in the log, or None.

        None is saved before its hand is over, since it shows where the cards lie.
        """
        saved = self.session.timeline.pars
        return next((self.par(n) for n in self.finished_hands if n not in saved), None)

    def save_pars(self) -> None:
        with suppress(WriteConflict):  # The session has caught up, and will try again.
            while (par := self.unsaved_par()) and par.done():
                self.session.note_par(par.result())

    def par_steps(self, number: int) -> list[Step]:
        return daily.played_out(self.date, number, self.par(number).result().moves)

    def hands(self) -> dict[int, DailyHand]:
        """Return, by its number, each hand that the user has finished and whose par is known."""
        session, summary = self.session, summary_of(self.session.log, self.session.id)
        if not isinstance(summary, Summary):
            raise summary
        steps = session.timeline.record(session.timeline.owner).hands()
        return {
            n: DailyHand(steps[n], n in summary.aided_hands, self.par(n).result().points)
            for n in self.finished_hands
            if self.par(n).done()
        }

    def result(self) -> DailyResult:
        """Return the whole day's result. Every hand must be finished, and its par known."""
        return DailyResult(self.date, list(self.hands().values()))
