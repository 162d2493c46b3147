"""This module reads many score pads at once, for the list of matches and for the standings.

It trusts each pad's checksum, and so need not check every entry against the rules again.
"""

import json
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.pad import Pad
from spades_cli.records.notation import standing_json
from spades_cli.store import stored_events as stored
from spades_cli.store.branches import Branches
from spades_cli.store.codec import blank_pad_of, pad_hand_of
from spades_cli.store.log import PAD, DamagedMatch, Log


class PadSummary(NamedTuple):
    """This is a score pad as it now stands, with its place in the log."""

    id: int
    started: datetime
    start: stored.PadStarted
    pad: Pad
    rewinds: int
    entries: list[stored.PadEntered]
    """These are all the entries that were ever written on it, even if taken back since."""
    imported_entries: int
    """This many of the first entries came from a file."""

    def json(self) -> dict[str, Any]:
        """Return the keys that any other match has in `history --json`, and the players' names."""
        pad = self.pad
        return {
            "id": self.id,
            "started": self.started.isoformat(timespec="seconds"),
            "title": pad.title,
            "preset": self.start.preset,
            "level": "human",
            "partner": "human",
            "origin": PAD,
            "hosted": False,
            "seed": None,
            "winner": None if pad.winner is None else pad.winner.name,
            "rewinds": self.rewinds,
            "aided": False,
            **standing_json(pad.standing),
            "hands": len(pad.scored),
            "finished": pad.over,
            "players": {seat.name: name for seat, name in pad.names.items()},
        }


def pad_summaries(log: Log, only: list[int] | None = None) -> list[PadSummary | DamagedMatch]:
    """Return each score pad, or those among the ids in `only`, or an error for a damaged one."""
    ids = [each for each in log.with_origin(PAD) if only is None or each in only]
    rows = log.query(
        """SELECT match, seq, type, version, at, data FROM events
           WHERE match IN (SELECT value FROM json_each(?)) ORDER BY match, seq""",
        json.dumps(ids),
    )
    found: list[PadSummary | DamagedMatch] = []
    for match_id, events in groupby(list(rows), itemgetter(0)):
        try:
            if not log.as_written(match_id):
                log.rebuilt(match_id)  # raises, and says where
            found.append(_summary(match_id, list(events)))
        except DamagedMatch as damage:
            found.append(damage)
    return found


def _summary(match_id: int, rows: list[Any]) -> PadSummary:
    (_, seq, name, version, began, text), *later = rows
    entries, written, imported = Branches[stored.PadEntered](), [], 0
    try:
        start, started = stored.read_stored(name, version, text), datetime.fromisoformat(began)
        if not isinstance(start, stored.PadStarted):
            raise SpadesError("A score pad must open with pad_started.")
        for _, seq, name, version, at, text in later:
            if isinstance(saved := stored.read_stored(name, version, text), stored.PadEntered):
                entries.add(saved, seq)
                written.append(saved)
                imported += start.imported and at == began  # Such events were written together.
            elif isinstance(saved, stored.Rewound):
                entries.rewind(saved.to)
        latest = {node.item.hand: node.item for node in entries.live}
        pad = replace(blank_pad_of(start), hands=tuple(map(pad_hand_of, latest.values())))
    except (SpadesError, *stored.MALFORMED) as error:
        raise DamagedMatch(match_id, seq, error) from error
    return PadSummary(match_id, started, start, pad, entries.abandoned, written, imported)
