"""This module opens the SQLite file of matches, and creates or upgrades its tables."""

import sqlite3
import time
from functools import partial
from pathlib import Path

from spades_cli.store import sqlite_helpers
from spades_cli.store.sqlite_helpers import MILESTONES, StorageError, writing
from spades_cli.store.sqlite_utils_import import Database, Migrations

migrations = Migrations("spades")


def _append_only(db: Database, table: str, stream: str = "1", number: str = "seq") -> None:
    # The last trigger keeps the numbers in step, and stops INSERT OR REPLACE too.
    next_number = f"(SELECT coalesce(max({number}), 0) + 1 FROM {table} WHERE {stream})"
    for action, when in (
        ("UPDATE", "1"),
        ("DELETE", "1"),
        ("INSERT", f"NEW.{number} IS NOT {next_number}"),
    ):
        db.execute(
            f"CREATE TRIGGER {table}_{action.lower()} BEFORE {action} ON {table} WHEN {when} "
            "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        )


@migrations()
def m001_events(db: Database) -> None:
    columns = {"seq": int, "type": str, "version": int, "at": str, "data": str}
    events = {"match": int, **columns, "checksum": int}
    db.table("events").create(events, pk=("match", "seq"), not_null=set(events), strict=True)
    db.table("practice").create(columns, pk="seq", not_null=set(columns), strict=True)
    db.execute(
        f"CREATE INDEX milestones ON events (match, seq, type, version, at, data) "
        f"WHERE {MILESTONES}"
    )
    _append_only(db, "events", "match = NEW.match")
    _append_only(db, "practice")


@migrations()
def m002_guard_rowids(db: Database) -> None:
    """Stop INSERT OR REPLACE from overwriting an event by naming its rowid."""
    for name, moment, when in (
        ("replace", "BEFORE", "EXISTS (SELECT 1 FROM events WHERE rowid = NEW.rowid)"),
        ("rowid", "AFTER", "NEW.rowid < 1"),  # above, an ordinary insert shows a rowid of -1
    ):
        db.execute(
            f"CREATE TRIGGER events_{name} {moment} INSERT ON events WHEN {when} "
            "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        )


@migrations()
def m003_archive(db: Database) -> None:
    """Add a table that says which matches are archived, and so hidden from the history.

    It is separate from the matches' events, so that a damaged match can be archived too.
    """
    columns = {"seq": int, "at": str, "match": int, "archived": int}
    db.table("archive").create(columns, pk="seq", not_null=set(columns), strict=True)
    _append_only(db, "archive")


@migrations()
def m004_matches(db: Database) -> None:
    """Add a table that says how each match began, and fill it in for the existing matches.

    It says where the cards came from, whether the match was hosted for other people, and how many
    of its events were copied from a file or a replay.
    """
    columns = {"match": int, "origin": str, "hosted": int, "given_events": int}
    db.table("matches").create(columns, pk="match", not_null=set(columns), strict=True)
    # Earlier releases wrote the given events together with the start, and so at the same time.
    db.execute(
        """INSERT INTO matches
           SELECT match, origin, hosted, CASE origin WHEN 'dealt' THEN 0 ELSE coalesce(
               (SELECT min(seq) - 1 FROM events WHERE match = start.match AND at != start.at),
               (SELECT max(seq) FROM events WHERE match = start.match)) END
           FROM (SELECT match, at, CAST(coalesce(json_extract(data, '$.origin'), '') AS TEXT)
                        AS origin, json_extract(data, '$.hosted') IS 1 AS hosted
                 FROM (SELECT match, at, iif(json_valid(data), data, '{}') AS data, min(seq)
                       FROM events GROUP BY match)) AS start"""
    )
    _append_only(db, "matches", number="match")
    # An earlier release that still has the log open must not start a match that has no row.
    db.execute(
        """CREATE TRIGGER events_start BEFORE INSERT ON events
           WHEN NEW.seq = 1 AND NOT EXISTS (SELECT 1 FROM matches WHERE match = NEW.match)
           BEGIN SELECT RAISE(ABORT, 'the log is append-only, and each match needs its row'); END"""
    )


LATEST = m004_matches.__name__


def open_log(path: Path) -> Database:
    """Open the log's file, after making it or bringing it up to date if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(
        path,
        timeout=sqlite_helpers.PATIENCE,
        isolation_level=None,
        check_same_thread=False,  # A driver runs its screens on a thread of its own.
    )
    # sqlite3 would raise on damaged text, quoting it, and so stop the reading of other rows.
    connection.text_factory = partial(str, encoding="ascii", errors="replace")
    db = Database(connection, execute_plugins=False)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # Without it, macOS leaves the data in the disk's cache.
    has_tables, applied = bool(db.table_names()), [each.name for each in migrations.applied(db)]
    if max(applied, default="") > LATEST:
        raise StorageError(f"The log {path} is from a newer release. Upgrade spades to open it.")
    if has_tables and not applied:
        raise StorageError(f"{path} is a database, but not a Spades log. Move it away.")
    if migrations.pending(db):
        _enable_wal(db)
        with writing(connection):
            migrations.apply(db)
    return db


def _enable_wal(db: Database) -> None:
    """Turn on the write-ahead log, retrying because SQLite does not wait for a lock here."""
    deadline = time.monotonic() + sqlite_helpers.PATIENCE
    while db.journal_mode != "wal":
        try:
            db.enable_wal()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
