"""Each match in brief, folded from its few milestone events without replaying the cards."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.scoring import Standing
from spades_cli.store.cache import hand_key
from spades_cli.store.codec import MALFORMED, Json, check_known, standing_from, standing_json
from spades_cli.store.database import MILESTONES
from spades_cli.store.log import Damaged, Log

RECENT = 20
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
    seed: int | None
    """Hidden until the match is over."""
    standing: Standing
    winner: str | None
    scored: dict[int, Json]
    """The data of each hand_scored event on the live line, by the event's number."""
    rewinds: int
    aided: bool

    @property
    def hands(self) -> list[Json]:
        return list(self.scored.values())

    def hand_keys(self) -> list[str]:
        return [hand_key(self.id, seq, standing_from(hand)) for seq, hand in self.scored.items()]

    def json(self) -> Json:
        plain = {
            key: value
            for key, value in self._asdict().items()
            if key not in ("standing", "known_deals", "scored")
        }
        return (
            plain
            | standing_json(self.standing)
            | {"hands": len(self.scored), "finished": bool(self.winner)}
        )


def summaries(log: Log, newest: int | None = None) -> Iterator[Summary | Damaged]:
    """Oldest first. A damaged match is yielded as its error, so that it hides no other."""
    recent = log.ids(newest or RECENT)
    rows = log.query(
        f"SELECT match, seq, type, version, at, data FROM events INDEXED BY milestones "
        f"WHERE {MILESTONES} AND match >= ? ORDER BY match, seq",
        recent[-1] if newest and recent else 0,
    )
    for match_id, milestones in groupby(rows, itemgetter(0)):
        try:
            if match_id in recent and not log.as_written(match_id):
                log.timeline(match_id)  # raises, and says where
            yield _summary(match_id, milestones)
        except Damaged as damage:
            yield damage


def _summary(match_id: int, milestones: Iterable[Any]) -> Summary:
    results: list[tuple[int, Json]] = []
    start: Json = {}
    seq, started, winner, rewinds, aided = 1, "", None, 0, False
    try:
        for _, seq, name, version, at, text in milestones:
            check_known(name, version)
            data = json.loads(text)
            if name == ev.HandScored.name:
                results.append((seq, data))
            elif name == ev.MatchStarted.name:
                start, started = data, datetime.fromisoformat(at).isoformat()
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
            seed=start["seed"] if winner else None,
            standing=standing_from(results[-1][1] if results else start),
            winner=winner,
            scored=dict(results),
            rewinds=rewinds,
            aided=aided,
            **described,
        )
    except (SpadesError, *MALFORMED) as error:
        raise Damaged(match_id, seq, error) from error
