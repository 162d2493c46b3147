import json
import shlex
import sys

import pytest

from spades_cli.game.legality import legal_actions
from spades_cli.game.scoring import Standing
from spades_cli.records.formats.bot_protocol import read_position, request
from spades_cli.records.notation import spelled
from spades_cli.records.presets import load_rules
from tests.support import COMMAND, PRESETS, random_hand, refused, spades, spades_process


def arena(*arguments):
    return spades_process("arena", *arguments, "--json", "--jobs", 1)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_request_holds_the_whole_view(preset):
    for moves in range(0, 56, 3):
        view = random_hand(load_rules(preset), moves, moves, Standing((-30, 120), (3, 0))).mover
        assert read_position(json.dumps(request(view))) == view


def test_bot_answers_each_line_and_refuses_a_bad_one():
    views = [random_hand(load_rules("standard"), 1, moves).mover for moves in (0, 9)]
    lines = [json.dumps(request(view)) for view in views]
    ran = spades("bot", "--level", "hard", typed="\n".join([*lines, '{"ask": "card"}']))
    for view, line in zip(views, ran.out.splitlines(), strict=True):
        assert json.loads(line)["move"] in map(spelled, legal_actions(view))
    refused(ran, "Request 3", "seat")


def test_bot_refuses_a_history_with_a_revoke_in_it():
    asked = request(random_hand(load_rules("standard"), 1, 4).mover) | {
        "seat": "N",
        "dealer": "W",
        "hand": [rank + "H" for rank in "KQJT98765432"],
        "plays": [["N", "AS"], ["E", "2S"], ["S", "3S"], ["W", "4S"]],
    }
    refused(spades("bot", typed=json.dumps(asked)), "North had KH", "trick 1")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules": {"minimum_team_bid": 20}, "bids": {"N": 1, "E": 9}}, "North cannot have bid 1"),
        ({"ask": "blind", "hand": [], "rules": {"nil": 0}}, "no blind nil"),
        ({"scores": {"NS": 10**400, "EW": 0}}, "scores.NS"),
    ],
)
def test_bot_refuses_a_request_with_no_legal_answer(change, words):
    asked = request(random_hand(load_rules("standard"), 1, 0).mover)
    asked |= {"seat": "S", "dealer": "W", "bids": {"N": 3, "E": 3}} | change
    refused(spades("bot", typed=json.dumps(asked)), words)


def test_a_player_against_itself_through_the_protocol_is_dead_level():
    figures = arena("easy", f"exec:{shlex.join(COMMAND)} bot --level easy", "--deals", 10).json
    assert (figures["hands"], figures["net"]) == (20, {"mean": 0, "margin": 0})


def test_whole_matches_and_mixed_sides():
    figures = arena("easy+hard", "random", "--matches", 6).json
    assert (figures["matches"], figures["won"]["mean"]) == (6, 1)


@pytest.mark.slow
def test_the_ladder():
    for stronger, weaker in (("medium", "easy"), ("hard", "medium")):
        net = arena(stronger, weaker, "--deals", 120).json["net"]
        assert net["mean"] > net["margin"]


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("pass", "died"),
        ("import time; time.sleep(60)", "hung"),
        ("while input(): print('{\"move\": 14}', flush=True)", "illegally"),
        ("while input(): print('hello', flush=True)", "not a reply"),
        ("while input(): print('[' * 9000, flush=True)", "not a reply"),
    ],
)
def test_a_faulty_outside_bot_is_reported_by_name(program, words):
    name = f"exec:{shlex.join([sys.executable, '-c', program])}"
    refused(arena("easy", name, "--timeout", 2), name, words)
