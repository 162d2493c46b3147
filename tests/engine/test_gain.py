"""These tests check `Analysis.gain`, on which every grade rests."""

import numpy as np
import pytest

from spades_cli import engine
from spades_cli.engine.analysis import Analysis, PlayedLayouts
from spades_cli.engine.playouts import Playouts
from spades_cli.engine.priors import Prior
from tests.support import act, ending

A, B = act("AH"), act("2H")


def analysis(gaps, weights=None, *, expected=0.0, error=3.0, exact=False):
    """Return an analysis in which A beats B by `gaps` in playouts, and by `expected` in priors."""
    worth = np.array([[np.add(gaps, 50.0), np.full(len(gaps), 50.0)]])
    trial = PlayedLayouts(None, np.array(weights or [1.0] * len(gaps)), Playouts(worth, None))
    priors = {A: Prior(A, expected, error, 0.5), B: Prior(B, 0, error, 0.5)}
    return Analysis(None, [A, B], exact, trial, None, priors, {})


def test_where_every_layout_is_followed_it_is_their_weighted_mean_with_no_error():
    found = analysis([10, -20], [3, 1], expected=40, exact=True)
    assert (found.gain(A, B), found.gain(B, A), found.gain(A, A)) == ((2.5, 0), (-2.5, 0), (0, 0))


def test_a_few_playouts_are_weighed_against_the_network_by_their_variances():
    # Their mean is 4, with a variance of (64 + 16) / 4 = 20. The network says 0, with one of 16.
    gain = analysis([12, -4, 12, -4], error=4).gain(A, B)
    assert gain == pytest.approx((4 * 16 / 36, (20 * 16 / 36) ** 0.5))
    assert not gain.is_sure


def test_many_playouts_overrule_the_network_and_the_error_is_their_own():
    gain = analysis([40, -20] * 5000, expected=-5).gain(A, B)
    assert gain.points == pytest.approx(10, abs=0.05)
    assert gain.error == pytest.approx(30 / 100, rel=0.05)
    assert gain.is_sure


def test_playouts_that_all_agree_are_still_not_certain():
    assert analysis([8] * 5).gain(A, B).error > analysis([8] * 500).gain(A, B).error > 0


def test_in_a_settled_ending_it_is_the_difference_that_the_rules_give():
    views = (
        ending("AS KS AD", "9H 5H TH", bids=(0, 2, 7, 3), taken=(0, 3, 4, 3), seed=seed).mover
        for seed in range(100)
    )
    view = next(each for each in views if sum(card[1] == "S" for card in each.unseen) <= 1)
    # Trumping makes 7 and the nil, and leaves them 5 and a bag. Discarding is set, and gives two.
    trumping, discarding = (70 + 100) - (51 - 10), (-70 + 100) - (52 - 20)
    gain = engine.analyse(view, 1).gain(act("KS"), act("AD"))
    assert gain == pytest.approx((trumping - discarding, 0))
