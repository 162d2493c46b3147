import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.support import begin, spades

FIXTURES = Path(__file__).parents[1] / "fixtures"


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


def test_the_log_asks_for_a_real_flush_to_the_disk(log):
    assert [*log.query("PRAGMA synchronous"), *log.query("PRAGMA fullfsync")] == [(2,), (1,)]


def test_the_log_and_settings_of_the_first_release_open_whole(home):
    shutil.copytree(FIXTURES / "release-1", home, dirs_exist_ok=True)
    assert spades("log", "--check").out.startswith("Checked 3 matches")
    finished, unfinished, imported = spades("history", "--json").json["matches"]
    assert (finished["seed"], finished["rewinds"], finished["finished"]) == (11, 1, True)
    assert (unfinished["preset"], unfinished["seed"]) == ("jokers", None)
    assert (imported["title"], imported["score"]) == ("The tenth bag", {"NS": 249, "EW": 210})
    assert "Resumed match 2" in spades("play").out
    assert "Lesson 2 of" in spades("explain").out
    assert (spades("config", "felt").out, spades("config", "warn").out) == ("blue\n", "on\n")
    assert spades("replay", home / "saved.toml", "--json").json["winner"] == finished["winner"]
