from statistics import fmean

import pytest

from spades_cli.players.easy import easy
from spades_cli.records.presets import load_rules
from spades_cli.techniques.bidding import count_tricks
from tests.players.test_blunders import to_bid
from tests.support import SOUTH, act, ending, random_hand


@pytest.mark.parametrize(
    ("hand", "bid"),
    [
        ("AS KS 5S AH 7H 3H 9D 7D 6D JC 7C 4C 2C", 3),
        ("AS KS 9S 5S 3S AH 7H 3H 9D 7D 6D 7C 4C", 5),
        ("5S 2S 9H 4H 3H 2H 8D 5D 3D TC 6C 4C 2C", 0),
    ],
)
def test_it_counts_its_tricks(hand, bid):
    assert easy(to_bid(hand, [3, 3])) == act(bid)


@pytest.mark.parametrize(
    ("hand", "trick", "bids", "card"),
    [
        pytest.param("5S 3C 4H", "4D AD 6D", (4, 3, 4, 2), "3C", id="leaves partner's winner"),
        pytest.param("AS 3S 4H", "KD 4D 6D", (4, 3, 4, 2), "3S", id="wins cheaply"),
        pytest.param("KH 2H 4C", "5H 3H 9H", (2, 3, 3, 2), "2H", id="ducks once safe"),
    ],
)
def test_its_rules_of_thumb(hand, trick, bids, card):
    assert easy(ending(hand, trick, bids=bids, taken=(3, 2, 3, 2)).view(SOUTH)) == act(card)


@pytest.mark.parametrize("preset", ["standard", "jokers"])
def test_four_counts_come_to_a_little_under_thirteen(preset):
    counts = [count_tricks(random_hand(load_rules(preset), seed, 0).mover) for seed in range(200)]
    assert 10 <= 4 * fmean(counts) <= 12.5


def test_it_covers_its_partners_nil_and_attacks_the_other_sides():
    covering = ending("KH 2H 4C", "5H TH 9H", bids=(0, 3, 3, 3), taken=(0, 3, 4, 3))
    attacking = ending("KH 2H 4C", "5H 3H 9H", bids=(3, 0, 4, 4), taken=(3, 0, 3, 4))
    assert (easy(covering.view(SOUTH)), easy(attacking.view(SOUTH))) == (act("KH"), act("2H"))
