"""These tests check the weights themselves, with no hand-written rule in the way."""

import numpy as np
import pytest

from spades_cli.engine import priors
from spades_cli.engine.network import IN_USE, WEIGHTS, Network, network_for
from spades_cli.game.form import PARTNERSHIP
from tests.players.test_blunders import CASES, to_bid, view_of

# Touching cards count as their lowest, so the last case has one answer whatever the weights.
POSITIONS = [(case, seed) for case in list(CASES)[:-1] for seed in range(4)]
BIDS = {
    "AS KS QS JS 9S 5S AH KH 3H AD 7D 7C 4C": {8, 9},
    "AS KS 5S AH 7H 3H 9D 7D 6D JC 7C 4C 2C": {2, 3},
    "5S 2S 9H 4H 3H 2H 8D 5D 3D TC 6C 4C 2C": {0},
}


def share_right():
    """Return the share of the positions in which the network's first choice is no blunder."""
    right = 0
    for case, seed in POSITIONS:
        right += priors.ranked_priors(view_of(case, seed))[0].action.card in CASES[case][2].split()
    return right / len(POSITIONS)


def test_the_network_alone_avoids_most_blunders():
    assert share_right() >= 0.8


@pytest.mark.parametrize("seed", range(3))
def test_and_scrambled_weights_would_not(monkeypatch, seed):
    rng = np.random.default_rng(seed)
    scrambled = Network(
        {name: rng.permuted(each) for name, each in network_for(PARTNERSHIP).weights.items()}
    )
    monkeypatch.setitem(IN_USE, PARTNERSHIP.name, scrambled)
    assert share_right() < 0.8


@pytest.mark.parametrize("hand", BIDS)
def test_the_network_alone_counts_a_hand(hand):
    best = max(priors.ranked_priors(to_bid(hand, [])), key=lambda each: each.points)
    assert best.action.tricks in BIDS[hand]


def test_all_the_weights_take_under_4_mb():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 4_000_000
