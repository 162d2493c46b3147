"""These tests cover the score of a hand, and the end of a match."""

import pytest

from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import BidResult, Standing, match_result, score_side
from spades_cli.game.seats import Side
from spades_cli.records.rule_options import rule_set

BLIND = "blind"
QUICK = {"target": 250, "bag_limit": 5, "bag_penalty": 50}


@pytest.mark.parametrize(
    ("bids", "tricks", "bags", "options", "points", "bags_after"),
    [
        ((4, 3), (4, 3), 0, {}, 70, 0),
        ((4, 3), (5, 4), 0, {}, 72, 2),
        ((4, 3), (3, 2), 0, {}, -70, 0),
        ((0, 4), (0, 4), 0, {}, 140, 0),
        ((0, 4), (1, 3), 0, {}, -139, 1),
        ((0, 4), (3, 4), 0, {}, -57, 3),
        ((0, 0), (0, 2), 0, {}, 2, 2),
        ((0, 4), (2, 3), 9, {}, -238, 1),
        ((BLIND, 5), (0, 6), 0, {}, 251, 1),
        ((BLIND, 5), (1, 5), 0, {}, -149, 1),
        ((2, 3), (3, 4), 7, {}, 52, 9),
        ((2, 3), (3, 5), 7, {}, -47, 0),
        ((2, 3), (3, 6), 7, {}, -46, 1),
        ((1, 1), (7, 6), 9, {}, -169, 0),
        ((2, 2), (3, 3), 8, {}, -58, 0),
        ((7, 7), (7, 6), 0, {}, -140, 0),
        ((0, 4), (1, 3), 0, {"failed_nil_tricks": "help"}, -60, 0),
        ((0, 4), (1, 3), 0, {"failed_nil_tricks": "ignored"}, -140, 0),
        ((4, 3), (3, 2), 0, {"set_score": "zero"}, 0, 0),
        ((4, 3), (3, 2), 0, {"set_score": "minus-short"}, -20, 0),
        ((2, 3), (3, 6), 7, {"bags_carry_over": False}, -46, 0),
        ((2, 2), (3, 3), 4, QUICK, -8, 1),
        ((0, 4), (1, 3), 0, {"nil": 0}, 40, 0),
        ((6, 4), (6, 5), 0, {"ten_for_200": True}, 201, 1),
        ((6, 4), (5, 4), 0, {"ten_for_200": True}, -100, 0),
        ((2, 3), (3, 6), 7, {"bag_limit": 0}, 54, 11),
    ],
)
def test_worked_scores(bids, tricks, bags, options, points, bags_after):
    pair = [
        BidResult(0 if b == BLIND else b, t, b == BLIND) for b, t in zip(bids, tricks, strict=True)
    ]
    lines, after = score_side(rule_set(options), Side.NS, pair, bags)
    assert (sum(line.points for line in lines), after) == (points, bags_after)


@pytest.mark.parametrize(
    ("score", "result"),
    [
        ((499, -199), None),
        ((500, 499), (Side.NS, "match-win")),
        ((510, 520), (Side.EW, "match-win")),
        ((510, 510), None),
        ((-200, -199), (Side.EW, "sudden-loss")),
        ((-210, -230), (Side.NS, "sudden-loss")),
        ((-210, -210), None),
    ],
)
def test_the_end_of_the_match(score, result):
    assert match_result(STANDARD, Standing(score)) == result


def test_with_no_floor_no_score_is_too_low():
    assert match_result(rule_set({"floor": False}), Standing((-900, 0))) is None
