"""The event log is the only place where a match is kept."""

import weakref
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.match import IllegalMove
from spades_cli.home import log_path
from spades_cli.store.codec import decode, encode
from spades_cli.store.database import MILESTONES, connect, explained, is_current, writing
from spades_cli.store.stored_events import MALFORMED, read_form
from spades_cli.store.timeline import Timeline

# Revealing a match's cards does not make it the one that was played last.
_LAST_ACT = "(SELECT rowid FROM events WHERE type != 'aided' ORDER BY rowid DESC LIMIT 1)"
_LAST_ACT_OF_EACH = f"""(
    SELECT (SELECT rowid FROM events WHERE match = each.match AND type != 'aided'
            ORDER BY seq DESC LIMIT 1)
    FROM events AS each WHERE type = 'match_started' AND {MILESTONES})"""

# Events that came from a file were written together, so a later time means the user's own move.
_UNTOUCHED_IMPORT = """(instr(first.data, '"origin":"imported"') > 0 AND first.at IS (
    SELECT at FROM events WHERE match = first.match AND type != 'aided'
    ORDER BY seq DESC LIMIT 1))"""

# SQLite takes a bare column from the row that has the maximum.
_ARCHIVED = """(SELECT match FROM (SELECT match, archived, max(seq) FROM archive GROUP BY match)
    WHERE archived)"""


class Row(NamedTuple):
    """A row is one event as it is stored, with its number in its match."""

    seq: int
    type: str
    version: int
    at: str
    data: str

    def event(self) -> ev.Event:
        return decode(read_form(self.type, self.version, self.data))


class Overtaken(SpadesError):
    """Another terminal appended to the match first."""


class Damaged(SpadesError):
    """A match's events cannot be read, or break the rules. The message names no card."""

    def __init__(self, match_id: int, seq: int, cause: Exception | str) -> None:
        why = cause if isinstance(cause, SpadesError | str) else "Its data cannot be read."
        if isinstance(cause, IllegalMove):  # whose reason would name a player's cards
            why = f"It breaks a rule; see `spades explain {cause.refusal.rule}`."
        super().__init__(f"Match {match_id} is damaged at event {seq}: {why}")
        self.id = match_id


def now() -> str:
    """Return the time, finely enough that only events which were written together share one."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _rows(events: Sequence[ev.Event], last: int, checksum: int, at: str) -> list[tuple[Row, int]]:
    """Return a row for each event, with the running checksum up to it."""
    rows = []
    for seq, event in enumerate(events, last + 1):
        name, version, data = encode(event)
        checksum = crc32(f"{name}{version}{data}".encode(), checksum)
        rows.append((Row(seq, name, version, at, data), checksum))
    return rows


class Log:
    """The log is the SQLite file of every match's events, to which events are only ever added.

    Nothing else is stored about a match. `timeline` rebuilds one from its events, and `append`
    commits new events before anyone may see them. Several programs may have the log open at once:
    the slower of two that write to one match gets `Overtaken`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or log_path()
        with explained(self.path):
            self.db = connect(self.path)
            weakref.finalize(self, self.db.close)  # which folds the write-ahead file into the log
            if not is_current(self.db):
                from spades_cli.store.schema import upgrade

                upgrade(self.db, self.path)

    def wait_at_most(self, seconds: float) -> None:
        """Set how long a write waits for another program's to end."""
        self.db.execute(f"PRAGMA busy_timeout = {round(1000 * seconds)}")

    def query(self, sql: str, *parameters: object) -> Iterator[Any]:
        with explained(self.path):
            yield from self.db.execute(sql, parameters)

    def start(self, matches: Iterable[Sequence[ev.Event]]) -> list[int]:
        """Add new matches, all or none, and return their ids."""
        at = now()
        prepared = [_rows(events, 0, 0, at) for events in matches]  # before others must wait
        with explained(self.path), writing(self.db):
            last = self.count()
            for match_id, rows in enumerate(prepared, last + 1):
                self._insert(match_id, rows)
        return list(range(last + 1, last + 1 + len(prepared)))

    def append(self, timeline: Timeline, events: Sequence[ev.Event]) -> None:
        """Commit the events, and only then fold them into the timeline."""
        last = "SELECT seq, checksum FROM events WHERE match = ? ORDER BY seq DESC LIMIT 1"
        with explained(self.path), writing(self.db):
            ((seq, checksum),) = self.query(last, timeline.id)
            if seq != timeline.seq:
                raise Overtaken(f"Match {timeline.id} has moved on in another terminal.")
            self._insert(timeline.id, _rows(events, seq, checksum, now()))
        for event in events:
            timeline.fold(event)

    def last_seq(self, match_id: int) -> int:
        ((seq,),) = self.query("SELECT max(seq) FROM events WHERE match = ?", match_id)
        return int(seq)

    def _insert(self, match_id: int, rows: list[tuple[Row, int]]) -> None:
        values = ((match_id, *row, checksum) for row, checksum in rows)
        self.db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", values)

    def rows(self, match_id: int) -> list[Row]:
        sql = "SELECT seq, type, version, at, data FROM events WHERE match = ? ORDER BY seq"
        rows = [Row(*row) for row in self.query(sql, match_id)] if abs(match_id) < 2**63 else []
        if not rows:
            raise SpadesError(f"There is no match {match_id}. `spades history` lists them.")
        return rows

    def timeline(self, match_id: int) -> Timeline:
        """Rebuild the match from its events, checking each against the rules."""
        timeline, seq = None, 1
        rows = self.rows(match_id)
        try:
            for seq, row in enumerate(rows, 1):
                if row.seq != seq:
                    raise SpadesError("It is missing.")
                event = row.event()
                datetime.fromisoformat(row.at)  # which the checksum does not cover
                if timeline:
                    timeline.fold(event)
                elif isinstance(event, ev.MatchStarted):
                    given = sum(1 for _ in takewhile(lambda each: each.at == rows[0].at, rows))
                    timeline = Timeline(match_id, event, 0 if event.origin == "dealt" else given)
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
        """Return whether the match's checksum holds, which finds damage with no rebuilding."""
        ((text, checksum),) = self.query(
            """SELECT CAST(group_concat(type || version || data, '') AS BLOB),
                      (SELECT checksum FROM events WHERE match = ? ORDER BY seq DESC LIMIT 1)
               FROM (SELECT * FROM events WHERE match = ? ORDER BY seq)""",
            match_id,
            match_id,
        )
        return bool(crc32(text or b"") == checksum)

    def ids(self) -> list[int]:
        """Return the id of every match, newest first."""
        sql = "SELECT DISTINCT match FROM events ORDER BY match DESC"
        return [match_id for (match_id,) in self.query(sql)]

    def recent(self, played: int, imports: int) -> list[int]:
        """Return the newest matches that the user has played in, and the newest imports."""
        sql = f"""SELECT match, {_UNTOUCHED_IMPORT} FROM events AS first INDEXED BY milestones
                  WHERE {MILESTONES} AND seq = 1 AND match NOT IN {_ARCHIVED}
                  ORDER BY match DESC"""
        found, room = [], {False: played, True: imports}
        for match_id, untouched in self.query(sql):
            if room[untouched]:
                room[untouched] -= 1
                found.append(match_id)
            if not room[False]:
                break
        return found

    def hands_scored(self) -> Iterator[tuple[int, int]]:
        """Yield the match and the number of each event that scored a hand, newest first."""
        return self.query(
            "SELECT match, seq FROM events WHERE type = 'hand_scored' ORDER BY rowid DESC"
        )

    def count(self) -> int:
        ((last,),) = self.query("SELECT coalesce(max(match), 0) FROM events")
        return int(last)

    def archive(self, ids: Sequence[int], archived: bool) -> None:
        """Archive the matches or bring them back: all of them, or none if one does not exist."""
        sql = "INSERT INTO archive SELECT coalesce(max(seq), 0) + 1, ?, ?, ? FROM archive"
        with explained(self.path), writing(self.db):
            for match_id in ids:
                self.rows(match_id)
                self.db.execute(sql, (now(), match_id, archived))

    def archived(self) -> set[int]:
        return {match_id for (match_id,) in self.query(f"SELECT match FROM {_ARCHIVED}")}

    def rewound_and_unfinished(self) -> list[int]:
        sql = f"""SELECT match FROM events INDEXED BY milestones WHERE {MILESTONES} GROUP BY match
                  HAVING max(seq * (type = 'rewound')) > max(seq * (type = 'match_ended'))"""
        return [match_id for (match_id,) in self.query(sql)]

    def latest(self) -> int:
        """Return the id of the match that was last played or imported."""
        for (match_id,) in self.query(f"SELECT match FROM events WHERE rowid = {_LAST_ACT}"):
            return int(match_id)
        raise SpadesError("There are no matches yet. Start one with `spades play`.")

    def resumable(self) -> int | None:
        """Return the last unfinished match that was played, and is not archived or hosted."""
        for candidates in (_LAST_ACT, _LAST_ACT_OF_EACH):  # the first is quick, and usually right
            sql = f"""SELECT last.match FROM events AS last
                      JOIN events AS first ON first.match = last.match AND first.seq = 1
                      WHERE last.rowid IN {candidates} AND last.type != 'match_ended'
                        AND NOT instr(first.data, '"hosted":true')
                        AND NOT {_UNTOUCHED_IMPORT} AND last.match NOT IN {_ARCHIVED}
                      ORDER BY last.rowid DESC LIMIT 1"""
            for (match_id,) in self.query(sql):
                return int(match_id)
        return None
