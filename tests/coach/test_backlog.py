"""Finished hands are reviewed inside the running program, and nothing outlives it."""

import os
import threading
import time

import pytest

from spades_cli.app import background_reviews
from spades_cli.app.background_reviews import reviewing_meanwhile
from spades_cli.coach import verdict_cache
from spades_cli.coach.first_tries import first_choices
from spades_cli.coach.progress import Progress
from spades_cli.coach.review import Review
from spades_cli.store import coach_cache
from tests.cli.test_terminal import ending, spawn
from tests.support import EASY, SOUTH, begin, eventually, play_on, spades, spades_process

pytestmark = pytest.mark.hasty_coach
posix = pytest.mark.skipif(os.name != "posix", reason="needs limits on files")


def pending(log):
    return [hand.match.id for hand in Progress.of(log).pending]


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(background_reviews, "LOOK_EVERY", 0.01)


@pytest.fixture
def judged(monkeypatch):
    """The view of each move that the coach has been asked to judge."""
    views, judge = [], verdict_cache.judge
    monkeypatch.setattr(verdict_cache, "judge", lambda v, move: views.append(v) or judge(v, move))
    return views


def test_without_a_terminal_stats_reviews_only_when_asked(careless, home):
    assert spades("stats", "--json").json["pending"] == 1
    first = spades("stats", "--json", "--review").json
    assert (first["pending"], list(first["accuracy"])) == (0, ["1"])
    (home / "reviews.db").unlink()
    assert spades("stats", "--json", "--review").json == first


def test_in_a_terminal_stats_shows_its_progress_and_ctrl_c_keeps_what_is_done(log):
    play_on(begin(log), 14 * 6)
    child = spawn("stats")
    child.expect_exact("Reviewing 6 hands (Ctrl-C stops)")
    eventually(lambda: len(pending(log)) < 6)
    child.sendintr()
    child.expect(r"Matches won[\s\S]*[1-5] pending hand")
    assert ending(child) == 130


def test_a_hand_that_ends_at_the_table_is_reviewed_unasked(log, eager):
    session = play_on(begin(log, 2), 13)
    with reviewing_meanwhile(EASY):
        play_on(session, 1)
        eventually(lambda: Progress.of(log).reviewed)


def test_the_reviewer_stops_with_the_command_in_the_middle_of_a_hand(careless, eager, monkeypatch):
    threads, judge, began = set(threading.enumerate()), verdict_cache.judge, threading.Event()

    def slowly(view, move):
        began.set()
        time.sleep(0.3)
        return judge(view, move)

    monkeypatch.setattr(verdict_cache, "judge", slowly)
    with reviewing_meanwhile(EASY):
        assert began.wait(60)
    eventually(lambda: set(threading.enumerate()) <= threads)
    assert pending(careless.log) == [1]


def test_it_can_be_turned_off_and_on(careless, log, eager, judged):
    with reviewing_meanwhile(settings := EASY | {"auto_review": "off"}):
        time.sleep(0.3)
        assert judged == []
        settings["auto_review"] = "on"
        eventually(lambda: not pending(log))


@pytest.mark.parametrize("command", ["play", "stats", "drill"])
def test_no_command_starts_another_process_to_review(log, monkeypatch, command):
    play_on(begin(log, 2), 13 if command == "play" else 14)
    monkeypatch.delattr("subprocess.Popen")
    assert (spades(command, typed="auto").code, pending(log)) == (0, [1])


def test_one_bad_hand_holds_up_no_other(log, monkeypatch, eager):
    for seed in (2, 3):
        play_on(begin(log, seed), 14)
    bad, judge = log.timeline(2).first_moves(1, SOUTH)[0].step.before.mover, verdict_cache.judge
    asked = []

    def failing(view, move):
        if view == bad:
            asked.append(view)
            raise ValueError("Out of luck.")
        return judge(view, move)

    monkeypatch.setattr(verdict_cache, "judge", failing)
    with reviewing_meanwhile(EASY):
        eventually(lambda: pending(log) == [2])
        time.sleep(0.1)
    assert len(asked) == 1
    ran = spades("stats", "--review", "--json")
    assert (ran.code, ran.err) == (1, "Hand 1 of match 2 cannot be reviewed. Out of luck.\n")
    assert (ran.json["pending"], list(ran.json["accuracy"])) == (1, ["1"])


def test_with_nowhere_to_keep_reviews_it_tries_one_hand_and_says_so(careless, log, home, judged):
    play_on(begin(log, 3), 14)
    (home / "reviews.db").mkdir()
    ran = spades("stats", "--review", "--json")
    assert (ran.code, "cannot be saved" in ran.err, ran.json["pending"]) == (1, True, 2)
    for match, was_tried in ((1, False), (2, True)):
        moves = first_choices(log.timeline(match), 1, SOUTH)
        assert {move.step.before.mover in judged for move in moves} == {was_tried}
    assert "9: blunder" in spades("review", 1).out
    assert "Puzzle 1" in spades("drill").out


@posix
def test_a_cache_that_cannot_grow_keeps_what_it_has(log, home):
    import resource

    begin(log)
    spades("play", typed="auto\n" * 14)
    coach_cache.remember("hand of old", "x" * 200_000)
    for number in range(200):  # so that the next entry falls past the limit
        coach_cache.remember(f"verdict {number}", "x" * 10)
    room = (home / "reviews.db").stat().st_size
    ran = spades_process(
        "stats",
        "--review",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room // 2,) * 2),
    )
    assert (ran.code, "cannot be saved" in ran.err) == (1, True)
    assert list(coach_cache.recall_all("hand", str)) == ["hand of old"]


def test_a_review_that_is_left_does_not_run_on(careless, judged):
    running = Review(careless.timeline.record(SOUTH), SOUTH).run(threads=2)
    next(running)
    time.sleep(0.5)
    own = [node.item.before.mover for node in careless.timeline.steps.live[1:]]
    assert sum(view in own for view in judged) <= 3
