"""These tests check, under any rules, that the playbook's moves are legal and truly explained."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades_cli.explain.bidding_text import going_out_said
from spades_cli.explain.technique_pages import chapter
from spades_cli.explain.technique_text import saying, slip_said
from spades_cli.game.actions import Bid
from spades_cli.game.dealing import shuffled
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.paths import bundled
from spades_cli.players.levels import medium
from spades_cli.techniques.playbook import BASICS, FAMILIES, IN_THE_COURSE, tips
from spades_cli.techniques.slips import find_slip
from spades_cli.techniques.technique import Family
from tests.coach.checker import faults
from tests.strategies import rule_sets
from tests.support import act, ending


def views(rules, seed, standing=Standing()):
    """Yield each mover's view in a hand played by the playbook, with some random moves."""
    rng = random.Random(seed)
    match = Match.new(rules, standing)
    match = step(match, shuffled(rules, seed, 1)).after
    while match.in_play:
        yield (view := match.mover)
        strays = rng.random() < 0.2
        match = step(match, rng.choice(legal_actions(view)[:6]) if strays else medium(view)).after


def check_all_that_can_be_said(view):
    for tip in tips(view):
        assert tip.action in legal_actions(view)
        if legal_actions(view) == (tip.action,) and view.table.playing:
            continue  # Of a forced card, the coach says only that it is forced.
        table = view.table.after_bid(tip.action.tricks) if type(tip.action) is Bid else view.table
        text = f"{going_out_said(view._replace(table=table))} {saying(view, tip)}"
        assert faults(view, tip.action, text) == [], text
    for action in legal_actions(view):
        if slip := find_slip(view, action):
            assert faults(view, None, text := slip_said(view, action, slip)) == [], text


@settings(max_examples=40)
@given(rule_sets(), st.integers(0, 999), st.tuples(st.integers(1, 120), st.integers(1, 120)))
def test_under_any_rules_and_score(rules, seed, short):
    score = tuple(max(0, rules.target - each) for each in short)
    for view in views(rules, seed, Standing(score)):
        check_all_that_can_be_said(view)


@pytest.mark.parametrize("seed", range(20))
def test_under_standard_rules(seed):
    for view in views(STANDARD, seed):
        check_all_that_can_be_said(view)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Partner's A♦ is already winning. Throw 3♣, and keep 5♠ for later.", None),
        ("East's A♦ is already winning.", "false: East's A♦"),
        ("Throw 4♣.", "false: Throw 4♣"),
        ("You cannot beat partner's A♦.", "false: You cannot beat"),
        ("Your side still needs 3 tricks.", "false: Your side still needs 3"),
        ("Fear 7 spades.", "unread: Fear 7"),
    ],
)
def test_the_checker_itself(text, fault):
    view = ending("3C 5S 4H", "4D AD 6D", bids=(4, 3, 3, 2), taken=(3, 3, 2, 2)).mover
    assert faults(view, act("3C"), text) == ([fault] if fault else [])


def test_each_technique_has_one_page_and_one_chapter():
    pages = {path.stem for path in (bundled("rules") / "techniques").iterdir()}
    taught = [(name, family) for family in Family for name in chapter(family).techniques]
    assert (pages, sorted(taught)) == (set(FAMILIES), sorted(FAMILIES.items()))
    assert len(BASICS) <= 10 and len(IN_THE_COURSE) <= 35 and set(BASICS) < set(FAMILIES)
