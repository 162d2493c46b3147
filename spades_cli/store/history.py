"""Each match in brief, folded from its few milestone events without replaying the cards."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat, Team
from spades_cli.records.notation import standing_json
from spades_cli.store import forms
from spades_cli.store.branches import Branches
from spades_cli.store.cache import hand_key
from spades_cli.store.codec import standing_of
from spades_cli.store.database import MILESTONES
from spades_cli.store.log import Damaged, Log

RECENT, RECENT_IMPORTS = 20, 5
"""How many matches `history` lists by default. These also have their checksums verified."""


@dataclass
class Summary:
    id: int
    started: datetime
    start: forms.MatchStarted
    hands: dict[int, forms.HandScored]
    """Those on the live line, by the number of the event."""
    given_hands: int
    """How many of them came whole from a file or a replay."""
    winner: Team | None
    rewinds: int
    aided: bool
    rows: tuple[int, int]
    """Where its first and last milestones stand in the whole log."""

    @property
    def owner(self) -> Seat:
        return Seat[self.start.owner]

    @property
    def standing(self) -> Standing:
        return standing_of(next(reversed(self.hands.values()), self.start))

    def hand_keys(self) -> list[str]:
        return [hand_key(self.id, seq, standing_of(hand)) for seq, hand in self.hands.items()]

    def json(self) -> dict[str, Any]:
        described = ("title", "preset", "level", "partner", "origin", "hosted")
        return {
            "id": self.id,
            "started": self.started.isoformat(timespec="seconds"),
            **{key: getattr(self.start, key) for key in described},
            "seed": None if self.winner is None else self.start.seed,
            "winner": None if self.winner is None else self.winner.name,
            "rewinds": self.rewinds,
            "aided": self.aided,
            **standing_json(self.standing),
            "hands": len(self.hands),
            "finished": self.winner is not None,
        }


class OwnHand(NamedTuple):
    match: int
    number: int
    key: str
    """Of its review, in the cache."""
    imported: bool


def summaries(log: Log, only_recent: bool = False) -> list[Summary | Damaged]:
    """Oldest first. A damaged match is given as its error, so that it hides no other."""
    recent = log.recent(RECENT, RECENT_IMPORTS)
    found = _folded(log, recent if only_recent else None, recent)
    _mark_twins([match for match in found if isinstance(match, Summary)])
    return found


def latest_hands(log: Log) -> Iterator[OwnHand]:
    """The finished hands on the live lines that the user played here, newest first."""

    @cache
    def hands_of(match_id: int) -> dict[int, OwnHand]:
        (match,) = _folded(log, [match_id], [match_id])
        if isinstance(match, Damaged):
            return {}
        imported, hands = match.start.origin == "imported", enumerate(match.hand_keys(), 1)
        own = (OwnHand(match_id, number, key, imported) for number, key in hands)
        return dict(list(zip(match.hands, own, strict=True))[match.given_hands :])

    sql = "SELECT match, seq FROM events WHERE type = 'hand_scored' ORDER BY rowid DESC"
    return (hands_of(match)[seq] for match, seq in log.query(sql) if seq in hands_of(match))


def _folded(log: Log, only: list[int] | None, checked: list[int]) -> list[Summary | Damaged]:
    which = "" if only is None else "AND match IN (SELECT value FROM json_each(?))"
    rows = log.query(
        f"SELECT match, rowid, seq, type, version, at, data FROM events INDEXED BY milestones "
        f"WHERE {MILESTONES} {which} ORDER BY match, seq",
        *([json.dumps(only)] if which else []),
    )
    found: list[Summary | Damaged] = []
    for match_id, milestones in groupby(rows, itemgetter(0)):
        try:
            if match_id in checked and not log.as_written(match_id):
                log.timeline(match_id)  # raises, and says where
            found.append(_summary(match_id, list(milestones)))
        except Damaged as damage:
            found.append(damage)
    return found


def _mark_twins(matches: list[Summary]) -> None:
    """A match that repeats a seed was chosen. So was the first, if its seed was still hidden."""
    first_with: dict[int, Summary] = {}
    for match in matches:
        first = first_with.setdefault(match.start.seed, match)
        if first is not match:
            match.aided = True
            first.aided |= first.winner is None or first.rows[1] > match.rows[0]


def _summary(match_id: int, milestones: list[Any]) -> Summary:
    (_, first_row, seq, name, version, began, text), *later = milestones
    results, helped, given = Branches[forms.Form](), False, 0
    try:
        start, started = forms.read_form(name, version, text), datetime.fromisoformat(began)
        if not isinstance(start, forms.MatchStarted):
            raise SpadesError("A match must open with match_started.")
        for _, _, seq, name, version, at, text in later:
            match form := forms.read_form(name, version, text):
                case forms.HandScored() | forms.MatchEnded():
                    results.add(form, seq)
                    given = seq if at == began and start.origin != "dealt" else given
                case forms.Rewound(to):
                    results.rewind(to)
                case forms.Aided(seat=seat):
                    helped |= seat == start.owner
    except (SpadesError, *forms.MALFORMED) as error:
        raise Damaged(match_id, seq, error) from error
    hands = {n.seq: n.item for n in results.live if isinstance(n.item, forms.HandScored)}
    last = results.live[-1].item if results.live else None
    return Summary(
        match_id,
        started,
        start,
        hands,
        given_hands=sum(seq <= given for seq in hands) if given else 0,
        winner=Team[last.winner] if isinstance(last, forms.MatchEnded) else None,
        rewinds=results.abandoned,
        aided=helped or results.abandoned > 0 or start.origin in ("chosen", "continued"),
        rows=(first_row, milestones[-1][1]),
    )
