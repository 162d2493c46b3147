"""Each match in brief, folded from its few milestone events without replaying the cards."""

from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.scoring import Standing
from spades_cli.store.cache import hand_key
from spades_cli.store.codec import MALFORMED, Json, parsed, standing_from, standing_json
from spades_cli.store.database import MILESTONES
from spades_cli.store.log import Damaged, Log

RECENT, RECENT_IMPORTS = 20, 5
"""How many matches `history` lists by default. These also have their checksums verified."""
_DESCRIPTION = ("title", "preset", "level", "partner", "origin", "known_deals")


class Summary(NamedTuple):
    id: int
    started: str
    title: str
    preset: str
    level: str
    partner: str
    origin: str
    known_deals: int
    seed: int
    standing: Standing
    winner: str | None
    scored: dict[int, Json]
    """The data of each hand_scored event on the live line, by the event's number."""
    rewinds: int
    aided: bool
    given_hands: int
    """How many of the scored hands came whole from a file or a replay."""
    first_row: int
    last_row: int
    """Where its first and last milestones stand in the whole log."""

    @property
    def hands(self) -> list[Json]:
        return list(self.scored.values())

    def hand_keys(self) -> list[str]:
        return [hand_key(self.id, seq, standing_from(hand)) for seq, hand in self.scored.items()]

    def json(self) -> Json:
        plain = {
            key: value
            for key, value in self._asdict().items()
            if key
            not in ("standing", "known_deals", "scored", "given_hands", "first_row", "last_row")
        }
        return (
            plain
            | standing_json(self.standing)
            | {"hands": len(self.scored), "finished": bool(self.winner)}
            | {"seed": self.seed if self.winner else None}
        )


def summaries(log: Log, only_recent: bool = False) -> list[Summary | Damaged]:
    """Oldest first. A damaged match is given as its error, so that it hides no other."""
    recent = log.recent(RECENT, RECENT_IMPORTS)
    only_recent = only_recent and bool(recent)
    which = f"AND match IN ({','.join('?' * len(recent))})" if only_recent else ""
    rows = log.query(
        f"SELECT match, rowid, seq, type, version, at, data FROM events INDEXED BY milestones "
        f"WHERE {MILESTONES} {which} ORDER BY match, seq",
        *(recent if only_recent else ()),
    )
    found: list[Summary | Damaged] = []
    for match_id, milestones in groupby(rows, itemgetter(0)):
        try:
            if match_id in recent and not log.as_written(match_id):
                log.timeline(match_id)  # raises, and says where
            found.append(_summary(match_id, list(milestones)))
        except Damaged as damage:
            found.append(damage)
    return _with_twins_aided(found)


def _with_twins_aided(matches: list[Summary | Damaged]) -> list[Summary | Damaged]:
    """A match that repeats a seed was chosen. So was the first, if its seed was still hidden."""
    first_with: dict[int, Summary] = {}
    twins = set()
    for match in matches:
        if isinstance(match, Summary):
            first = first_with.setdefault(match.seed, match)
            if first is not match:
                still_hidden = not first.winner or first.last_row > match.first_row
                twins |= {match.id, first.id} if still_hidden else {match.id}
    return [
        match._replace(aided=True) if isinstance(match, Summary) and match.id in twins else match
        for match in matches
    ]


def _summary(match_id: int, milestones: list[Any]) -> Summary:
    results: list[tuple[int, Json]] = []
    start: Json = {}
    given = set()
    seq, started, winner, rewinds, aided = 1, "", None, 0, False
    try:
        for _, _, seq, name, version, at, text in milestones:
            data = parsed(name, version, text)
            if name == ev.HandScored.name:
                results.append((seq, data))
                if at == milestones[0][5] and start["origin"] != "dealt":
                    given.add(seq)
            elif name == ev.MatchStarted.name:
                start, started = data, datetime.fromisoformat(at).isoformat(timespec="seconds")
            elif name == ev.MatchEnded.name:
                winner = data["winner"]
            elif name == ev.Rewound.name:
                while results and results[-1][0] > data["to"]:
                    results.pop()
                winner, rewinds, aided = None, rewinds + 1, True
            else:
                aided = True
        described = {key: start[key] for key in _DESCRIPTION}
        return Summary(
            match_id,
            started,
            seed=int(start["seed"]),
            standing=standing_from(results[-1][1] if results else start),
            winner=winner,
            scored=dict(results),
            rewinds=rewinds,
            aided=aided or start["origin"] in ("chosen", "continued"),
            given_hands=sum(seq in given for seq, _ in results),
            first_row=milestones[0][1],
            last_row=milestones[-1][1],
            **described,
        )
    except (SpadesError, *MALFORMED) as error:
        raise Damaged(match_id, seq, error) from error
