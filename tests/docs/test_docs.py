"""The manual's commands and examples really work."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from spades_cli.game.ruleset import OPTIONS
from spades_cli.store.settings import SETTINGS
from tests.docs.reference import DOCS, PAGES
from tests.support import begin, play_on, spades

ROOT = Path(__file__).parents[2]
installs = pytest.mark.skipif(
    not os.environ.get("SPADES_TEST_INSTALLS"),
    reason="downloads packages; set SPADES_TEST_INSTALLS=1",
)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def readme_commands(program):
    lines = [
        shlex.split(line, comments=True)
        for block in blocks("README.md", "sh")
        for line in block.splitlines()
    ]
    return [words for words in lines if words[:1] == [program]]


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_has_not_drifted(name):
    assert (DOCS / name).read_text("utf-8") == PAGES[name](), "run `make docs`"


@pytest.mark.hasty_coach
def test_the_readmes_spades_commands(log):
    play_on(begin(log), 14)
    commands = readme_commands("spades")
    assert commands
    for _, *arguments in commands:
        ran = spades(*arguments)
        assert (ran.code, bool(ran.out)) == (0, True), arguments


def test_the_saved_hand_the_sql_and_the_request_in_the_manual(tmp_path, log):
    (tmp_path / "hand.toml").write_text(blocks("docs/files.md", "toml")[0], "utf-8")
    assert spades("import", tmp_path / "hand.toml").code == 0
    assert [tuple(row) for row in log.query(blocks("docs/files.md", "sql")[0])] == [(0, 1)]
    request, reply = blocks("docs/players.md", "json")
    assert spades("bot", typed=request.replace("\n", "")).out == reply


def test_every_option_and_setting_is_documented():
    for page, keys in (("rule-sets", OPTIONS), ("playing", SETTINGS)):
        text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
        assert [key for key in keys if f"| `{key}` |" not in text] == []


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", ROOT, "clone", cwd=tmp_path)
    return tmp_path / "clone"


@pytest.mark.slow
@installs
def test_the_readmes_make_commands_in_a_fresh_clone(clone):
    play, test = readme_commands("make")
    assert "Started new match 1" in run(*play, cwd=clone)
    assert " passed" in run(*test, "ARGS=tests/game", cwd=clone)


@pytest.mark.slow
@installs
@pytest.mark.parametrize("source", ["readme", "wheel", "git"])
def test_installed_outside_the_checkout(clone, tmp_path, source):
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    pip, program = tmp_path / "env/bin/pip", tmp_path / "env/bin/spades"
    if source == "readme":
        ((_, *arguments),) = readme_commands("pip")
        run(pip, *arguments, cwd=clone)
    elif source == "wheel":
        run(pip, "wheel", "--no-deps", clone, cwd=tmp_path)
        run(pip, "install", "--no-compile", *tmp_path.glob("*.whl"), cwd=tmp_path)
    else:
        run(pip, "install", "--no-compile", f"git+{clone.as_uri()}", cwd=tmp_path)
    clone.rename(tmp_path / "gone")
    assert "Your hand" in run(program, "play", "--seed", "4", "--level", "hard", cwd=tmp_path)
    assert "North http" in run(program, "host", "--bind", "127.0.0.1", "--port", "0", cwd=tmp_path)
    assert "Puzzle 1" in run(program, "drill", cwd=tmp_path)
    assert "Lesson 1" in run(program, "explain", cwd=tmp_path)
    assert "For example" in run(program, "explain", "trump", cwd=tmp_path)
    assert "[Bags, The bag penalty]" in run(program, "replay", "tenth-bag", cwd=tmp_path)
