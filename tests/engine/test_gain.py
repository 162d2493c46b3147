"""These tests check `Analysis.gain`, on which every grade rests."""

import numpy as np
import pytest

from spades_cli import engine
from spades_cli.engine.analysis import Analysis, PlayedLayouts
from spades_cli.engine.card_reading import Guesses
from spades_cli.engine.playouts import Playouts
from spades_cli.engine.posterior import DEGREES_OF_FREEDOM, posterior
from spades_cli.engine.priors import Prior
from spades_cli.game.scoring import Standing
from spades_cli.records.presets import load_rules
from tests.support import ALONE, act, ending, random_hand

A, B = act("AH"), act("2H")


def analysis(gaps, weights=None, *, expected=0.0, error=3.0, exact=False):
    """Return an analysis in which A beats B by `gaps` in playouts, and by `expected` in priors.

    `error` is that of the expected gap, so each move's own is less by the square root of two.
    """
    worth = np.array([[np.add(gaps, 50.0), np.full(len(gaps), 50.0)]])
    guesses = Guesses(None, np.array(weights or [1.0] * len(gaps)), None)
    played = PlayedLayouts(guesses, Playouts(worth, None))
    priors = {A: Prior(A, expected, error / 2**0.5, 1), B: Prior(B, 0, error / 2**0.5, 1)}
    return Analysis(None, [A, B], exact, played, None, priors, {})


def test_where_every_layout_is_followed_it_is_their_weighted_mean_with_no_error():
    found = analysis([10, -20], [3, 1], expected=40, exact=True)
    assert (found.gain(A, B), found.gain(B, A), found.gain(A, A)) == ((2.5, 0), (-2.5, 0), (0, 0))


def test_a_few_playouts_are_weighed_against_the_network_by_their_variances(monkeypatch):
    monkeypatch.setattr("spades_cli.engine.posterior.PRECISIONS", np.ones(1))  # so, Gaussian
    monkeypatch.setattr("spades_cli.engine.posterior.LOG_SHARES", np.zeros(1))
    # Their mean is 4, with a variance of 64 / 4 and 2 / 16 for the spreads. The network says 0 ± 4.
    variance = 16 + 2 / 16
    trust = 16 / (16 + variance)
    gain = analysis([12, -4, 12, -4], error=4).gain(A, B)
    assert gain == pytest.approx((4 * trust, (variance * trust) ** 0.5))
    assert not gain.is_sure


def test_a_prior_that_the_playouts_flatly_contradict_counts_for_little():
    # Both have an error of 3, so a Gaussian prior would put the gain half way, at 20.
    assert analysis([70, 10] * 50).gain(A, B).points > 37


@pytest.mark.parametrize("found", [0, 10, 25, 40, 60])
def test_the_gain_and_its_error_are_those_of_bayes_rule_worked_out_point_by_point(found):
    # The network says 0 ± 3. The playouts say `found` ± 10, as their standard deviation is 100.
    true = np.linspace(-100, 200, 3001)
    by_the_network = (1 + (true / 3) ** 2 / DEGREES_OF_FREEDOM) ** -((DEGREES_OF_FREEDOM + 1) / 2)
    odds = by_the_network * np.exp(-(((true - found) / 10) ** 2) / 2)
    mean = np.average(true, weights=odds)
    error = np.average((true - mean) ** 2, weights=odds) ** 0.5
    gain = analysis([found + 100, found - 100] * 50).gain(A, B)
    assert gain == pytest.approx((mean, error), abs=0.1)


def test_the_layouts_are_reweighted_so_that_their_average_is_the_worth_that_is_ranked():
    rng = np.random.default_rng(0)
    worth, priors = rng.normal(0, 30, (3, 200)), [Prior(A, n, 1.5, 5) for n in (0, -1, -6)]
    found = posterior(priors, worth, np.full(200, 1 / 200))
    assert worth @ found.shares == pytest.approx(found.worth, abs=0.01)
    assert np.abs(worth.mean(1) - found.worth).max() > 1


@pytest.mark.parametrize("preset", ["standard", *ALONE])
@pytest.mark.parametrize("moves", [1, 9, 30])
@pytest.mark.parametrize("leader", [0, 0.45, 0.9])
def test_the_figures_shown_are_those_that_are_ranked(preset, moves, leader):
    rules = load_rules(preset)
    standing = Standing.opening(rules)
    standing = standing._replace(score=(int(leader * rules.target),) * len(standing.score))
    found = engine.analyse(random_hand(rules, moves, moves, standing).mover, 20)
    shown = [found.outlook(each) for each in found.ranked() if each in found.sound]
    figures = [each.points if leader < 0.5 else each.win for each in shown]
    assert figures == pytest.approx(sorted(figures, reverse=True), abs=1e-5)


def test_the_regret_of_a_toss_up_is_the_mean_of_half_a_normal_and_of_a_clear_choice_nothing():
    assert engine.expected_regret([Prior(A, 0, 3, 1), Prior(B, 0, 4, 1)]) == pytest.approx(
        5 / (2 * np.pi) ** 0.5
    )
    assert engine.expected_regret([Prior(A, 0, 3, 1), Prior(B, -40, 4, 1)]) < 1e-9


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
