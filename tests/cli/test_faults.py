"""Real processes, killed, raced and starved."""

import os
import random
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from spades_cli.game.cards import PACK, show
from spades_cli.store.log import Log
from tests.support import (
    COMMAND,
    EASY_FLAGS,
    SOUTH,
    begin,
    play_on,
    refused,
    spades,
    spades_process,
)

KILLS = int(os.environ.get("SPADES_KILLS", "8"))
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], encoding="utf-8", **pipes)


def read_to_prompt(process):
    text = ""
    while not text.endswith("> "):
        text += (letter := process.stdout.read(1))
        assert letter, text
    return text


@pytest.mark.slow
def test_kill_9_loses_no_move_that_was_shown():
    rng, seen = random.Random(0), 0
    for number in range(1, KILLS + 1):
        with start(
            "play", "--seed", str(number), "--no-teach", "--set", "target=9000", *EASY_FLAGS
        ) as process:
            process.stdin.write(
                "\n".join(["3", *PACK, ""]) * 200
            )  # each in turn, till one is legal
            process.stdin.flush()
            shown = process.stdout.readline()
            time.sleep(rng.random() * 0.3)
            process.kill()
            shown += process.stdout.read()
        cards = re.findall(r"\w+[♠♥♦♣]", "".join(re.findall(r"^\w+ \w+[♠♥♦♣].*\n", shown, re.M)))
        steps = Log().timeline(number).record(SOUTH).steps
        logged = [show(s.move.card) for s in steps if s.move and not s.before.table.bidding]
        assert logged[: len(cards)] == cards
        seen += len(cards)
    assert (seen > 0, spades("log", "--check").code) == (True, 0)


def test_of_two_terminals_the_slower_is_told_and_shown_the_new_position(log):
    begin(log)
    with start("play") as slow, start("play") as fast:
        read_to_prompt(slow), read_to_prompt(fast)
        fast.communicate("3\n")
        out, _ = slow.communicate("5\n")
    assert "moved on in another terminal" in out
    assert "You 0 of 3" in out
    assert log.timeline(1).match.table.bids[2] == 3


def test_two_racing_terminals_never_fork_a_match(log):
    begin(log)
    with start("play") as first, start("play") as second:
        for process in (first, second):
            process.stdin.write("auto\n" * 10)
            process.stdin.close()
        assert (first.stderr.read(), second.stderr.read()) == ("", "")
    assert len(log.timeline(1).steps.live) > 36


def test_several_first_runs_at_once_all_work():
    processes = [start("play", "--new", *EASY_FLAGS) for _ in range(4)]
    assert [process.communicate("")[1] for process in processes] == [""] * 4
    assert Log().ids() == [4, 3, 2, 1]


@posix
def test_a_full_disk_gives_one_message_and_loses_nothing(log, home):
    import resource

    session = play_on(begin(log), 3)
    log.db.close()
    room = (home / "spades.db").stat().st_size + 40_000

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    refused(spades_process("play", typed="auto\n" * 200, preexec_fn=limit), "disk is full")
    assert Log().timeline(1).seq >= session.timeline.seq


@posix
def test_a_read_only_folder_gives_one_message(log, home):
    begin(log)
    log.db.close()
    before = (home / "spades.db").read_bytes()
    # Root may write anywhere, so the child gives that up, after a first run has loaded the program.
    script = f"""
import contextlib, os, sys
from spades_cli.cli.app import main
from tests.support import SOUTH
sys.argv[1:] = ["play", "--level", "easy", "--partner", "easy"]
os.environ["SPADES_HOME"] += "-elsewhere"
with contextlib.suppress(SystemExit):
    main()
os.chdir({str(home)!r})
os.environ["SPADES_HOME"] = "."
os.getuid() or os.setuid(65534)
main()
"""
    home.chmod(0o555)
    done = subprocess.run([sys.executable, "-c", script], input="3", capture_output=True, text=True)
    home.chmod(0o755)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "read-only" in done.stderr
    assert (home / "spades.db").read_bytes() == before


def test_a_locked_database_gives_one_message(log, monkeypatch):
    begin(log)
    log.db.execute("BEGIN IMMEDIATE")
    monkeypatch.setattr("spades_cli.store.sqlite_helpers.PATIENCE", 0.1)
    refused(spades("play", typed="3\n"), "locked")


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        (None, "not a database"),
        ("CREATE TABLE recipes (name)", "not a Spades log"),
        ("INSERT INTO _sqlite_migrations VALUES (9, 'spades', 'm999_future', '')", "newer release"),
    ],
)
def test_a_file_that_is_not_ours_is_left_alone(home, sql, words):
    path = home / "spades.db"
    if sql is None:
        path.write_text("my shopping list\n" * 50)
    else:
        if "migrations" in sql:
            Log().db.close()
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(sql)
    before = path.read_bytes()
    refused(spades_process("play"), words)
    assert path.read_bytes() == before


@pytest.mark.parametrize("text", ["felt = ", 'felt = "plaid"', 'flet = "red"'])
def test_broken_settings_are_named_and_not_overwritten(home, text):
    (home / "settings.toml").write_text(text)
    refused(spades_process("play"), "settings.toml")
    refused(spades("config", "pace", "fast"), "settings.toml")
    assert (home / "settings.toml").read_text() == text
