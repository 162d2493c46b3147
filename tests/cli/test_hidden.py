"""One rule for every command: what is not finished on the live line stays hidden."""

import re

import pytest

from spades_cli.game.cards import show
from spades_cli.game.seats import SEATS
from spades_cli.records.rule_options import rule_set
from tests.support import SOUTH, act, begin, play_on, refused, spades

SEED = 987654321
COMMANDS = [
    ("log",),
    ("log", "--json"),
    ("replay",),
    ("replay", "--json"),
    ("replay", "--line", "1"),
    ("replay", "--line", "1", "--json"),
    ("replay", "--step"),
    ("review", "--seat", "W"),
    ("review", "--json"),
    ("export",),
    ("export", "--line", "1"),
    ("history", "--json"),
]


def mentioned(cards, ran):
    text = ran.out + ran.err
    return [c for c in cards if show(c) in text or re.search(rf'[" ]{c}[" ]', text)]


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_deal_finished_only_on_an_abandoned_line_is_hidden_again(log, command):
    session = play_on(begin(log, SEED), 13)
    session.commit(act(session.match.hands[SOUTH][0]))
    while session.match.in_play:
        session.commit(session.next_command())
    session.rewind(SOUTH, 10)
    hidden = [card for seat in SEATS if seat != SOUTH for card in session.match.hands[seat]]
    ran = spades(*command, typed="end\nwhy\nline 1\nend\n")
    assert mentioned(hidden, ran) == []
    assert str(SEED) not in ran.out
    assert "forced" not in ran.out.lower().replace('"forced": false', "")
    assert "--reveal" in ran.out + ran.err or command[0] == "history"


@pytest.mark.parametrize("command", [("log",), ("replay",), ("replay", "--step"), ("play",)])
def test_face_down_cards_are_hidden_from_their_owner(log, command):
    session = begin(log, SEED, rule_set({"blind_nil_behind": 0}))
    assert (
        mentioned(
            session.match.hands[SOUTH], spades(*command, typed="hint\nend\nhand\ntricks\ncards\n")
        )
        == []
    )


def test_export_stops_after_the_last_finished_hand(log):
    play_on(begin(log), 17)
    assert spades("export").out.count("[[hands]]") == 1
    assert spades("export", "--reveal").out.count("[[hands]]") == 2
    refused(spades("export", "--hand", 2), "--reveal")


def test_reveal_shows_all_and_counts_as_aid(log):
    session = begin(log, SEED)
    ran = spades("log", "--reveal")
    assert str(SEED) in ran.out
    assert len(mentioned(session.match.hands[0], ran)) == 13
    assert spades("history", "--json").json["matches"][0]["aided"]


def test_playing_on_from_a_hidden_deal_counts_as_aid_and_forfeits_blind_nil(log):
    begin(log, SEED, rule_set({"blind_nil_behind": 0}))
    assert "Blind nil," not in spades("replay", "--step", typed="play\n").out
    assert "Blind nil," not in spades("play", "--match", 1).out
    assert spades("history", "--json").json["matches"][0]["aided"]
