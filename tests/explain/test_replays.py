"""The bundled hands are golden tests, and between them show every rule."""

import pytest

from spades_cli.game.rule_ids import Rule
from spades_cli.records.hand_files import bundled_hands
from spades_cli.records.notation import spelled
from tests.support import SOUTH, spades


def rules_in(name):
    (hand,) = spades("replay", name, "--json").json["hands"]
    on_moves = (rule for move in hand["moves"] for rule in move["rules"])
    return {*hand["rules"], *on_moves, *(line["rule"] for line in hand["lines"])}


@pytest.mark.parametrize("name", bundled_hands())
def test_annotated_replay(name, snapshot):
    assert spades("replay", name).out == snapshot


def test_every_rule_is_shown():
    assert set().union(*map(rules_in, bundled_hands())) == set(Rule)


def test_stepping_and_playing_on(log):
    typed = "next trick\nnext trick\nback\nend\nstart\n10\nplay\n"
    out = spades("replay", "first-hand", "--step", typed=typed).out
    assert [int(line.split()[1]) for line in out.splitlines() if line.startswith("Move ")] == [
        0,
        4,
        8,
        7,
        56,
        0,
        10,
    ]
    moves = spades("replay", "first-hand", "--json").json["hands"][0]["moves"]
    played_on = [spelled(step.move) for step in log.timeline(1).record(SOUTH).steps[1:11]]
    assert played_on == [move["move"] for move in moves[:10]]


def test_a_routine_trick_is_one_line_and_what_matters_has_its_own():
    lines = [line.strip() for line in spades("replay", "first-hand").out.splitlines()]
    assert "5-8 West led 4♥; North followed suit with Q♥, East 8♥, South 7♥; North won." in lines
    assert next(line for line in lines if line.startswith("23 ")).endswith(
        "[Trumping, Breaking spades]"
    )
