"""This module opens the log's database, and puts SQLite's failures into plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from spades_cli.errors import SpadesError

PATIENCE = 20.0  # seconds to wait for another writer; the largest import takes a few
MILESTONES = (
    "type NOT IN ('card_played', 'trick_won', 'bid_made', 'hand_dealt', 'blind_nil_declined')"
)
"""This picks the few events that history and statistics read.

The index of that name is partial, so a query must repeat these very words to use it.
"""

LATEST = "m003_archive"
"""A log whose last migration is this one is opened without loading the migrations."""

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


def error_name(error: Exception) -> str:
    """Return the name of SQLite's primary result code, like SQLITE_IOERR, if there is one."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # from sqlite3, when its message quotes a damaged schema
        raise StorageError(f"Cannot use the log {path}: {_ADVICE['SQLITE_CORRUPT']}.") from error
    except (sqlite3.Error, OSError) as error:
        cause = _ADVICE.get(error_name(error)) or getattr(error, "strerror", None) or error
        raise StorageError(
            f"Cannot use the log {path}: {cause}. Nothing in it was changed."
        ) from error


@contextmanager
def writing(db: sqlite3.Connection) -> Iterator[None]:
    """Run the block as one write transaction, waiting for any other writer to finish.

    It begins at once, since a deferred transaction would fail where this one waits.
    """
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    # The full-screen table hands the connection to its one worker thread.
    db = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None, check_same_thread=False)
    # sqlite3 would raise on damaged text, quoting it, and so stop the reading of other rows.
    db.text_factory = partial(str, encoding="ascii", errors="replace")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves the data in the disk's cache
    return db


def is_current(db: sqlite3.Connection) -> bool:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'").fetchall():
        return False
    return db.execute("SELECT max(name) FROM _sqlite_migrations").fetchall() == [(LATEST,)]
