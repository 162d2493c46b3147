"""The coach's results, kept beside the log. The file may be deleted at any time."""

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar
from zlib import crc32

import msgspec

from spades_cli.game.scoring import Standing
from spades_cli.home import PACKAGE, cache_path, with_companions
from spades_cli.store.database import writing

if TYPE_CHECKING:
    from spades_cli.store.toolkit import Database

_COLUMNS = {"key": str, "value": str, "checksum": int}
T = TypeVar("T")
HANDS = "hand "
ROOM = 20_000  # entries: the newest 1,500 hands or so


def hand_key(match_id: int, seq: int, after: Standing) -> str:
    """For a reviewed hand of the user's, by the event that scored it: a rewind makes another."""
    return f"{HANDS}{match_id:09} {seq:09} {json.dumps(after)}"


@cache
def edition() -> int:
    """Changes with any of the program's code or weights, so that nobody has to remember to."""
    files = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.npz")])
    return crc32(b"".join(file.read_bytes() for file in files)) >> 1 or 1


def remember(key: str, value: object) -> None:
    text = msgspec.json.encode(value).decode()
    row = {"key": key, "value": text, "checksum": crc32((key + text).encode())}

    def write(db: "Database") -> None:
        with writing(db.conn):
            db.table("results").insert(row, replace=True)
            db.execute("DELETE FROM results WHERE rowid <= last_insert_rowid() - ?", [ROOM])

    _using(write)


def recall(kinds: Mapping[str, type[T]]) -> dict[str, T]:
    """The entries that there are, of these keys."""
    keys = json.dumps(list(kinds))
    return _read("key IN (SELECT value FROM json_each(?))", [keys], kinds.__getitem__)


def recall_all(prefix: str, kind: type[T]) -> dict[str, T]:
    """Every entry whose key starts so, in order of key."""
    return _read("key BETWEEN ? AND ?", [prefix, prefix + "~"], lambda _: kind)


def _read(where: str, values: list[Any], kind_of: Callable[[str], type[T]]) -> dict[str, T]:
    found = {}

    def read(db: "Database") -> None:
        for row in db.table("results").rows_where(where, values, "key"):
            if crc32(f"{row['key']}{row['value']}".encode()) != row["checksum"]:
                raise sqlite3.DataError("an entry has changed")
            found[row["key"]] = msgspec.json.decode(row["value"], type=kind_of(row["key"]))

    _using(read)
    return found


def _using(act: Callable[["Database"], object]) -> None:
    """A damaged cache is made afresh. One that is locked or unwritable only costs time."""
    from spades_cli.store.toolkit import Database

    with suppress(OSError):
        for _ in range(2):
            try:
                cache_path().parent.mkdir(parents=True, exist_ok=True)
                with closing(Database(cache_path(), execute_plugins=False)) as db:
                    _retire_older(db)
                    act(db)
                return
            except Exception as error:  # damage can show as any fault, in SQLite or above it
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    return
                for file in with_companions(cache_path()):
                    file.unlink(missing_ok=True)


def _retire_older(db: "Database") -> None:
    def current() -> bool:
        return bool(db.execute("PRAGMA user_version").fetchone()[0] == edition())

    if not current():
        with writing(db.conn):
            if not current():
                db.table("results").create(_COLUMNS, pk="key", replace=True)
                db.execute(f"PRAGMA user_version = {edition()}")
