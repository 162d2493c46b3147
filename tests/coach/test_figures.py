"""No figure flatters the user."""

import pytest

from spades_cli.records.rule_options import rule_set
from tests.support import EASY_FLAGS, begin, play_on, spades

# South's bid of 2 is right on points, but leaves East-West to go out.
LAST_HAND = """format = 1
score = { NS = 225, EW = 210 }
rules = { preset = "quick" }
[[hands]]
dealer = "S"
deal = "N:3.KJT43.KQ.AJ983 QJ86.A962.74.Q42 974.Q875.JT82.K7 AKT52..A9653.T65"
bids = [5, 2, 2, 2]
tricks = ["AD QD 4D 8D", "6D KD 7D 2D", "JH AH 7H 5C", "4C 7C TC JC", "9C QC KC 6C",
  "QH 5S 3H 6H", "9D 3S JS TD", "8S 9S TS 4H", "5D TH 6S JD", "QS 4S 2S 3C", "2C 7S KS 8C",
  "AS KH 2H 5H", "3D AC 9H 8H"]
"""


def aided():
    return [match["aided"] for match in spades("history", "--json").json["matches"]]


def test_a_chosen_seed_is_an_aid():
    spades("play", *EASY_FLAGS)
    spades("play", "--seed", 5, *EASY_FLAGS)
    assert aided() == [False, True]


def test_so_is_a_repeated_seed_and_its_twin_if_that_was_still_being_played(log):
    short = rule_set({"target": 1})
    play_on(begin(log, 1, short))
    begin(log, 1)
    peeking = begin(log, 2, short)
    begin(log, 2)
    play_on(peeking)
    assert aided() == [False, True, True, True]
    assert spades("stats", "--json").json["unaided"]["matches"] == 1


@pytest.mark.parametrize("bid", ["auto", "hint\n9", "hint\n8\nundo\n9"])
@pytest.mark.hasty_coach
def test_aided_moves_do_not_count_toward_accuracy(log, bid):
    begin(log, 2)
    spades("play", typed=f"{bid}\n" + "auto\n" * 13)
    review = spades("review", "--json").json
    assert review["accuracy"] == {"bidding": None, "play": None}
    assert {each["aided"] for each in review["decisions"]} == {True}
    assert spades("stats", "--json").json["accuracy"] == {}


@pytest.mark.hasty_coach
def test_nor_do_moves_inherited_from_a_replay():
    spades("replay", "first-hand", "--step", typed="end\nplay\n")
    assert spades("review", "--json").json["accuracy"] == {"bidding": None, "play": None}


def test_errors_never_add_up_to_a_gain_and_hindsight_tells_what_happened(tmp_path):
    (path := tmp_path / "hand.toml").write_text(LAST_HAND)
    review = spades("review", path, "--json").json
    errors = [each for each in review["decisions"] if each["grade"] != "good"]
    # North-South bid 4 and take 3: -40. East-West bid 7 and take 10: +73, less 3 bags at 10.
    happened = -40 - (73 - 30)
    assert errors
    assert {each["hindsight"]["move"] for each in errors} == {review["result"]["net"]}
    assert review["result"]["choices"] + review["result"]["luck"] == happened
    assert review["result"]["choices"] < 0
    assert min(each["points_lost"] for each in review["decisions"]) >= 0


def test_looking_again_appends_nothing_until_there_is_more_to_see(log):
    session = begin(log)
    for command in ("log", "replay", "export", "log"):
        spades(command, "--reveal")
    assert log.timeline(1).seq == session.timeline.seq + 1
    play_on(type(session)(log, 1), 14)
    assert spades("log", "--reveal").out.count('"reveal"') == 2
