"""This module has SQLite helpers: write transactions, and plain messages for SQLite's errors."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spades_cli.errors import SpadesError

PATIENCE = 20.0  # seconds to wait for another writer; the largest import takes a few
MILESTONES = (
    "type NOT IN ('card_played', 'trick_won', 'bid_made', 'hand_dealt', 'blind_nil_declined')"
)
"""This SQL condition picks the events that history and statistics read, such as hand scores.

It leaves out deals, bids, cards and tricks. The partial index `milestones` has the same condition,
and SQLite uses that index only for a query that repeats the condition exactly.
"""

NOT_SAVED = "The host's computer could not save that."
"""This is all that a guest in a hosted match is told when the host's database fails.

The real error message would show paths on the host's computer.
"""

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
    """The database of matches cannot be read or written, and the user must put that right."""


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
    """Run the `with` block as one write transaction, waiting for any other writer to finish.

    The write lock is taken at the start. If it were taken later, SQLite could fail without waiting.
    """
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield
