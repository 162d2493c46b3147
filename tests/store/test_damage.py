"""Damage stays where it is."""

import re
import sqlite3
from contextlib import closing

import pytest

from spades_cli.game.cards import show
from spades_cli.store import coach_cache
from spades_cli.store.log import DamagedMatch
from tests.support import begin, play_on, refused, spades


def tamper(log, sql):
    for trigger in ("events_update", "events_delete", "practice_update"):
        log.db.execute(f"DROP TRIGGER IF EXISTS {trigger}")
    log.db.execute(sql)


def garbled(column):
    return f"{column} = substr({column}, 1, 4) || CAST(x'e1' AS TEXT) || substr({column}, 6)"


DAMAGE = [
    "UPDATE events SET data = 'not json' WHERE match = 1 AND seq = 9",
    "UPDATE events SET data = '[]' WHERE match = 1 AND seq = 1",
    "UPDATE events SET type = 'card_burnt' WHERE match = 1 AND seq = 9",
    "UPDATE events SET version = 9 WHERE match = 1 AND seq = 9",
    "UPDATE events SET data = json_set(data, '$.card', 'AS') "
    "WHERE match = 1 AND type = 'card_played'",
    "UPDATE events SET data = json_set(data, '$.score.NS', 400) "
    "WHERE match = 1 AND type = 'hand_scored'",
    "DELETE FROM events WHERE match = 1 AND seq = 9",
    "UPDATE events SET data = json_set(data, '$.seed', 7) WHERE match = 1 AND seq = 1",
    "UPDATE events SET data = replace(data, 'AS', 'KS') WHERE match = 1 AND seq = 2",
    *(
        f"UPDATE events SET {garbled(column)} WHERE match = 1 AND seq = {seq}"
        for column, seq in (("data", 1), ("data", 2), ("type", 9), ("at", 1))
    ),
]


@pytest.mark.parametrize("sql", DAMAGE)
def test_a_damaged_match_is_named_shows_no_card_and_hides_no_other(log, sql):
    for seed in (1, 2):
        play_on(begin(log, seed), 15)
    tamper(log, sql)
    with pytest.raises(DamagedMatch):
        log.timeline(1)
    check, play = spades("log", "--check"), spades("play", "--match", 1)
    refused(check, "match 1")
    refused(play, "Match 1 is damaged", "--new")
    assert not re.search(r"[♠♥♦♣]|\b[AKQJT2-9][SHDC]\b", check.out + check.err + play.err)
    assert "hand_dealt" in spades("log", 1, "--reveal").out
    history, stats = spades("history", "--json").json, spades("stats", "--json").json
    assert [match["id"] for match in history["matches"]] == [2]
    assert stats["unaided"]["hands"] == 1
    assert "Match 1 is damaged" in spades("history").out
    assert "Match 1 is damaged" in spades("stats").out
    assert "Started new match 3" in spades("play", "--new", "--level", "easy").out


@pytest.mark.parametrize("text", [b'"hands":{', b'"origin":"'])
def test_one_flipped_bit_on_the_disk(log, home, text):
    session = play_on(begin(log, 1), 1)
    begin(log, 2)
    log.db.close()
    data = bytearray((home / "spades.db").read_bytes())
    data[data.rindex(text) + 2] ^= 0x80  # a page fills from its end
    (home / "spades.db").write_bytes(data)
    ran = spades("log", "--check")
    assert (ran.code, len(re.findall(r"Match \d is damaged", ran.out))) == (1, 1)
    assert not any(show(card) in ran.out + ran.err for card in session.match.hands[0])
    assert [spades(command).code for command in ("history", "stats", "drill")] == [0, 0, 0]


def test_a_damaged_attempt_costs_only_itself(log):
    spades("explain", typed="east\nnorth")
    tamper(log, f"UPDATE practice SET {garbled('data')} WHERE seq = 1")
    assert "Lesson 2 of" in spades("explain").out
    refused(spades("log", "--check"), "Practice event 1")


def edit(sql):
    def run(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(sql)

    return run


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_text("my shopping list\n" * 50),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        edit("UPDATE results SET value = '[]'"),
        edit(f"UPDATE results SET {garbled('value')}"),
        edit("ALTER TABLE results DROP COLUMN value"),
    ],
)
def test_a_damaged_cache_starts_afresh(home, spoil):
    coach_cache.remember("hand 1", {"accuracy": [90]})
    spoil(home / "reviews.db")
    assert spades("stats", "--json").json["accuracy"] == {}
    coach_cache.remember("hand 2", 7)
    assert coach_cache.recall_all("hand", int) == {"hand 2": 7}


def test_a_damaged_entry_costs_no_other(home):
    for number in (1, 2, 3):
        coach_cache.remember(f"hand {number}", number)
    coach_cache.remember("hand 4", "of another kind")
    edit("UPDATE results SET value = CAST(x'e1' AS TEXT) WHERE key = 'hand 2'")(home / "reviews.db")
    assert coach_cache.recall_all("hand", int) == {"hand 1": 1, "hand 3": 3}


def test_the_cache_keeps_every_hand_but_only_the_newest_verdicts(monkeypatch):
    monkeypatch.setattr(coach_cache, "ROOM", 3)
    coach_cache.remember("hand 1", 1)
    for number in (1, 2, 3, 4, 2, 5):
        coach_cache.remember(f"verdict {number}", number)
    assert list(coach_cache.recall_all("verdict", int).values()) == [2, 4, 5]
    assert coach_cache.recall_all("hand", int) == {"hand 1": 1}
