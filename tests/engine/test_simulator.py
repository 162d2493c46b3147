"""These tests check the batched simulator against the game's own rules."""

import random

import numpy as np
import pytest

from spades_cli.engine.conversion import batch_at, card_slots_at, cards_of, true_layout
from spades_cli.engine.features import card_features, inputs_of
from spades_cli.engine.layouts import every_layout, holder_odds, sample_layouts
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.game.match import step
from spades_cli.game.seats import SEATS
from spades_cli.records.presets import load_rules
from spades_cli.techniques.equal_cards import touching
from tests.support import ALONE, PRESETS, act, random_hand

RULE_SETS = [load_rules(name) for name in PRESETS + ALONE] + [
    load_rules("solo", ["first_trick=no-spades"]),
    load_rules("three", ["first_trick=low-clubs"]),
    load_rules("three", ["top_trumps=BJ LJ", "removed="]),
    load_rules("standard", ["spade_leads=any-time"]),
    load_rules("standard", ["first_trick=club-lead"]),
    load_rules("standard", ["first_trick=low-clubs", "top_trumps=AC KC QC JC TC 9C 8C 7C"]),
    load_rules("jokers", ["top_trumps=BJ LJ 2H 2C 2D 2S", "removed=3C 3H"]),
]


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(4))
def test_random_play_agrees_with_the_rules_core(rules, seed):
    rng = random.Random(seed)
    match = random_hand(rules, seed, moves=0)
    while not match.table.playing:
        match = step(match, rng.choice(legal_actions(match.mover)[:4])).after
    tables = batch_at(match.mover, true_layout(match))
    while match.in_play:
        view = match.mover
        assert rules.form.seats[tables.turn[0]] == view.seat
        offered = cards_of(view, tables.playable())
        assert sorted(c for card in offered for c in touching(view, card)) == sorted(
            legal_cards(view)
        )
        card = rng.choice(legal_cards(view))
        suit, place = card_slots_at(view.table)[card]
        tables.play(np.array([suit]), np.array([place], np.int32))
        match = step(match, act(card, view.seat)).after
        assert rules.form.by_seat(tables.by_seat_number(tables.taken)[:, 0], 0) == match.table.taken
    assert not tables.tricks_left


@pytest.mark.parametrize("preset", ["standard", *ALONE])
@pytest.mark.parametrize("moves", range(4, 52, 5))
def test_the_network_sees_the_same_whoever_holds_the_unseen_cards(preset, moves):
    match = random_hand(load_rules(preset), moves, moves)
    heaped, real = batch_at(match.mover), batch_at(match.mover, true_layout(match))
    for ours, theirs in zip(inputs_of(heaped), inputs_of(real), strict=True):
        assert np.array_equal(ours, theirs)
    assert np.array_equal(
        card_features(heaped, heaped.playable()), card_features(real, real.playable())
    )


@pytest.mark.parametrize("preset", PRESETS + ALONE)
@pytest.mark.parametrize("moves", [44, 45, 47])
def test_sampled_layouts_are_possible_and_the_true_one_is_among_the_possible(preset, moves):
    match = random_hand(load_rules(preset), moves, moves)
    view = match.mover
    possible = {tuple(layout) for layout in every_layout(view)}
    assert tuple(true_layout(match)[0]) in possible
    drawn = sample_layouts(view, holder_odds(view), 50, np.random.default_rng(0))
    assert {tuple(layout) for layout in drawn} <= possible


def test_under_mirror_every_layout_has_the_spades_that_were_bid():
    match = random_hand(load_rules("mirror"), 3, moves=4)
    view = match.mover
    spade = np.array([card[1] == "S" for card in view.unseen])
    drawn = sample_layouts(view, holder_odds(view), 50, np.random.default_rng(0))
    for holder in (1, 2, 3):
        bid = match.table.bids[SEATS[(view.seat + holder) % 4]]
        assert set(((drawn == holder) & spade).sum(1)) == {bid}
