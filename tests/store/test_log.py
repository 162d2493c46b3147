import sqlite3

import pytest

from spades_cli.app.play.session import Session
from spades_cli.records.hand_files import bundled_hands
from spades_cli.store.history import latest_hands
from spades_cli.store.log import Log
from tests.support import begin, play_on, spades


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE events SET data = '{}'",
        "DELETE FROM events",
        "INSERT INTO events SELECT 2, seq, type, version, at, data, 0 FROM events WHERE seq = 1",
        "UPDATE matches SET given_events = 9",
        "INSERT OR REPLACE INTO matches SELECT * FROM matches",
        "INSERT OR REPLACE INTO events SELECT * FROM events",
        "INSERT INTO events SELECT match, 99, type, version, at, data, 0 FROM events LIMIT 1",
        *(
            "INSERT OR REPLACE INTO events (rowid, match, seq, type, version, at, data, checksum) "
            f"VALUES ({rowid}, 1, (SELECT max(seq) + 1 FROM events), '', 1, '', '', 0)"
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


def test_a_move_made_in_the_instant_of_an_import_is_still_the_users_own(log, monkeypatch):
    monkeypatch.setattr("spades_cli.store.log.now", lambda: "2030-01-01T00:00:00.000+00:00")
    spades("import", bundled_hands()["first-hand"])
    given = log.timeline(1).seq
    assert log.resumable() is None
    play_on(Session(log, 1), 14)
    assert (log.timeline(1).given, log.resumable()) == (given, 1)
    assert [hand.number for hand in latest_hands(log)] == [2]
