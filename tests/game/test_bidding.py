"""These tests cover which bids are allowed_bids, and which rule sets are refused."""

import pytest
from hypothesis import given

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Bid, BlindNil, Look
from spades_cli.game.bidding import refuse_bid
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import decide
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.records.presets import load_rules
from spades_cli.records.rule_options import rule_set
from tests.strategies import rule_sets
from tests.support import random_hand


def allowed_bids(rules, partner, spades=3):
    return [bid for bid in rules.form.bids if not refuse_bid(rules, bid, partner, spades)]


@pytest.mark.parametrize(
    ("preset", "partner", "bids"),
    [
        ("standard", 13, range(14)),
        ("jokers", None, range(14)),
        ("jokers", 1, range(3, 14)),
        ("mirror", 5, [3]),
        ("whiz", 0, [0, 3]),
        ("suicide", None, [0, *range(4, 14)]),
        ("suicide", 0, range(4, 14)),
        ("suicide", 4, [0]),
    ],
)
def test_legal_bids_with_three_spades(preset, partner, bids):
    assert allowed_bids(load_rules(preset), partner) == list(bids)


@given(rule_sets())
def test_every_legal_bid_leaves_the_partner_one(rules):
    for spades in (0, 1, 13):
        assert allowed_bids(rules, None, spades)
        for bid in allowed_bids(rules, None, spades):
            assert all(allowed_bids(rules, bid, theirs) for theirs in (0, 4, 13))


@pytest.mark.parametrize(
    ("options", "behind", "offered"),
    [
        ({}, 100, True),
        ({}, 99, False),
        ({"blind_nil": 0}, 300, False),
        ({"blind_nil_behind": 0}, -50, True),
        ({"nil": 0}, 300, False),
        ({"bidding": "mirror"}, 300, False),
        ({"bidding": "whiz"}, 300, True),
    ],
)
def test_when_blind_nil_is_offered(options, behind, offered):
    match = random_hand(rule_set(options), 0, moves=0, standing=Standing((0, behind)))
    assert match.view(Seat.S).cards == (() if offered else match.hands[Seat.S])


def test_face_down_cards_allow_no_ordinary_bid():
    match = random_hand(rule_set({"blind_nil_behind": 0}), 0, moves=0)
    seat = match.table.turn
    assert legal_actions(match.mover) == (BlindNil(seat), Look(seat))
    assert decide(match, Bid(seat, 3)).rule == "blind-nil"


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"taget": 300}, "Did you mean target"),
        ({"target": 0}, "target"),
        ({"target": True}, "target"),
        ({"floor": 0}, "floor"),
        ({"floor": True}, "floor"),
        ({"bidding": "open"}, "free, mirror, whiz or suicide"),
        ({"nil": False}, "nil"),
        ({"top_trumps": ["XX"]}, "not a card"),
        ({"top_trumps": ["BJ"]}, "53 cards"),
        ({"top_trumps": ["2D"], "removed": ["2D"]}, "twice"),
        ({"bidding": "mirror", "minimum_team_bid": 4}, "minimum_team_bid"),
        ({"bidding": "suicide", "minimum_team_bid": 14}, "minimum_team_bid"),
        ({"bidding": "whiz", "nil": 0}, "nil = 0"),
        ({"minimum_team_bid": 27}, "minimum_team_bid"),
    ],
)
def test_bad_rule_sets_are_refused_by_name(options, named):
    with pytest.raises(SpadesError, match=named):
        rule_set(options)
