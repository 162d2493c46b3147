"""This module finds the daily deals that the user has played, and adds up their results."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any, NamedTuple

from spades_cli.game import daily
from spades_cli.store.codec import standing_of
from spades_cli.store.history import Summary, summaries_of
from spades_cli.store.log import DAILY, DamagedMatch, Log


def today() -> date:
    return date.today()


def days_begun(log: Log) -> dict[date, Summary]:
    """Return the user's first try at each daily deal that they have begun."""
    return days_among(summaries_of(log, log.with_origin(DAILY)))


def days_among(matches: Iterable[Summary | DamagedMatch]) -> dict[date, Summary]:
    days: dict[date, Summary] = {}
    for match in matches:
        if isinstance(match, Summary) and match.start.day:
            days.setdefault(match.start.day, match)
    return days


def against_par(match: Summary) -> dict[int, int]:
    """Return by how much the user beat par in each finished hand whose par is known."""
    return {
        number: daily.margin(standing_of(hand).score) - daily.margin(par.figures)
        for number, hand in enumerate(match.hands, 1)
        if number in match.pars and (par := match.pars[number].points)
    }


class DailyRecord(NamedTuple):
    """These are the user's results over all their daily deals."""

    days: int
    """This many days were played to the end."""
    streak: int
    """This many days in a row, up to today or yesterday, were begun on their date and finished."""
    best_streak: int
    unaided: list[int]
    """These are the results against par of the hands that were played without help."""
    aided: list[int]

    @classmethod
    def of(cls, days: dict[date, Summary]) -> "DailyRecord":
        finished = {day: match for day, match in days.items() if match.is_finished}
        runs: dict[date, int] = {}
        for day in sorted(day for day, match in finished.items() if not match.start.late):
            runs[day] = runs.get(day - timedelta(1), 0) + 1
        results: dict[bool, list[int]] = {False: [], True: []}
        for match in days.values():
            for number, points in against_par(match).items():
                results[number in match.aided_hands].append(points)
        streak = runs.get(today()) or runs.get(today() - timedelta(1), 0)
        best = max(runs.values(), default=0)
        return cls(len(finished), streak, best, results[False], results[True])

    def json(self) -> dict[str, Any]:
        return {
            "days": self.days,
            "streak": self.streak,
            "best_streak": self.best_streak,
            "unaided": _totals(self.unaided),
            "aided": _totals(self.aided),
        }


def _totals(results: list[int]) -> dict[str, int]:
    return {
        "hands": len(results),
        "against_par": sum(results),
        "par_or_better": sum(points >= 0 for points in results),
    }
