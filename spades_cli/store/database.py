"""The log and the cache share these transactions, and these plain words for SQLite's failures."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spades_cli.errors import SpadesError

PATIENCE = 20.0  # seconds to wait for another writer; the largest import takes a few
MILESTONES = (
    "type NOT IN ('card_played', 'trick_won', 'bid_made', 'hand_dealt', 'blind_nil_declined')"
)
"""This picks the few events that history and statistics read.

The index of that name is partial, so a query must repeat these very words to use it.
"""

NOT_SAVED = "The host's computer could not save that."
"""A guest is told only this of a fault in the log, since its own message names the host's files."""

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
