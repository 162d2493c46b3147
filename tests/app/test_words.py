"""The words that work wherever there is a table, in the line mode."""

import ast
from pathlib import Path

import pytest

import spades_cli
from spades_cli.paths import bundled
from spades_cli.records.rule_options import rule_set
from tests.support import EASY_FLAGS, begin, play_on, spades


def reply_to(word, *command, before=""):
    out = spades(*command, typed=f"{before}{word}\n").out
    return out.split(f"> {word}\n")[1].rpartition("\n")[0].rpartition("\n")[0]


def test_hand_tricks_and_cards(log):
    play_on(begin(log, 4), 2)  # Q♥ A♥ 4♥ 2♥ have gone, and 4♣ is on the table
    assert reply_to("hand", "play").startswith("Q♠ J♠ 10♠  8♥ 5♥  J♣ 10♣ 9♣  K♦ 10♦ 3♦ 2♦")
    tricks = reply_to("tricks", "play")
    assert " 1. North Q♥, East A♥ (won), You 4♥, West 2♥\n 2. East 4♣\n" in tricks
    assert "Hearts: K J 10 9 7 6 3.\n" in reply_to("cards", "play")


def test_cards_says_who_is_out_of_what():
    out = reply_to("cards", "replay", "first-hand", "--step", before="24\n")
    assert "Clubs: 8. East has none" in out  # East has just trumped the third round of them


@pytest.mark.parametrize("word", ["hand", "cards"])
def test_they_tell_nothing_while_the_cards_lie_face_down(log, word):
    begin(log, 4, rule_set({"blind_nil_behind": 0}))
    for command in (("play",), ("replay", "--step")):
        assert reply_to(word, *command).startswith("Your cards are face down")


def test_a_puzzle_shows_the_tricks_that_it_rests_on():
    out = spades("drill", "--theme", "trumping").out
    assert out.index("Tricks so far") < out.index("Still out") < out.index("Your card.")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("rules", "These are the standard rules"),
        ("What is trump?", "Spades are trumps"),
        ("what's a nil", "A bid of zero"),
        ("explain making the contract", "Making the contract"),
        ("help hint", "ask the coach"),
        ("summary", "`summary` is not for here"),
        ("hnit", "Did you mean hint?"),
    ],
)
def test_natural_requests(typed, answer):
    assert answer in " ".join(reply_to(typed, "play", *EASY_FLAGS).split())


def test_the_line_mode_reads_well_aloud():
    out = spades("play", "--seed", 4, *EASY_FLAGS, typed="auto\n" * 14 + "score\nsettings\n").out
    first_hand = out[: out.index("Score for hand 1")]
    assert not set(out) & set("─━")
    assert (first_hand.count("Hand 1 · to 500"), first_hand.count("not broken")) == (1, 1)
    assert "Playable:   the jack, ten or nine of clubs" in out


def test_nothing_below_the_front_ends_names_a_shell_command():
    """It offers a button instead, which only a terminal words as a command."""
    package, found = Path(spades_cli.__file__).parent, []
    for path in package.rglob("*.py"):
        if path.relative_to(package).parts[0] not in ("cli", "frontends"):
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
            texts = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
            found += [path for text in texts if "`spades " in str(text)]
    found += [p for p in bundled("rules").rglob("*.toml") if "`spades " in p.read_text("utf-8")]
    assert found == []
