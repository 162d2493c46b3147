import sqlite3

import pytest

from spades_cli.store.log import Log
from tests.support import begin


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE events SET data = '{}'",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT * FROM events",
        "INSERT INTO events SELECT match, 99, type, version, at, data, 0 FROM events LIMIT 1",
        *(
            "INSERT OR REPLACE INTO events (rowid, match, seq, type, version, at, data, checksum) "
            f"VALUES ({rowid}, 2, 1, '', 1, '', '', 0)"
            for rowid in (1, -1, "(SELECT max(rowid) FROM events)")
        ),
    ],
)
def test_the_log_is_append_only(log, sql):
    begin(log)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        log.db.execute(sql)


def test_the_log_asks_for_a_real_flush_to_the_disk(home, monkeypatch):
    monkeypatch.undo()  # other tests do without the flush
    log = Log(home / "spades.db")
    assert [*log.query("PRAGMA synchronous"), *log.query("PRAGMA fullfsync")] == [(2,), (1,)]
