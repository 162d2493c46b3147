"""This module summarizes each saved match, for the list of past matches and for statistics.

It reads only a few events, such as the start, the score of each hand and the result, so no card has
to be replayed.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import groupby
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.daily import HANDS as DAILY_HANDS
from spades_cli.game.form import Form
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Person
from spades_cli.game.seats import Seat, Side
from spades_cli.records.notation import standing_json
from spades_cli.records.rule_options import form_in
from spades_cli.store import stored_events as stored
from spades_cli.store.branches import Branches
from spades_cli.store.coach_cache import hand_key
from spades_cli.store.codec import standing_of
from spades_cli.store.log import PADS, DamagedMatch, Log
from spades_cli.store.sqlite_helpers import MILESTONES

RECENT, RECENT_IMPORTS = 20, 5
"""By default, `history` lists this many played matches and this many imported ones.

These recent matches are also checked for damage whenever they are summarized.
"""


class FirstHandScore(NamedTuple):
    """This is a hand's score from the first time that it was played to the end.

    Taking moves back and playing the hand again does not change it.
    """

    seq: int
    row: int
    """This is the database row id of the hand's score, which tells what came before or after it."""
    scored: stored.HandScored


class FirstMatchResult(NamedTuple):
    """This says who won a match the first time that it ended, even if moves were later undone."""

    winner: Side
    row: int


@dataclass
class Summary:
    """A summary holds what history and statistics need to know of one match."""

    id: int
    started: datetime
    start: stored.MatchStarted
    """This is without its rules, which for thousands of matches would take up much memory."""
    form: Form
    hands: list[stored.HandScored]
    """These are the scores of the match's hands, leaving out any that were undone."""
    winner: Side | None
    """This is the winner, or None if the match is unfinished or its ending was undone."""
    finished: list[FirstHandScore]
    given_hands: int
    """This many of the finished hands were copied from a file or a replay, not played here."""
    result: FirstMatchResult | None
    rewinds: int
    aided_from: float
    """This is the database row id from which the match counts as played with help.

    Help includes hints, taking moves back, and cards that could be known beforehand. The value is
    infinity if there was none.
    """
    rows: tuple[int, int]
    """These are the database row ids of the match's start and of its latest major event.

    A hand's score or a hint counts as major. A deal, a bid or a card does not.
    """
    aided_hands: set[int]
    """The user had help in the hands with these numbers."""
    pars: dict[int, stored.ParSet]
    names_given: list[tuple[int, Seat, str]]
    """Each is the number of a hand, a seat, and the name that its person took during that hand."""

    def name_in(self, seat: Seat, hand: int) -> str:
        """Return the name of the person whose seat this was in a hand, or "" if there is none.

        A seat is left nameless when it changes hands. Until then, a new name is a correction.
        """
        first = {Seat[name]: who for name, who in self.start.seats.items()}.get(seat)
        name = first.name if isinstance(first, Person) else ""
        for given_in, _, given in (each for each in self.names_given if each[1] == seat):
            if not given and given_in > hand:
                break
            name = given
        return name

    @property
    def is_finished(self) -> bool:
        """This is true once the match has a winner or, for a daily deal, all its hands."""
        return len(self.hands) == DAILY_HANDS if self.start.day else self.winner is not None

    @property
    def owner(self) -> Seat:
        return Seat[self.start.owner]

    @property
    def side(self) -> Side:
        """This is the side on which the user played."""
        return self.form.side_of(self.owner)

    @property
    def standing(self) -> Standing:
        return standing_of(self.hands[-1] if self.hands else self.start)

    @property
    def aided(self) -> bool:
        return self.aided_from < inf

    def own_hands(self) -> list["OwnHand"]:
        """Return the finished hands that the user played here."""
        return [
            OwnHand(self, number, hand_key(self.id, hand.seq, standing_of(hand.scored)))
            for number, hand in enumerate(self.finished, 1)
            if number > self.given_hands
        ]

    def json(self) -> dict[str, Any]:
        described = ("title", "preset", "level", "origin", "hosted")
        return {
            "id": self.id,
            "started": self.started.isoformat(timespec="seconds"),
            **{key: getattr(self.start, key) for key in described},
            "partner": self.start.partner or None,
            "seed": None if self.winner is None else self.start.seed,
            "winner": None if self.winner is None else self.winner.name,
            "rewinds": self.rewinds,
            "aided": self.aided,
            **standing_json(self.standing),
            "hands": len(self.hands),
            "finished": self.is_finished,
            **({"day": self.start.day.isoformat()} if self.start.day else {}),
        }


class OwnHand(NamedTuple):
    """This is a finished hand that the user played in this program, not an imported one."""

    match: Summary
    number: int
    key: str
    """The coach's review of this hand is stored in the cache under this key."""


def summaries(log: Log, only_recent: bool = False) -> list[Summary | DamagedMatch]:
    """Return a summary of each match, oldest first, or an error in place of a damaged one.

    Score pads are left out, since they say nothing of the user's own play.
    """
    recent = log.recent(RECENT, RECENT_IMPORTS)
    found = _folded(log, recent if only_recent else None, recent)
    _mark_twins([match for match in found if isinstance(match, Summary)])
    return found


def summaries_of(log: Log, ids: list[int]) -> list[Summary | DamagedMatch]:
    return _folded(log, ids, [])


def summary_of(log: Log, match_id: int) -> Summary | DamagedMatch:
    (match,) = _folded(log, [match_id], [match_id])
    return match


def latest_hands(log: Log) -> Iterator[OwnHand]:
    """Yield the hands that the user has played to the end, newest first, even any later undone."""

    @cache
    def hands_of(match_id: int) -> dict[int, OwnHand]:
        match = summary_of(log, match_id)
        if isinstance(match, DamagedMatch):
            return {}
        return {match.finished[hand.number - 1].seq: hand for hand in match.own_hands()}

    return (hands_of(match)[seq] for match, seq in log.hands_scored() if seq in hands_of(match))


def _folded(log: Log, only: list[int] | None, checked: list[int]) -> list[Summary | DamagedMatch]:
    which = f"AND match NOT IN {PADS} "
    which += "" if only is None else "AND match IN (SELECT value FROM json_each(?))"
    ids = [] if only is None else [json.dumps(only)]
    rows = log.query(
        f"SELECT match, rowid, seq, type, version, at, data FROM events INDEXED BY milestones "
        f"WHERE {MILESTONES} {which} ORDER BY match, seq",
        *ids,
    )
    given = dict(log.query(f"SELECT match, given_events FROM matches WHERE 1 {which}", *ids))
    found: list[Summary | DamagedMatch] = []
    for match_id, milestones in groupby(rows, itemgetter(0)):
        try:
            if match_id in checked and not log.as_written(match_id):
                log.rebuilt(match_id)  # raises, and says where
            found.append(_summary(match_id, list(milestones), given.get(match_id, 0)))
        except DamagedMatch as damage:
            found.append(damage)
    return found


def _mark_twins(matches: list[Summary]) -> None:
    """Mark as played with help each match that has the same seed as an earlier one.

    The same seed deals the same cards, so the user could have known them. The earlier match is
    marked too, if it was still going on when the later one began.
    """
    first_with: dict[int, Summary] = {}
    for match in matches:
        first = first_with.setdefault(match.start.seed, match)
        if first is not match:
            match.aided_from = 0
            if first.winner is None or first.rows[1] > match.rows[0]:
                first.aided_from = min(first.aided_from, match.rows[0])


def _summary(match_id: int, milestones: list[Any], given_events: int) -> Summary:
    (_, first_row, seq, name, version, began, text), *later = milestones
    results, finished = Branches[stored.StoredEvent](), list[FirstHandScore]()
    result, aided_hands, pars, names_given = None, set(), {}, []
    try:
        start, started = stored.read_stored(name, version, text), datetime.fromisoformat(began)
        if not isinstance(start, stored.MatchStarted):
            raise SpadesError("A match must open with match_started.")
        form = form_in(start.rules)
        aided_from = 0 if start.origin in ("chosen", "continued") else inf
        for _, row, seq, name, version, _, text in later:
            match saved := stored.read_stored(name, version, text):
                case stored.HandScored():
                    results.add(saved, seq)
                    if len(results.live) > len(finished):
                        finished.append(FirstHandScore(seq, row, saved))
                case stored.MatchEnded(winner):
                    results.add(saved, seq)
                    result = result or FirstMatchResult(Side[winner], row)
                case stored.Rewound(to):
                    results.rewind(to)
                    aided_from = min(aided_from, row)
                    aided_hands.add(len(results.live) + 1)
                case stored.Aided(seat=seat) if seat == start.owner:
                    aided_from = min(aided_from, row)
                    aided_hands.add(len(results.live) + 1)
                case stored.SeatTaken(seat, Person(given)):
                    names_given.append((len(results.live) + 1, Seat[seat], given))
                case stored.ParSet(hand):
                    pars[hand] = saved
    except (SpadesError, *stored.MALFORMED) as error:
        raise DamagedMatch(match_id, seq, error) from error
    last = results.live[-1].item if results.live else None
    return Summary(
        match_id,
        started,
        msgspec.structs.replace(start, rules={}),
        form,
        hands=[node.item for node in results.live if isinstance(node.item, stored.HandScored)],
        winner=Side[last.winner] if isinstance(last, stored.MatchEnded) else None,
        finished=finished,
        given_hands=sum(hand.seq <= given_events for hand in finished),
        result=result,
        rewinds=results.abandoned,
        aided_from=aided_from,
        rows=(first_row, milestones[-1][1]),
        aided_hands=aided_hands,
        pars=pars,
        names_given=names_given,
    )
