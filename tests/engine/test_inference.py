from itertools import count, islice

import numpy as np
import pytest

from spades_cli import engine
from spades_cli.engine.card_reading import (
    _bid_likelihood,
    _seat_likelihood,
    all_layouts,
    likely_layouts,
)
from spades_cli.engine.layouts import sample_layouts
from spades_cli.engine.styles import usual_habits
from spades_cli.game.dealing import shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import PEOPLE, Level
from spades_cli.players.levels import medium
from spades_cli.records.presets import load_rules
from spades_cli.techniques.equal_cards import natural
from tests.players.test_blunders import to_bid
from tests.support import ALONE, PRESETS, random_hand


def test_a_nil_bidder_is_hardly_ever_given_the_highest_trump():
    view = to_bid("9S 5S 4S AH 7H 3H KD QD 5D 9C 7C 4C 2C", [4, 0, 4])
    layouts, weights, _ = likely_layouts(view, 100, np.random.default_rng(1))
    with_partner = layouts[:, view.unseen.index("AS")] == 2
    assert np.average(with_partner, weights=weights) < 0.1  # a third, were the bids ignored


def first_leads_against_a_nil(rules):
    for seed in count():
        match = step(Match.new(rules, levels=(Level.MEDIUM,) * 4), shuffled(rules, seed, 1)).after
        while match.table.bidding:
            match = step(match, medium(match.mover)).after
        if any(match.table.bids[seat] == 0 for seat in match.mover.others):
            yield match.mover


def test_a_nil_bidder_is_given_as_many_honours_as_bayes_rule_gives():
    """Were the bids counted twice, once by the network's guess, it would be given too few."""
    rng, gaps = np.random.default_rng(0), []
    for view in islice(first_leads_against_a_nil(load_rules("solo")), 10):
        bidder = 1 + [view.table.bids[seat] for seat in view.others].index(0)
        honours = np.array([card[0] in "AKQJ" for card in view.unseen], int)
        at_random = sample_layouts(view, np.ones((len(view.unseen), 3)), 20_000, rng)
        fits = [_seat_likelihood(view, at_random, _bid_likelihood, seat) for seat in view.others]
        by_bayes = np.average((at_random == bidder) @ honours, weights=np.prod(fits, 0))
        layouts, weights, _ = likely_layouts(view, 200, rng)
        gaps.append(np.average((layouts == bidder) @ honours, weights=weights) - by_bayes)
    assert np.mean(gaps) == pytest.approx(0, abs=0.15)


@pytest.mark.parametrize("preset", PRESETS + ALONE)
def test_no_play_however_odd_rules_out_a_layout(preset):
    assert all_layouts(random_hand(load_rules(preset), 1, 45).mover).weights.min() > 0


def test_an_experts_cards_say_less_about_its_hand_than_the_networks_do():
    def entropy(level):
        views = [random_hand(STANDARD, seed, 45, levels=(level,) * 4).mover for seed in range(8)]
        return sum(-weights @ np.log(weights) for _, weights, _ in map(all_layouts, views))

    assert entropy(Level.EXPERT) > entropy(Level.HARD)


def test_how_a_stranger_plays_is_read_from_their_cards():
    """North and South play as the network does, and East and West by the playbook."""
    shares = []
    for seed in range(6):
        match = step(Match.new(STANDARD), shuffled(STANDARD, seed, 1)).after
        while match.table.tricks_left > 3:
            view = match.mover
            by_network = natural(view, engine.ranked_priors(view)[0].action)
            match = step(match, medium(view) if view.seat % 2 else by_network).after
        shares.append(all_layouts(match.mover).network_shares)
    north, east, south, west = np.mean(shares, 0)
    usual = usual_habits(STANDARD.form, PEOPLE).network_share[0]
    assert max(east, west) < usual < min(north, south)
