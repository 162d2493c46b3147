"""The event log: the only place where a match is kept."""

import json
import weakref
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.home import home
from spades_cli.store.codec import MALFORMED, VERSION, decode, encode
from spades_cli.store.database import MILESTONES, explained, open_database, writing
from spades_cli.store.timeline import Timeline

# Revealing a match's cards does not make it the one that was played last.
_LAST_ACT = "(SELECT rowid FROM events WHERE type != 'aided' ORDER BY rowid DESC LIMIT 1)"
_LAST_ACT_OF_EACH = f"""(
    SELECT (SELECT rowid FROM events WHERE match = each.match AND type != 'aided'
            ORDER BY seq DESC LIMIT 1)
    FROM events AS each WHERE type = 'match_started' AND {MILESTONES})"""


class Row(NamedTuple):
    seq: int
    type: str
    version: int
    at: str
    data: str


class Overtaken(SpadesError):
    """Another terminal appended to the match first."""


class Damaged(SpadesError):
    def __init__(self, match_id: int, seq: int, cause: Exception | str) -> None:
        why = cause if isinstance(cause, SpadesError | str) else "Its data cannot be read."
        super().__init__(f"Match {match_id} is damaged at event {seq}: {why}")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Log:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home("data") / "spades.db"
        self.db = open_database(self.path)
        weakref.finalize(self, self.db.close)  # which folds the write-ahead file into the log

    def query(self, sql: str, *parameters: object) -> Iterator[Any]:
        with explained(self.path):
            yield from self.db.execute(sql, parameters)

    def start(self, matches: Iterable[Sequence[ev.Event]]) -> list[int]:
        """Add new matches, all or none, and return their ids."""
        with explained(self.path), writing(self.db):
            ((last,),) = self.query("SELECT coalesce(max(match), 0) FROM events")
            ids = []
            for match_id, events in enumerate(matches, last + 1):
                self._insert(match_id, 0, 0, events)
                ids.append(match_id)
            return ids

    def append(self, timeline: Timeline, events: Sequence[ev.Event]) -> None:
        """Commit the events, and only then fold them into the timeline."""
        last = "SELECT seq, checksum FROM events WHERE match = ? ORDER BY seq DESC LIMIT 1"
        with explained(self.path), writing(self.db):
            ((seq, checksum),) = self.query(last, timeline.id)
            if seq != timeline.seq:
                raise Overtaken(f"Match {timeline.id} has moved on in another terminal.")
            self._insert(timeline.id, seq, checksum, events)
        for event in events:
            timeline.fold(event)

    def _insert(self, match_id: int, last: int, checksum: int, events: Sequence[ev.Event]) -> None:
        rows, at = [], now()
        for seq, event in enumerate(events, last + 1):
            data = json.dumps(encode(event), separators=(",", ":"))
            checksum = crc32(f"{event.name}{VERSION}{data}".encode(), checksum)
            rows.append((match_id, seq, event.name, VERSION, at, data, checksum))
        self.db.conn.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def rows(self, match_id: int) -> list[Row]:
        sql = "SELECT seq, type, version, at, data FROM events WHERE match = ? ORDER BY seq"
        rows = [Row(*row) for row in self.query(sql, match_id)] if abs(match_id) < 2**63 else []
        if not rows:
            raise SpadesError(f"There is no match {match_id}. `spades history` lists them.")
        return rows

    def timeline(self, match_id: int) -> Timeline:
        """The match rebuilt from its events, each checked by the rules."""
        timeline, seq = None, 1
        rows = self.rows(match_id)
        try:
            for seq, row in enumerate(rows, 1):
                if row.seq != seq:
                    raise SpadesError("It is missing.")
                event = decode(row.type, row.version, json.loads(row.data))
                if timeline:
                    timeline.fold(event)
                elif isinstance(event, ev.MatchStarted):
                    timeline = Timeline(match_id, event)
                else:
                    raise SpadesError("A match must open with match_started.")
        except (SpadesError, *MALFORMED) as error:
            raise Damaged(match_id, seq, error) from error
        if not timeline or timeline.owed:
            raise Damaged(match_id, seq + 1, "It is missing.")
        if not self.as_written(match_id):
            raise Damaged(match_id, seq, "It or an earlier event was changed: the checksum fails.")
        return timeline

    def as_written(self, match_id: int) -> bool:
        """Whether the match's checksum holds: a check for damage that needs no rebuilding."""
        ((text, checksum),) = self.query(
            """SELECT CAST(group_concat(type || version || data, '') AS BLOB),
                      (SELECT checksum FROM events WHERE match = ? ORDER BY seq DESC LIMIT 1)
               FROM (SELECT * FROM events WHERE match = ? ORDER BY seq)""",
            match_id,
            match_id,
        )
        return bool(crc32(text) == checksum)

    def ids(self, newest: int | None = None) -> list[int]:
        """Match ids, newest first. Each is one index look-up, however long the matches are."""
        sql = """WITH RECURSIVE ids(id) AS (
                   SELECT max(match) FROM events UNION ALL
                   SELECT (SELECT max(match) FROM events WHERE match < id)
                   FROM ids WHERE id IS NOT NULL)
                 SELECT id FROM ids WHERE id IS NOT NULL LIMIT ?"""
        return [match_id for (match_id,) in self.query(sql, newest or -1)]

    def latest(self) -> int:
        """The match last played or imported."""
        for (match_id,) in self.query(f"SELECT match FROM events WHERE rowid = {_LAST_ACT}"):
            return int(match_id)
        raise SpadesError("There are no matches yet. Start one with `spades play`.")

    def resumable(self) -> int | None:
        """The unfinished match that the user began and touched last."""
        for candidates in (_LAST_ACT, _LAST_ACT_OF_EACH):  # the first is quick, and usually right
            sql = f"""SELECT last.match FROM events AS last
                      JOIN events AS first ON first.match = last.match AND first.seq = 1
                      WHERE last.rowid IN {candidates} AND last.type != 'match_ended'
                        AND iif(json_valid(first.data), json_extract(first.data, '$.origin'), '')
                            IS NOT 'imported'
                      ORDER BY last.rowid DESC LIMIT 1"""
            for (match_id,) in self.query(sql):
                return int(match_id)
        return None
