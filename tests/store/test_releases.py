"""What each release stored opens whole. The fixtures were written by those releases."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spades_cli import __version__
from spades_cli.game.seating import Person
from spades_cli.game.seats import Seat
from spades_cli.store.log import Log
from spades_cli.store.practice import DRILL, attempts
from tests.support import spades

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_the_version_is_shown():
    assert spades("--version") == (0, f"spades {__version__}\n", "")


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


@pytest.fixture
def reported(home):
    """The files of 1.1.0 are put in place, and this is what that release said of them."""
    shutil.copytree(FIXTURES / "release-1.1", home, dirs_exist_ok=True)
    return json.loads((home / "reported.json").read_text("utf-8"))


def test_the_log_and_settings_of_1_1_open_whole(reported):
    assert spades("log", "--check").out.startswith("Checked 5 matches")
    assert spades("history", "--json", "--all").json["matches"] == reported["history"]
    assert "Resumed match 3" in spades("play").out
    assert "Chapter 1 of 11" in spades("explain").out
    assert [each.right for each in attempts(Log(), DRILL)] == [False, True]
    assert spades("config", "tracker").out == "on\n"
    assert "friday rules" in spades("play", "--rules", "friday", "--partner", "easy").out


def test_the_saved_hands_and_codes_of_1_1_give_the_match_in_its_log(reported, home):
    hands = spades("replay", 2, "--json").json["hands"]
    assert spades("replay", home / "saved.toml", "--json").json["hands"] == hands
    (coded,) = spades("replay", (home / "code.txt").read_text().strip(), "--json").json["hands"]
    assert coded == hands[1] | {"number": 1}


def test_a_table_that_1_1_hosted_keeps_its_people_and_its_links(reported, home):
    keys = json.loads((home / "links" / "4.json").read_text())["keys"]
    out = spades("host", "--match", 4, "--port", 0).out
    assert (f"/{keys['N']}\n" in out, "Hints are allowed" in out) == (True, True)
    people = Log().timeline(4).seating.occupants
    assert (people[Seat.N], people[Seat.S]) == (Person("Ann"), Person("Zoë"))


def test_the_hands_that_1_1_reviewed_keep_their_reviews(reported, monkeypatch):
    monkeypatch.delattr("spades_cli.coach.verdict_cache.judge")  # so nothing can be judged again
    decisions = spades("review", 3, "--json").json["decisions"]
    assert [each["loss"] for each in decisions] == reported["losses"]
    stats = spades("stats", "--json").json
    # Match 3 began with a blunder that drew a warning, which that release left out of accuracy.
    assert stats["accuracy"].pop("3") < reported["stats"]["accuracy"].pop("3") - 5
    assert stats.pop("daily")["days"] == 0
    assert stats.pop("solo")["aided"]["hands"] == stats.pop("three")["aided"]["hands"] == 0
    assert stats == reported["stats"]


def test_the_migration_states_how_each_match_of_1_1_began(reported):
    stated = list((log := Log()).db["matches"].rows)
    assert [(row["origin"], row["hosted"]) for row in stated] == [
        (match["origin"], match["hosted"]) for match in reported["history"]
    ]
    (imported,) = (row for row in stated if row["origin"] == "imported")
    assert imported["given_events"] == len(log.rows(imported["match"]))


def test_damaged_starts_do_not_stop_the_migration(reported, home):
    with closing(sqlite3.connect(home / "spades.db")) as db:
        db.executescript(
            """DROP TRIGGER events_update; DROP TRIGGER events_delete;
               UPDATE events SET data = 'not json' WHERE match = 1 AND seq = 1;
               DELETE FROM events WHERE match = 2 AND seq = 1;"""
        )
    history = spades("history", "--json", "--all").json
    assert (len(history["damaged"]), history["matches"]) == (2, reported["history"][2:])
