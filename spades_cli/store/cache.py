"""The coach's results, kept beside the log. The file may be deleted at any time."""

import json
import sqlite3
from contextlib import closing, suppress
from typing import Any

from sqlite_utils import Database

from spades_cli.game.scoring import Standing
from spades_cli.home import home


def hand_key(match_id: int, seq: int, after: Standing) -> str:
    """For a reviewed hand of the user's, by the event that scored it: a rewind makes another."""
    return f"hand {match_id:09} {seq:09} {json.dumps(after)}"


class Cache:
    """A cache that cannot be read or written only costs time, so its failures are passed over."""

    def __init__(self) -> None:
        self.path = home("cache") / "reviews.db"

    def _open(self) -> closing[Database]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        return closing(Database(self.path, execute_plugins=False))

    def put(self, key: str, value: Any) -> None:
        with suppress(sqlite3.Error, OSError), self._open() as db:
            db.table("results").insert(
                {"key": key, "value": json.dumps(value)}, pk="key", replace=True
            )

    def starting(self, prefix: str) -> dict[str, Any]:
        """Every entry whose key starts so, in order of key."""
        with suppress(sqlite3.Error, OSError, ValueError), self._open() as db:
            rows = db.table("results").rows_where(
                "key BETWEEN ? AND ?", [prefix, prefix + "~"], order_by="key"
            )
            return {row["key"]: json.loads(row["value"]) for row in rows}
        return {}

    def get(self, key: str) -> Any:
        return self.starting(key).get(key)
