"""These tests check what the playbook plays, and by which technique.

South is always to move, and bids are listed in the order North, East, South, West.
"""

from functools import reduce
from statistics import fmean

import pytest

from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.table import Table, View
from spades_cli.players.levels import PLAYERS, easy, medium
from spades_cli.records.notation import parse_cards
from spades_cli.records.presets import load_rules
from spades_cli.techniques.bidding import count
from spades_cli.techniques.playbook import by_the_playbook
from spades_cli.techniques.slips import find_slip
from tests.players.test_blunders import CASES, to_bid, view_of
from tests.support import SOUTH, act, ending, random_hand

THREE = "KS 8S 5S AH 7H 3H AD 7D 6D JC 7C 4C 2C"  # 3 + 6 + 3 + 3, less 4, is 11 points
WEAK = "5S 2S 9H 4H 3H 2H 8D 5D 3D TC 6C 4C 2C"


@pytest.mark.parametrize(
    ("hand", "earlier", "score", "technique", "bid"),
    [
        (THREE, [], (0, 0), "count-your-tricks", 3),
        ("AS KS 9S 5S 3S AH 7H 3H 9D 7D 6D 7C 4C", [3], (0, 0), "count-your-tricks", 5),
        (THREE, [4, 3, 3], (0, 0), "read-the-table", 2),
        (THREE, [2, 2, 2], (0, 0), "read-the-table", 4),
        (WEAK, [3, 3], (0, 0), "nil-checklist", 0),
        (WEAK, [0, 3], (0, 0), "count-your-tricks", 1),
        (THREE, [2, 3, 3], (440, 452), "bid-to-the-score", 4),
    ],
)
def test_bids(hand, earlier, score, technique, bid):
    assert by_the_playbook(to_bid(hand, earlier, Standing(score))) == (technique, act(bid))


@pytest.mark.parametrize("case", CASES)
def test_medium_makes_none_of_the_usual_blunders(case):
    assert medium(view_of(case, 0)).card in CASES[case][2].split()


def test_a_bust_nil_does_not_fight_for_tricks_that_do_not_count():
    view = ending("KH 2H 4C", "5H 3H 9H", bids=(5, 2, 0, 2), taken=(2, 4, 1, 3)).mover
    assert by_the_playbook(view) == ("duck-when-safe", act("2H"))


@pytest.mark.parametrize(
    ("hand", "trick", "bids", "card"),
    [
        pytest.param("5S 3C 9C", "4D AD 6D", (4, 3, 4, 2), "3C", id="leaves partner's winner"),
        pytest.param("AS 3S 4H", "KD 4D 6D", (4, 3, 4, 2), "3S", id="trumps low"),
        pytest.param("KH 2H 4C", "5H 3H 9H", (2, 2, 3, 2), "2H", id="ducks once safe"),
    ],
)
def test_easy_knows_a_few(hand, trick, bids, card):
    assert easy(ending(hand, trick, bids=bids, taken=(3, 2, 3, 2)).mover) == act(card)


@pytest.mark.parametrize("preset", ["standard", "jokers"])
def test_four_counts_come_to_a_little_under_thirteen(preset):
    views = (random_hand(load_rules(preset), seed, 0).mover for seed in range(200))
    assert 10 <= 4 * fmean(count(view).tricks for view in views) <= 12.5


def test_no_cover_is_spent_when_partner_holds_a_low_card_that_we_passed():
    view = ending("KH 2H 4C 8D 2S", "5H", bids=(0, 3, 2, 3), taken=(0, 2, 3, 3), seed=1).mover
    assert by_the_playbook(view) == ("play-over-partner", act("KH"))
    assert by_the_playbook(view._replace(passed=("3H",))) == ("save-your-cover", act("2H"))


@pytest.mark.parametrize(
    ("hand", "trick", "out", "bid", "card"),
    [
        pytest.param("AS KS AD", "9H 5H TH", "", 7, "KS", id="needs every trick"),
        pytest.param("7S 5D 6C", "KH 2H QH", "AS", 5, "7S", id="this trick makes the bid"),
        pytest.param("AS 9S 6S", "2S 4S 7S", "KS QS", 6, "9S", id="this and a boss make it"),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_covering_a_nil_never_costs_a_sure_contract(hand, trick, out, bid, card, seed):
    view = ending(hand, trick, out=out, bids=(0, 2, bid, 3), taken=(0, 3, 4, 3), seed=seed).mover
    assert by_the_playbook(view) == ("make-your-bid", act(card))


def test_cover_is_still_saved_when_the_contract_is_sure_without_this_trick():
    view = ending("AS 4S 5D", "KH 2H QH", bids=(0, 2, 5, 3), taken=(0, 3, 4, 3)).mover
    assert by_the_playbook(view) == ("save-your-cover", act("5D"))


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(("club", "is_nil"), [("JC", False), ("9C", False), ("4C", True)])
def test_no_nil_on_a_lowest_club_that_is_likely_to_win_the_first_trick(level, club, is_nil):
    hand = f"3S 2S 6H 5H 4H 3H 2H 7D 5D 4D 3D 2D {club}"
    view = to_bid(hand, [3, 4, 3], rules=RuleSet(first_trick="low-clubs"))
    assert (PLAYERS[level](view, 0) == act(0)) == is_nil


@pytest.mark.parametrize(
    ("rules", "bids", "card"),
    [
        (RuleSet(first_hand_bids_itself=True), [], "3S"),
        (RuleSet(bag_limit=0), [2, 2, 2, 2], "3S"),
        (RuleSet(), [2, 3, 3, 3], "8S"),
    ],
)
def test_the_lowest_trump_is_kept_back_only_where_bags_cost_something(rules, bids, card):
    table = reduce(Table.after_bid, bids, Table.dealt(rules, Standing(), SOUTH))
    table = reduce(Table.after_card, ["AH", "3H", "TH"], table)
    view = View(table, SOUTH, parse_cards("AS 8S 3S KD TD 9D 6D 4D 2D QC 7C 3C 2C"))
    assert by_the_playbook(view) == ("trump-low", act(card))


def test_thirteen_spades_are_no_overbid():
    assert find_slip(to_bid(" ".join(rank + "S" for rank in "AKQJT98765432"), []), act(13)) is None
