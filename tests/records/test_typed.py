"""These tests read moves as they are typed at the prompt."""

from itertools import product

import pytest

from spades_cli.errors import SpadesError
from spades_cli.game.legality import legal_actions
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.records.notation import spelled
from spades_cli.records.presets import load_rules
from spades_cli.records.typed_move import read_action
from tests.game.test_play import after, holding
from tests.support import random_hand

VIEW = holding("QS TH 7H QH 7C 7D", after("AH KH 2S 3H"))
FOLLOWING = holding("QS TH 7H QH 7C 7D", after("AH"))


def read_move(view, typed):
    return spelled(read_action(view, typed))


@pytest.mark.parametrize(
    "typed", ["QS", "qs", "Q♠", "sq", " Queen of Spades ", "q s", "play qs", "♠Q"]
)
def test_spellings_of_a_queen(typed):
    assert read_move(VIEW, typed) == "QS"


@pytest.mark.parametrize("typed", ["10h", "th", "h10", "ten of hearts", "10", "t"])
def test_spellings_of_a_ten(typed):
    assert read_move(VIEW, typed) == "TH"


def test_a_bare_rank_needs_just_one_legal_card_to_fit():
    assert (read_move(FOLLOWING, "q"), read_move(FOLLOWING, "7")) == ("QH", "7H")
    with pytest.raises(SpadesError, match="Which one: 7♥, 7♦ or 7♣"):
        read_move(VIEW, "7")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("4", 4),
        ("Nil", 0),
        ("0", 0),
        ("bid four", 4),
        ("twelve", 12),
        ("blind", "blind nil"),
        ("look", "look"),
    ],
)
def test_bids(typed, move):
    assert read_move(random_hand(STANDARD, 0, moves=0).mover, typed) == move


@pytest.mark.parametrize("preset", ["standard", "jokers", "exchange", "kitchen"])
def test_every_move_reads_back_as_it_is_spelled(preset):
    """The log keeps a move that drew a warning in this form."""
    for seed, moves in product(range(3), range(12)):
        view = random_hand(load_rules(preset), seed, moves, Standing((0, 200), played=1)).mover
        for action in legal_actions(view):
            assert read_action(view, str(spelled(action))) == action
