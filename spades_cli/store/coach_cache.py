"""This module caches the coach's analysis in an SQLite file that is safe to delete.

The cache is kept when the program is upgraded, so entries that earlier releases wrote must stay
readable. An entry that cannot be read counts as missing, and is worked out again.
"""

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar
from zlib import crc32

import msgspec

from spades_cli.game.scoring import Standing
from spades_cli.paths import cache_path, with_journal_files
from spades_cli.store.sqlite_helpers import error_name, writing

if TYPE_CHECKING:
    from spades_cli.store.sqlite_utils_import import Database

T = TypeVar("T")
HANDS = "hand "
ROOM = 20_000  # verdicts, which is the newest 1,500 hands or so; a hand's own entry always stays
_COLUMNS = {"key": str, "value": str, "checksum": int}
_OUT_OF_REACH = {f"SQLITE_{why}" for why in ("BUSY", "FULL", "IOERR", "READONLY", "CANTOPEN")}


def hand_key(match_id: int, seq: int, after: Standing) -> str:
    """Return the key under which the coach's review of one of the user's hands is cached.

    It is made of the match's id, the number of the event that first scored the hand, and the score
    after the hand.
    """
    figures = json.dumps([after.score, after.bags, after.sets, after.played])
    return f"{HANDS}{match_id:09} {seq:09} {figures}"


def remember(key: str, value: object) -> bool:
    """Store the value in the cache under this key, and return whether that worked."""
    text = msgspec.json.encode(value).decode()
    row = {"key": key, "value": text, "checksum": crc32((key + text).encode())}

    def write(db: "Database") -> None:
        with writing(db.conn):
            db.table("results").create(_COLUMNS, pk="key", if_not_exists=True)
            db.table("results").insert(row, replace=True)
            db.execute(
                "DELETE FROM results WHERE rowid <= last_insert_rowid() - ? AND key NOT GLOB ?",
                [ROOM, f"{HANDS}*"],
            )

    return _using(write)


def recall(kinds: Mapping[str, type[T]]) -> dict[str, T]:
    """Look up several keys in the cache, and return the values that are found, by key.

    `kinds` maps each key to the type that its value is decoded as.
    """
    keys = json.dumps(list(kinds))
    return _read("key IN (SELECT value FROM json_each(?))", [keys], kinds.__getitem__)


def recall_all(prefix: str, kind: type[T]) -> dict[str, T]:
    """Return every entry whose key has this prefix, in order of key."""
    return _read("key BETWEEN ? AND ?", [prefix, prefix + "~"], lambda _: kind)


def take_over_from_1_1() -> bool:
    """Return whether version 1.1.0 of this program wrote the cache file.

    That version left a marker in the file. This removes it, so the answer is true only once.
    """
    marks = []

    def unmark(db: "Database") -> None:
        marks.append(db.execute("PRAGMA user_version").fetchone()[0])
        if marks[-1]:
            db.execute("PRAGMA user_version = 0")

    return _using(unmark) and any(marks)


def _read(where: str, values: list[Any], kind_of: Callable[[str], type[T]]) -> dict[str, T]:
    found = {}

    def read(db: "Database") -> None:
        for row in db.table("results").rows_where(where, values, "key"):
            key, text = row["key"], row["value"]
            if crc32(f"{key}{text}".encode()) == row["checksum"]:
                with suppress(msgspec.DecodeError):
                    found[key] = msgspec.json.decode(text, type=kind_of(key))

    _using(read)
    return found


def _using(act: Callable[["Database"], object]) -> bool:
    """Open the cache's database, call the function with it, and return whether that worked.

    A damaged file is replaced with an empty one. A locked, full or read-only one is left as it is.
    """
    from spades_cli.store.sqlite_utils_import import Database

    with suppress(OSError):
        cache_path().parent.mkdir(parents=True, exist_ok=True)
        for _ in range(2):
            try:
                with closing(Database(cache_path(), execute_plugins=False)) as db:
                    # Garbled text then fails its own checksum, and costs no other entry.
                    db.conn.text_factory = partial(str, encoding="utf-8", errors="replace")
                    act(db)
                return True
            except (sqlite3.Error, LookupError, UnicodeDecodeError) as error:
                if error_name(error) in _OUT_OF_REACH:
                    break
                for file in with_journal_files(cache_path()):
                    file.unlink(missing_ok=True)
    return False
