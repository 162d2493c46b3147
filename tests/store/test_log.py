import shutil
import sqlite3
from pathlib import Path

import pytest

from spades_cli.store.log import Damaged
from tests.support import begin, play_on, refused, spades

FIXTURES = Path(__file__).parents[1] / "fixtures"


def tamper(log, sql):
    for action in ("update", "delete"):
        log.db.execute(f"DROP TRIGGER IF EXISTS events_{action}")
    log.db.execute(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE events SET data = '{}'",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT * FROM events",
        "INSERT INTO events SELECT match, 99, type, version, at, data, 0 FROM events LIMIT 1",
    ],
)
def test_the_log_is_append_only(log, sql):
    begin(log)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        log.db.execute(sql)


DAMAGE = [
    "UPDATE events SET data = 'not json' WHERE match = 1 AND seq = 9",
    "UPDATE events SET data = '[]' WHERE match = 1 AND seq = 1",
    "UPDATE events SET type = 'card_burnt' WHERE match = 1 AND seq = 9",
    "UPDATE events SET version = 2 WHERE match = 1 AND seq = 9",
    "UPDATE events SET data = json_set(data, '$.card', 'AS') "
    "WHERE match = 1 AND type = 'card_played'",
    "UPDATE events SET data = json_set(data, '$.score.NS', 400) "
    "WHERE match = 1 AND type = 'hand_scored'",
    "DELETE FROM events WHERE match = 1 AND seq = 9",
    "UPDATE events SET data = json_set(data, '$.seed', 7) WHERE match = 1 AND seq = 1",
]


@pytest.mark.parametrize("sql", DAMAGE)
def test_a_damaged_match_is_named_and_hides_no_other(log, sql):
    for seed in (1, 2):
        play_on(begin(log, seed), 15)
    tamper(log, sql)
    with pytest.raises(Damaged):
        log.timeline(1)
    refused(spades("log", "--check"), "match 1")
    refused(spades("play", "--match", 1), "Match 1 is damaged", "--new")
    assert "hand_dealt" in spades("log", 1, "--reveal").out
    history, stats = spades("history", "--json").json, spades("stats", "--json").json
    assert [match["id"] for match in history["matches"]] == [2]
    assert stats["unaided"]["hands"] == 1
    assert "Match 1 is damaged" in spades("history").out
    assert "Match 1 is damaged" in spades("stats").out
    assert "Started new match 3" in spades("play", "--new", "--level", "easy").out


def test_the_log_and_settings_of_the_first_release_open_whole(home):
    shutil.copytree(FIXTURES / "release-1", home)
    assert spades("log", "--check").out.startswith("Checked 3 matches")
    finished, unfinished, imported = spades("history", "--json").json["matches"]
    assert (finished["seed"], finished["rewinds"], finished["finished"]) == (11, 1, True)
    assert (unfinished["preset"], unfinished["seed"]) == ("jokers", None)
    assert (imported["title"], imported["score"]) == ("The tenth bag", {"NS": 249, "EW": 210})
    assert "Resumed match 2" in spades("play").out
    assert "Lesson 2 of" in spades("explain").out
    assert (spades("config", "felt").out, spades("config", "warn").out) == ("blue\n", "on\n")
    assert spades("replay", home / "saved.toml", "--json").json["winner"] == finished["winner"]
