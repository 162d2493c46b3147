"""Opening the log: its schema, its transactions, and SQLite's failures in plain words."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sqlite_utils import Database, Migrations

from spades_cli.errors import SpadesError

PATIENCE = 20.0  # seconds to wait for another writer; the largest import takes a few
MILESTONES = (
    "type NOT IN ('card_played', 'trick_won', 'bid_made', 'hand_dealt', 'blind_nil_declined')"
)
"""The few events that history and statistics read. Queries must repeat the index's very words."""

migrations = Migrations("spades")

_ADVICE = {
    "SQLITE_BUSY": "another program has it locked. Close that program and try again",
    "SQLITE_FULL": "the disk is full. Free some space and try again",
    "SQLITE_IOERR": "the disk is full or failing. Free some space and try again",
    "SQLITE_READONLY": "it or its folder is read-only",
    "SQLITE_CANTOPEN": "it cannot be opened; is its folder read-only?",
    "SQLITE_NOTADB": "it is not a database. Move it away, or restore a backup",
    "SQLITE_CORRUPT": "it is damaged. Restore a backup",
}


class StorageError(SpadesError):
    """The log cannot be read or written, so nothing more can be done until the user acts."""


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
    for table, stream in (("events", "match = NEW.match"), ("practice", "1")):
        # The last trigger keeps the numbers in step, and stops INSERT OR REPLACE too.
        next_seq = f"(SELECT coalesce(max(seq), 0) + 1 FROM {table} WHERE {stream})"
        for action, when in (
            ("UPDATE", "1"),
            ("DELETE", "1"),
            ("INSERT", f"NEW.seq IS NOT {next_seq}"),
        ):
            db.execute(
                f"CREATE TRIGGER {table}_{action.lower()} BEFORE {action} ON {table} WHEN {when} "
                "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
            )


@migrations()
def m002_guard_rowids(db: Database) -> None:
    """INSERT OR REPLACE could still overwrite an event by naming its rowid."""
    for name, moment, when in (
        ("replace", "BEFORE", "EXISTS (SELECT 1 FROM events WHERE rowid = NEW.rowid)"),
        ("rowid", "AFTER", "NEW.rowid < 1"),  # above, an ordinary insert shows a rowid of -1
    ):
        db.execute(
            f"CREATE TRIGGER events_{name} {moment} INSERT ON events WHEN {when} "
            "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # from sqlite3, when its message quotes a damaged schema
        raise StorageError(f"Cannot use the log {path}: {_ADVICE['SQLITE_CORRUPT']}.") from error
    except (sqlite3.Error, OSError) as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        cause = _ADVICE.get(code) or getattr(error, "strerror", None) or error
        raise StorageError(
            f"Cannot use the log {path}: {cause}. Nothing in it was changed."
        ) from error


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """One transaction. `db.atomic()` begins deferred, and would fail where this one waits."""
    db.execute("BEGIN IMMEDIATE")
    with db.conn:
        yield


def open_database(path: Path) -> Database:
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # The full-screen table hands the connection to its one worker thread.
        connection = sqlite3.connect(path, timeout=PATIENCE, check_same_thread=False)
        # sqlite3 would raise on damaged text, quoting it, and so stop the reading of other rows.
        connection.text_factory = partial(str, encoding="ascii", errors="replace")
        db = Database(connection, execute_plugins=False)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves the data in the disk's cache
        _refuse_strangers(db, path)
        if migrations.pending(db):
            _enable_wal(db)
            with writing(db):
                migrations.apply(db)
        return db


def _refuse_strangers(db: Database, path: Path) -> None:
    has_tables = bool(db.table_names())
    applied = {migration.name for migration in migrations.applied(db)}
    known = {each.name for each in migrations.pending(Database(memory=True, execute_plugins=False))}
    if applied - known:
        raise StorageError(f"The log {path} is from a newer release. Upgrade spades to open it.")
    if has_tables and not applied:
        raise StorageError(f"{path} is a database, but not a Spades log. Move it away.")


def _enable_wal(db: Database) -> None:
    """SQLite does not wait for a lock here, so two first runs at once have to take turns."""
    deadline = time.monotonic() + PATIENCE
    while db.journal_mode != "wal":
        try:
            db.enable_wal()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
