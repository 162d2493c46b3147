"""This module saves each match to an SQLite file as a list of events, and loads it again."""

import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.match import IllegalMove
from spades_cli.paths import log_path
from spades_cli.store.codec import decode, encode
from spades_cli.store.pad_timeline import PadTimeline
from spades_cli.store.sqlite_helpers import MILESTONES, explained, writing
from spades_cli.store.stored_events import MALFORMED, read_stored
from spades_cli.store.timeline import Timeline

PAD, DAILY = "pad", "daily"
"""The database table `matches` gives these as the origin of a score pad and of a daily deal."""

# Revealing a match's cards does not make it the one that was played last.
_LAST_ACT = "(SELECT rowid FROM events WHERE type != 'aided' ORDER BY rowid DESC LIMIT 1)"
_LAST_ACT_OF_EACH = f"""(
    SELECT (SELECT rowid FROM events WHERE match = each.match AND type != 'aided'
            ORDER BY seq DESC LIMIT 1)
    FROM events AS each WHERE type = 'match_started' AND {MILESTONES})"""

# Nobody has moved in such an import since it was read from its file.
_UNTOUCHED_IMPORT = """(matches.origin = 'imported' AND NOT EXISTS (
    SELECT 1 FROM events
    WHERE match = matches.match AND seq > matches.given_events AND type != 'aided'))"""

PADS = f"(SELECT match FROM matches WHERE origin = '{PAD}')"

# SQLite takes a bare column from the row that has the maximum.
_ARCHIVED = """(SELECT match FROM (SELECT match, archived, max(seq) FROM archive GROUP BY match)
    WHERE archived)"""


class Row(NamedTuple):
    """A row is one event as the database stores it. `seq` counts its match's events from 1."""

    seq: int
    type: str
    version: int
    at: str
    data: str

    def event(self) -> ev.Event:
        return decode(read_stored(self.type, self.version, self.data))


class WriteConflict(SpadesError):
    """A move could not be saved, because another terminal had just added to the same match."""


class DamagedMatch(SpadesError):
    """A saved match cannot be read, or its moves break the rules.

    The message never names a card, since that could give away a hidden hand.
    """

    def __init__(self, match_id: int, seq: int, cause: Exception | str) -> None:
        why = cause if isinstance(cause, SpadesError | str) else "Its data cannot be read."
        if isinstance(cause, IllegalMove):  # whose reason would name a player's cards
            why = f"It breaks the rule `{cause.refusal.rule}`."
        super().__init__(f"Match {match_id} is damaged at event {seq}: {why}")
        self.id = match_id


def now() -> str:
    """Return the present time, as the log stores it."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _rows(
    events: Sequence[ev.Event], last: int, checksum: int, at: str
) -> list[tuple[object, ...]]:
    """Return the values to store for each event: the fields of a `Row`, then a checksum.

    Each checksum covers that event and all the earlier ones in its match.
    """
    rows: list[tuple[object, ...]] = []
    for seq, event in enumerate(events, last + 1):
        name, version, data = encode(event)
        checksum = crc32(f"{name}{version}{data}".encode(), checksum)
        rows.append((seq, name, version, at, data, checksum))
    return rows


def _beginning(match_id: int, start: ev.Event, first_events: int) -> dict[str, object]:
    """Return the row for the database table `matches`, which says how a match began."""
    if isinstance(start, ev.PadStarted):
        return {"match": match_id, "origin": PAD, "hosted": False, "given_events": 0}
    assert isinstance(start, ev.MatchStarted)
    return {
        "match": match_id,
        "origin": DAILY if start.day else start.origin,
        "hosted": start.hosted,
        "given_events": 0 if start.origin == "dealt" else first_events,
    }


class Log:
    """The log is the SQLite file of every match's events, to which events are only ever added.

    No position or score is stored. `timeline` rebuilds a match from its events, and `append`
    commits new events before anyone may see them. Several programs may have the log open at once:
    the slower of two that write to one match gets `WriteConflict`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or log_path()
        from spades_cli.store.schema import open_log  # A file's replay needs no sqlite-utils.

        with explained(self.path):
            self.db = open_log(self.path)
        weakref.finalize(self, self.db.close)  # which folds the write-ahead file into the log

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make the `with` block one transaction, so that all its writes are saved or none is."""
        with explained(self.path), writing(self.db.conn):
            yield

    def wait_at_most(self, seconds: float) -> None:
        """Set how long a write will wait while another program is writing to the database."""
        self.db.execute(f"PRAGMA busy_timeout = {round(1000 * seconds)}")

    def query(self, sql: str, *parameters: object) -> Iterator[Any]:
        with explained(self.path):
            yield from self.db.execute(sql, parameters)

    def start(self, matches: Iterable[Sequence[ev.Event]]) -> list[int]:
        """Save new matches, each given as a list of its first events, and return their ids.

        Either all are saved or none is. Unless a match begins with a fresh shuffle, these events
        are marked as coming from elsewhere, such as a file or a replay.
        """
        at = now()
        # They are encoded first, since other programs wait for the transaction.
        prepared = [(events[0], _rows(events, 0, 0, at)) for events in matches]
        with self.transaction():
            numbered = dict(enumerate(prepared, self.count() + 1))
            self.db.table("matches").insert_all(
                _beginning(match_id, start, len(rows))
                for match_id, (start, rows) in numbered.items()
            )
            self._insert(
                (match_id, *row) for match_id, (_, rows) in numbered.items() for row in rows
            )
        return list(numbered)

    def append(self, timeline: Timeline | PadTimeline, events: Sequence[ev.Event]) -> None:
        """Save new events to the database, and only then apply them to the match in memory."""
        last = "SELECT seq, checksum FROM events WHERE match = ? ORDER BY seq DESC LIMIT 1"
        with self.transaction():
            ((seq, checksum),) = self.query(last, timeline.id)
            if seq != timeline.seq:
                raise WriteConflict(f"Match {timeline.id} has moved on in another terminal.")
            self._insert((timeline.id, *row) for row in _rows(events, seq, checksum, now()))
        for event in events:
            timeline.fold(event)

    def last_seq(self, match_id: int) -> int:
        ((seq,),) = self.query("SELECT max(seq) FROM events WHERE match = ?", match_id)
        return int(seq)

    def last_row(self) -> int:
        """Return a number that grows whenever any match gains an event."""
        ((row,),) = self.query("SELECT coalesce(max(rowid), 0) FROM events")
        return int(row)

    def _insert(self, rows: Iterable[tuple[object, ...]]) -> None:
        columns = ("match", *Row._fields, "checksum")
        self.db.table("events").insert_all(chain([columns], rows))

    def rows(self, match_id: int) -> list[Row]:
        """Return a match's events as they are stored. Raise an error if there is no such match."""
        found = self.db.table("events").rows_where(
            "match = ?", [match_id], order_by="seq", select=", ".join(Row._fields)
        )
        with explained(self.path):
            rows = [Row(**row) for row in found] if abs(match_id) < 2**63 else []
        if not rows:
            raise SpadesError(f"There is no match {match_id}.", Button("See the list", "history"))
        return rows

    def given_events(self, match_id: int) -> int:
        """Return how many of the match's first events came from a file or a replay."""
        sql = "SELECT given_events FROM matches WHERE match = ?"
        return sum(given for (given,) in self.query(sql, match_id))

    def timeline(self, match_id: int) -> Timeline:
        """Rebuild a match that was played with our cards, or raise an error if it is a pad."""
        if isinstance(timeline := self.rebuilt(match_id), PadTimeline):
            raise SpadesError(
                f"Match {match_id} is a score pad, so its cards are not known.",
                Button("Open it", f"pad {match_id}"),
            )
        return timeline

    def pad_timeline(self, match_id: int) -> PadTimeline:
        """Rebuild a score pad, or raise an error if the match is not one."""
        if not isinstance(timeline := self.rebuilt(match_id), PadTimeline):
            raise SpadesError(
                f"Match {match_id} is not a score pad.", Button("See the list", "history")
            )
        return timeline

    def origin(self, match_id: int) -> str:
        """Return how a match began, such as "dealt" or "pad", or "" if there is no such match."""
        sql = "SELECT origin FROM matches WHERE match = ?"
        return "".join(origin for (origin,) in self.query(sql, min(abs(match_id), 2**62)))

    def with_origin(self, origin: str) -> list[int]:
        """Return the ids of the matches that began in this way, oldest first."""
        sql = "SELECT match FROM matches WHERE origin = ? ORDER BY match"
        return [match_id for (match_id,) in self.query(sql, origin)]

    def hosted(self) -> list[int]:
        sql = "SELECT match FROM matches WHERE hosted ORDER BY match"
        return [match_id for (match_id,) in self.query(sql)]

    def rebuilt(self, match_id: int) -> Timeline | PadTimeline:
        """Rebuild a match or a score pad from its events, checking each against the rules."""
        timeline: Timeline | PadTimeline | None = None
        seq = 1
        rows, given = self.rows(match_id), self.given_events(match_id)
        try:
            for seq, row in enumerate(rows, 1):
                if row.seq != seq:
                    raise SpadesError("It is missing.")
                event = row.event()
                datetime.fromisoformat(row.at)  # which the checksum does not cover
                if timeline:
                    timeline.fold(event)
                elif isinstance(event, ev.MatchStarted):
                    timeline = Timeline(match_id, event, given)
                elif isinstance(event, ev.PadStarted):
                    timeline = PadTimeline(match_id, event)
                else:
                    raise SpadesError("A match must open with match_started.")
        except (SpadesError, *MALFORMED) as error:
            raise DamagedMatch(match_id, seq, error) from error
        if not timeline or timeline.owed:
            raise DamagedMatch(match_id, seq + 1, "It is missing.")
        if not self.as_written(match_id):
            raise DamagedMatch(
                match_id, seq, "It or an earlier event was changed: the checksum fails."
            )
        return timeline

    def as_written(self, match_id: int) -> bool:
        """Return whether the match's saved events still agree with their checksum.

        This is a quick test for damage, since no move has to be replayed.
        """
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
        """Return the ids of the newest played matches and imported ones, up to these limits.

        Archived matches are left out.
        """
        sql = f"""SELECT match, {_UNTOUCHED_IMPORT} FROM matches
                  WHERE match NOT IN {_ARCHIVED} ORDER BY match DESC"""
        found, room = [], {False: played, True: imports}
        for match_id, untouched in self.query(sql):
            if room[untouched]:
                room[untouched] -= 1
                found.append(match_id)
            if not room[False]:
                break
        return found

    def hands_scored(self) -> Iterator[tuple[int, int]]:
        """Yield a (match id, event number) pair for every hand scored, newest first."""
        return self.query(
            "SELECT match, seq FROM events WHERE type = 'hand_scored' ORDER BY rowid DESC"
        )

    def count(self) -> int:
        ((last,),) = self.query("SELECT coalesce(max(match), 0) FROM matches")
        return int(last)

    def add_row(self, name: str, **columns: object) -> None:
        """Add a row to the named database table, with the next row number and the time.

        Call this inside a transaction.
        """
        table = self.db.table(name)
        ((seq,),) = self.query(f"SELECT coalesce(max(seq), 0) + 1 FROM {name}")
        table.insert({"seq": seq, "at": now(), **columns})

    def archive(self, ids: Sequence[int], archived: bool) -> None:
        """Mark the matches as archived, which hides them from the history, or remove the mark.

        If any of them does not exist, none is changed.
        """
        with self.transaction():
            for match_id in ids:
                self.rows(match_id)
                self.add_row("archive", match=match_id, archived=archived)

    def archived(self) -> set[int]:
        return {match_id for (match_id,) in self.query(f"SELECT match FROM {_ARCHIVED}")}

    def rewound_and_unfinished(self) -> list[int]:
        sql = f"""SELECT match FROM events INDEXED BY milestones WHERE {MILESTONES} GROUP BY match
                  HAVING max(seq * (type = 'rewound')) > max(seq * (type = 'match_ended'))
                     AND match NOT IN {PADS}"""
        return [match_id for (match_id,) in self.query(sql)]

    def latest(self, with_cards: bool = False) -> int:
        """Return the id of the match that was last played, scored or imported.

        With `with_cards`, score pads are passed over.
        """
        sql = f"""SELECT match FROM events WHERE type != 'aided' AND NOT (? AND match IN {PADS})
                  ORDER BY rowid DESC LIMIT 1"""
        for (match_id,) in self.query(sql, with_cards):
            return int(match_id)
        raise SpadesError(
            f"There are no matches {'with cards ' * bool(self.count())}yet.",
            Button("Start one", "match"),
        )

    def latest_pad(self) -> int | None:
        """Return the id of the score pad that was last written on, unless it is archived."""
        sql = f"""SELECT match FROM events WHERE match IN {PADS} AND match NOT IN {_ARCHIVED}
                  ORDER BY +rowid DESC LIMIT 1"""
        return next((int(match_id) for (match_id,) in self.query(sql)), None)

    def resumable(self) -> int | None:
        """Return the id of the unfinished match that was played most recently, or None.

        Archived matches, hosted ones, score pads and daily deals are passed over.
        """
        for candidates in (_LAST_ACT, _LAST_ACT_OF_EACH):  # the first is quick, and usually right
            sql = f"""SELECT last.match FROM events AS last JOIN matches USING (match)
                      WHERE last.rowid IN {candidates} AND last.type != 'match_ended'
                        AND NOT matches.hosted AND NOT {_UNTOUCHED_IMPORT}
                        AND matches.origin NOT IN ('{PAD}', '{DAILY}')
                        AND last.match NOT IN {_ARCHIVED}
                      ORDER BY last.rowid DESC LIMIT 1"""
            for (match_id,) in self.query(sql):
                return int(match_id)
        return None
