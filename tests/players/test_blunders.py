"""The strong players avoid the blunders that people report in other programs.

In each case South is to play, and the bids are in the order North, East, South, West.
"""

import random
from functools import cache
from statistics import fmean

import pytest

from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View
from spades_cli.players.levels import PLAYERS
from spades_cli.records.notation import parse_cards
from spades_cli.records.presets import load_rules
from spades_cli.records.rule_options import rule_set
from spades_cli.techniques.bidding import count
from tests.support import SOUTH, act, ending

CASES = {
    "trumps partner's winner": (
        {"hand": "3C 5S 4H", "trick": "4D AD 6D"},
        {"bids": (4, 3, 3, 2), "taken": (3, 3, 2, 2)},
        "3C 4H",
    ),
    "overtakes partner's winner": (
        {"hand": "AS 3S 4H 2C", "trick": "4S KS 6S", "out": "QS JS"},
        {"bids": (4, 3, 3, 2), "taken": (2, 3, 2, 2)},
        "3S",
    ),
    "wins with more than it needs": (
        {"hand": "AS 3S 4H", "trick": "KD 4D 6D"},
        {"bids": (4, 3, 4, 2), "taken": (3, 3, 2, 2)},
        "3S",
    ),
    "goes set while covering a nil": (
        {"hand": "AS KS AD", "trick": "9H 5H TH"},
        {"bids": (0, 2, 7, 3), "taken": (0, 3, 4, 3)},
        "KS",
    ),
    "ducks a trick that it needs, to keep its cover for a nil": (
        {"hand": "AH QH 8H", "trick": "JH TH 9H"},
        # Where bags cost, ducking to save one can be a fair gamble.
        {"bids": (0, 5, 5, 6), "taken": (0, 4, 3, 3), "rules": rule_set({"bag_limit": 0})},
        "QH",
    ),
    "leaves partner's nil uncovered": (
        {"hand": "KH 2H 4C 8D", "trick": "5H TH 9H"},
        {"bids": (0, 3, 3, 3), "taken": (0, 3, 3, 3)},
        "KH",
    ),
    "leads low into partner's nil": (
        {"hand": "AH 4H 3H 2H"},
        {"bids": (0, 3, 4, 3), "taken": (0, 3, 3, 3)},
        "AH",
    ),
    "rescues an opponent's nil": (
        {"hand": "KH 2H 4C 8D", "trick": "5H 3H 9H"},
        {"bids": (3, 0, 3, 4), "taken": (3, 0, 3, 3)},
        "2H",
    ),
    "chases a nil and loses the match": (
        {"hand": "KH 2H 2C", "trick": "5H 3H 9H"},
        {"bids": (3, 0, 4, 4), "taken": (3, 0, 3, 4), "standing": Standing((470, 350))},
        "KH",
    ),
    "will not take a bag to set them": (
        {"hand": "KH 2H 4C 2D", "trick": "5H 3H QH"},
        {"bids": (3, 4, 3, 3), "taken": (3, 2, 3, 1)},
        "KH",
    ),
    "takes the tenth bag when no set is possible": (
        {"hand": "KH 2H 4C 2D", "trick": "5H 3H QH"},
        {"bids": (2, 2, 3, 2), "taken": (2, 2, 3, 2), "standing": Standing((119, 80), (9, 0))},
        "2H",
    ),
    "ducks when bags cost nothing": (
        {"hand": "KH 2H 4C 2D", "trick": "5H 3H QH"},
        {"bids": (2, 2, 3, 2), "taken": (2, 2, 3, 2), "rules": rule_set({"bag_limit": 0})},
        "KH",
    ),
    "trumps partner's winner where a failed nil's tricks count": (
        {"hand": "AS 8C 7C", "trick": "4D AD 8D"},
        {
            "bids": (0, 3, 6, 2),
            "taken": (2, 4, 2, 2),
            "rules": rule_set({"failed_nil_tricks": "help"}),
        },
        "8C 7C",
    ),
    "bags out of a won match": (
        {"hand": "AS KS 6C 5C", "trick": "AD 2D KD"},
        {"bids": (1, 6, 4, 3), "taken": (1, 3, 2, 3), "standing": Standing((458, 300), (8, 0))},
        "6C 5C",
    ),
    "looks silly when nothing is at stake": (
        {"hand": "KH QH JH 2D", "trick": "AH 3H 5H"},
        {"bids": (3, 3, 3, 3), "taken": (2, 2, 3, 2)},
        "JH",
    ),
}
strong = pytest.mark.parametrize("level", ["hard", "expert"])


@cache
def view_of(case, seed):
    cards, state, _ = CASES[case]
    return ending(**cards, **state, seed=seed).view(SOUTH)


@strong
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("case", CASES)
def test_it_does_not(case, seed, level, request):
    if (case, seed, level) == ("ducks when bags cost nothing", 1, "hard"):
        reason = "A known fault: the network's error can exceed the point that a bag scores."
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert PLAYERS[level](view_of(case, seed), seed).card in CASES[case][2].split()


def to_bid(cards, earlier, standing=Standing(), rules=STANDARD):
    """Return South's view when it holds these cards and is to bid after the `earlier` bids."""
    table = Table.dealt(rules, standing, PARTNERSHIP.clockwise(SOUTH, 3 - len(earlier)))
    for bid in earlier:
        table = table.after_bid(bid)
    return View(table, SOUTH, rules.deck.sorted(parse_cards(cards)))


@strong
def test_it_never_bids_nil_with_the_highest_trump(level):
    assert PLAYERS[level](to_bid("AS 2H 3H 4H 5H 2D 3D 4D 5D 2C 3C 4C 5C", [3, 6, 3]), 0).tricks > 0


@strong
def test_it_bids_four_when_three_would_lose_the_match_even_if_made(level):
    hand = "AS 9S 4S AH 7H 3H KD QD 5D 9C 7C 4C 2C"
    assert PLAYERS[level](to_bid(hand, [2, 3, 3], Standing((440, 452))), 0) == act(4)


def some_hands(rules, number):
    rng = random.Random(0)
    return [" ".join(rng.sample(rules.deck.cards, 13)) for _ in range(number)]


@pytest.mark.parametrize("preset", ["standard", "jokers"])
def test_its_first_bid_is_a_count_of_tricks_and_no_code(preset):
    rules = load_rules(preset)
    views = [to_bid(hand, [], rules=rules) for hand in some_hands(rules, 200)]
    bids = [(PLAYERS["hard"](view, 0).tricks, count(view).tricks) for view in views]
    assert fmean(abs(bid - tricks) <= 1 for bid, tricks in bids if bid) > 0.9
    assert all(sum(bid == usual for bid, _ in bids) >= 15 for usual in (1, 2, 3, 4))


def test_it_stretches_nine_to_ten_more_often_where_ten_scores_200():
    def tens(rules):
        views = (to_bid(hand, [2, 5, 1], rules=rules) for hand in some_hands(rules, 60))
        return sum(PLAYERS["hard"](v, 0) == act(5) for v in views if count(v).tricks == 4)

    assert tens(rule_set({"ten_for_200": True})) >= tens(STANDARD) + 3


@strong
@pytest.mark.parametrize("clubs", ["JC", "TC 9C", "QC TC"])
def test_it_bids_no_nil_if_its_lowest_club_must_be_played_and_will_win(level, clubs):
    low = parse_cards("3S 2S 6H 5H 4H 3H 2H 5D 4D 3D 2D 7D")[: 13 - len(clubs.split())]
    hand, rules = " ".join([*low, clubs]), rule_set({"first_trick": "low-clubs"})
    assert PLAYERS[level](to_bid(hand, [3, 4, 3], rules=rules), 0).tricks > 0
    assert clubs != "JC" or PLAYERS[level](to_bid(hand, [3, 4, 3]), 0).tricks == 0


@strong
@pytest.mark.parametrize(("score", "answer"), [((312, 471), "blind nil"), ((20, 130), "look")])
def test_it_bids_blind_only_when_the_match_is_otherwise_lost(level, score, answer):
    table = Table.dealt(STANDARD, Standing(score), Seat.S).after_bid(2).after_bid(4).after_bid(2)
    assert PLAYERS[level](View(table, SOUTH, ()), 0) == act(answer)
