import numpy as np
import pytest

from spades_cli.engine.card_reading import all_layouts, likely_layouts
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import Level
from spades_cli.records.presets import load_rules
from tests.players.test_blunders import to_bid
from tests.support import PRESETS, random_hand


def test_a_nil_bidder_is_hardly_ever_given_the_highest_trump():
    view = to_bid("9S 5S 4S AH 7H 3H KD QD 5D 9C 7C 4C 2C", [4, 0, 4])
    layouts, weights = likely_layouts(view, 100, np.random.default_rng(1))
    with_partner = layouts[:, view.unseen.index("AS")] == 2
    assert np.average(with_partner, weights=weights) < 0.1  # a third, were the bids ignored


@pytest.mark.parametrize("preset", PRESETS)
def test_no_play_however_odd_rules_out_a_layout(preset):
    _, weights = all_layouts(random_hand(load_rules(preset), 1, 45).mover)
    assert weights.min() > 0


def test_an_experts_cards_say_less_about_its_hand_than_the_networks_do():
    def entropy(level):
        views = [random_hand(STANDARD, seed, 45, levels=(level,) * 4).mover for seed in range(8)]
        return sum(-weights @ np.log(weights) for _, weights in map(all_layouts, views))

    assert entropy(Level.EXPERT) > entropy(Level.HARD)
