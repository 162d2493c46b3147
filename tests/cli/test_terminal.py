"""The real command in a pseudo-terminal."""

import os
import re
import shlex
import signal

import pytest

from spades_cli.store.log import Log
from tests.support import COMMAND, EASY_FLAGS, eventually, spades

pexpect = pytest.importorskip("pexpect")


def hear_ctrl_c():
    """A test run that was started in the background ignores it, and would pass that on."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def spawn(*arguments):
    env = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"}
    child = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *arguments],
        env=env,
        encoding="utf-8",
        timeout=60,
        preexec_fn=hear_ctrl_c,
    )
    child.delaybeforesend = None
    return child


def ending(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_a_whole_match_in_line_mode():
    child = spawn("play", "--plain", "--seed", "3", *EASY_FLAGS)
    prompts = [
        r"Your bid.*> ",
        r"Blind nil, .*> ",
        r"\[(\S+)\][^\r]*\r\n(Playable[^>]*)?Your (card|lead)\. > ",
        "The seed was 3",
    ]
    while (asked := child.expect(prompts)) < 3:
        child.sendline(("3", "look", child.match[1] if asked == 2 else "")[asked])
    child.sendline("quit")
    assert ending(child) == 0
    assert Log().timeline(1).match.over


def test_ctrl_c_in_line_mode_says_how_to_resume():
    child = spawn("play", "--plain", *EASY_FLAGS)
    child.expect("> ")
    child.expect(pexpect.TIMEOUT, timeout=0.5)
    child.sendintr()
    child.expect("Go on: `spades play`")
    assert ending(child) == 130


def test_ctrl_c_at_the_table_restores_the_terminal_and_keeps_the_match():
    spades("config", "pace", "instant")
    child = spawn("play", *EASY_FLAGS)
    child.expect_exact("\x1b[?1049h")
    child.expect("Your bid")
    child.send("3\r")
    child.expect("Your (card|lead)")
    child.sendintr()
    child.expect_exact("\x1b[?1049l")
    child.expect("is saved")
    assert ending(child) == 130
    assert Log().timeline(1).match.table.bids[2] == 3


def test_with_errors_sent_to_a_file_the_game_is_still_seen(tmp_path):
    command = f"{shlex.join([*COMMAND, 'play', *EASY_FLAGS])} 2>{tmp_path / 'errors'}"
    child = pexpect.spawn("sh", ["-c", command], env=os.environ | {"TERM": "xterm"}, timeout=60)
    child.expect("Your bid")
    child.sendline("quit")
    assert (ending(child), (tmp_path / "errors").read_text()) == (0, "")


@pytest.mark.parametrize("command", [["play"], ["host", "--bind", "127.0.0.1", "--port", "0"]])
def test_sigterm_gives_the_terminal_back(command):
    child = spawn(*command, *EASY_FLAGS)
    if command[0] == "host":
        child.expect("Press Enter to sit down")
        child.sendline()
    child.expect_exact("\x1b[?1049h")
    child.expect("Hand 1")
    assert not child.getecho()
    child.kill(signal.SIGTERM)
    child.expect_exact("\x1b[?1049l")
    eventually(child.getecho)
    assert ending(child) == 143


def test_three_friends_codes_come_a_screen_at_a_time():
    child = spawn("host", "N", "E", "W", "--bind", "127.0.0.1", "--port", "0", *EASY_FLAGS)
    for prompt, seats in (("for the other codes", "North East"), ("to sit down", "South West")):
        child.expect(f"Press Enter {prompt}")
        last_screen = re.sub(r"\x1b\[[\d;]*m", "", child.before).split("\r\n")[-24:]
        assert max(map(len, last_screen)) <= 80
        assert [line.split() for line in last_screen if line.rstrip().endswith(":")] == [
            [f"{seat}:" for seat in seats.split()]
        ]
        assert [line.split()[0] for line in last_screen if " http" in line] == seats.split()
        child.sendline()
    child.close(force=True)


def test_what_the_host_must_know_is_read_before_the_codes_scroll_it_away():
    here = "--bind", "127.0.0.1", "--port", "0"
    spades("host", *here, "--url", "https://quiet-river-apple-words.example.org")
    child = spawn("host", "--match", "1", *here)
    child.expect("Press Enter for the codes")
    assert "from last time" in child.before and child.before.count("\n") < 24
    child.close(force=True)
