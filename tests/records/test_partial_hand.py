"""These tests cover hands with unknown cards, hands with no written deal, and hand codes."""

import random
import re
import tomllib

import pytest

from spades_cli.errors import SpadesError
from spades_cli.game.dealing import shuffled
from spades_cli.game.legality import legal_actions
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS
from spades_cli.records.formats.hand_code import PREFIX, read_code, write_code
from spades_cli.records.formats.saved_hand import read_saved, write_saved
from spades_cli.records.presets import load_rules
from spades_cli.records.record import Record
from tests.support import PRESETS, SOUTH, refused, spades

RULE_SETS = [
    *map(load_rules, PRESETS[3:]),
    RuleSet(),
    RuleSet(first_trick="low-clubs", nil_pass=3),
    RuleSet(first_trick="club-lead", bid_order="by-team", blind_bid=6),
]
any_hand = pytest.mark.parametrize(("rules", "seed"), [(r, n) for r in RULE_SETS for n in range(3)])


def played(rules, seed, moves=99):
    """Return the record of one hand of random legal moves, stopped after `moves` of them."""
    rng, record = random.Random(seed), Record(rules, Standing((-20, 130), (3, 1)))
    record.add([shuffled(rules, seed, 1)])
    while record.end.in_play and record.table.moves_made < moves:
        legal = legal_actions(record.end.mover)
        record.add([rng.choice(legal[:3] if record.table.bidding else legal)])
    return record


def seen_from(seat, record):
    """Return the seat's view after each move of the record."""
    return [step.after.view(seat) for step in record.steps if step.move]


@any_hand
def test_one_seats_cards_are_enough_to_follow_a_hand_from_that_seat(rules, seed):
    seat, whole = SEATS[seed], played(rules, seed, 9 + 13 * seed)
    whole.known = {1: (seat,)}
    text = write_saved(whole)
    assert tomllib.loads(text)["hands"][0]["deal"].count("-") == 3
    for document in (tomllib.loads(text), read_code(write_code(whole))):
        partial = read_saved(document)
        assert partial.known == {1: (seat,)}
        assert seen_from(seat, partial) == seen_from(seat, whole)
        assert write_saved(partial) == text


@any_hand
def test_the_tricks_tell_the_deal_and_a_code_tells_it_all(rules, seed):
    whole = played(rules, seed)
    document = tomllib.loads(write_saved(whole))
    del document["hands"][0]["deal"]
    document["hands"][0]["leader"] = whole.table.plays[0].seat.name
    for each in (document, read_code(write_code(whole).upper())):
        assert write_saved(read_saved(each)) == write_saved(whole)


def test_a_code_is_short_and_any_slip_in_it_is_refused():
    code = spades("export", "tenth-bag", "--code").out.strip()
    assert len(code) <= 120 and code.isalnum()
    for place in range(len(PREFIX) - 1, len(code)):
        before, after = code[:place], code[place + 1 :]
        slips = {before, before + after, *(before + letter + after for letter in "aq7b0")}
        for slip in slips - {code}:
            with pytest.raises(SpadesError, match="mistyped"):
                read_code(slip)


def test_any_command_takes_a_code():
    code = spades("export", "nil-made", "--code").out.strip()
    hands = spades("replay", "nil-made", "--json").json["hands"]
    assert spades("replay", code, "--json").json["hands"] == hands
    assert spades("import", code).code == 0
    assert spades("replay", "--json").json["hands"][0]["deal"] == hands[0]["deal"]
    assert "Started new" in spades("play", "--deal", code).out
    refused(spades("replay", code[:-3]), "mistyped or cut short")


@pytest.fixture
def hand(tmp_path):
    def written(tricks, deal="S:AK73.K4.Q952.J86 - - -"):
        keys = f'dealer = "W"\nbids = [3, 2, 4, 3]\ntricks = {tricks}\n'
        keys += f'deal = "{deal}"' if deal else ""
        (path := tmp_path / "hand.toml").write_text(f"format = 1\n[[hands]]\n{keys}", "utf-8")
        return path

    return written


def test_a_hand_with_unknown_cards_replays_and_is_reviewed_for_the_known_seat(hand):
    path = hand(["AC 9C JC 2C", "2H 5H"])
    (replayed,) = spades("replay", path, "--json").json["hands"]
    assert replayed["deal"] == "N:- - AK73.K4.Q952.J86 -"
    assert {m["seat"] for m in replayed["moves"] if m["technique"] or m["forced"]} <= {"S"}
    assert re.findall(r"^  (\w+) +\w+[♠♥♦♣]", spades("replay", path).out, re.MULTILINE) == ["South"]
    decisions = spades("review", path, "--json").json["decisions"]
    assert [each["move"] for each in decisions] == [4, "JC"]
    refused(spades("review", path, "--seat", "W"), "West's cards are not known", "South")
    assert "North's cards are not known" in spades("replay", path, "--step", typed="why AC").out


def test_the_known_seat_need_not_be_south(hand):
    assert spades("review", hand([], "E:AK73.K4.Q952.J86 - - -"), "--json").json["seat"] == "E"


@pytest.mark.parametrize("deal", ["s:ak73.k4.q952.j86 – – –", "N: -, -, ♠AK73 ♥K4 ♦Q952 ♣J86, -"])
def test_unknown_hands_as_people_write_them(hand, deal):
    assert 'deal = "N:- - AK73.K4.Q952.J86 -"' in spades("export", hand([], deal)).out


def test_placeholder_cards_never_reach_the_log(hand):
    refused(spades("import", hand([])), "unknown cards")
    refused(spades("play", "--deal", hand([])), "unknown cards")
    assert "unknown cards" in spades("replay", hand([]), "--step", typed="play").out
    assert spades("history", "--json").json["matches"] == []


@pytest.mark.parametrize(
    ("tricks", "words"),
    [
        (["AC 9C 6C 2C", "9C"], ["trick 2", "9♣ was played already, in trick 1"]),
        (["JC"], ["J♣ is South's, not North's"]),
        (["AC 9C 3C"], ["South plays 3♣", "do not hold"]),
        (["AC 9C 4H"], ["follow-suit"]),
        (["AC 9H 6C 2C", "KC 5C"], ["East cannot have 5♣", "trick 1", "out of clubs"]),
        (["QS"], ["North plays Q♠", "No deal fits"]),
        (["AC BJ"], ["BJ is not in this rule set's deck"]),
    ],
)
def test_a_contradiction_is_named(hand, tricks, words):
    refused(spades("replay", hand(tricks)), *words)


def test_a_hand_that_tells_nobodys_cards_is_refused(hand):
    refused(spades("replay", hand(["AC 9C 6C 2C"], None)), "no deal")
    assert SOUTH.label in spades("replay", hand([], "S:AK73.K4.Q952.J8 - - -")).err
