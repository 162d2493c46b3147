"""The log's schema is built by these migrations, in order."""

import sqlite3
import time
from pathlib import Path

from spades_cli.store.database import LATEST, MILESTONES, PATIENCE, StorageError, writing
from spades_cli.store.sqlite_utils_import import Database, Migrations

migrations = Migrations("spades")


def _append_only(db: Database, table: str, stream: str = "1") -> None:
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
    """Record archiving apart from the events, so that a damaged match can be archived too."""
    columns = {"seq": int, "at": str, "match": int, "archived": int}
    db.table("archive").create(columns, pk="seq", not_null=set(columns), strict=True)
    _append_only(db, "archive")


def upgrade(connection: sqlite3.Connection, path: Path) -> None:
    db = Database(connection, execute_plugins=False)
    has_tables, applied = bool(db.table_names()), [each.name for each in migrations.applied(db)]
    if max(applied, default="") > LATEST:
        raise StorageError(f"The log {path} is from a newer release. Upgrade spades to open it.")
    if has_tables and not applied:
        raise StorageError(f"{path} is a database, but not a Spades log. Move it away.")
    _enable_wal(db)
    with writing(connection):
        migrations.apply(db)


def _enable_wal(db: Database) -> None:
    """Turn on the write-ahead log, retrying because SQLite does not wait for a lock here."""
    deadline = time.monotonic() + PATIENCE
    while db.journal_mode != "wal":
        try:
            db.enable_wal()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
