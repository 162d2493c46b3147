"""What `medium` does when it has no partner."""

from dataclasses import replace

import pytest

from spades_cli.game.actions import Play
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.game.table import Phase, Table, Unrecorded, View
from spades_cli.players.arena.contest import Contest, play_from_each_side
from spades_cli.players.arena.report import report
from spades_cli.records.notation import parse_cards, parse_dotted, spelled
from spades_cli.records.presets import load_rules
from spades_cli.techniques.playbook import as_a_beginner, by_the_playbook
from tests.support import ALONE

SOLO, THREE = load_rules("solo"), load_rules("three")


def standing(rules, score):
    return Standing.opening(rules)._replace(score=score)


def tip(view):
    technique, action = by_the_playbook(view)
    return technique, spelled(action)


def bidding(rules, cards, earlier=(), score=(0, 0, 0, 0)):
    dealer = rules.form.clockwise(Seat.S, -1 - len(earlier))
    table = Table.dealt(rules, standing(rules, score), dealer)
    for bid in earlier:
        table = table.after_bid(bid)
    return View(table, Seat.S, rules.deck.sorted(parse_dotted(cards)))


def last_to_play(hand, trick, out, bids, taken, score=(0, 0, 0, 0)):
    """South's view in a solo hand, once West, North and East have played to a trick."""
    hand, trick, out = map(parse_cards, (hand, trick, out))
    gone = tuple(card for card in SOLO.deck.cards if card not in hand + trick + out)
    table = Table(SOLO, standing(SOLO, score), Seat.S, Seat.W, Phase.PLAYING, bids)
    table = table.skipping(Unrecorded(gone, taken), Seat.W)
    plays = tuple(map(Play, (Seat.W, Seat.N, Seat.E), trick))
    return View(table._replace(trick=plays, turn=Seat.S), Seat.S, SOLO.deck.sorted(hand))


def test_the_count_for_seventeen_cards():
    view = bidding(THREE, "AQ432.K543.J543.A543")  # 4 + 2 + 3 + 1 + 4, and 15 for the spades
    assert as_a_beginner(view).tricks == (29 - 6) // 4


def test_a_nil_that_wants_a_partners_cover_is_not_bid_alone():
    cards = "76.T75.QT75.J975"
    assert tip(bidding(load_rules("standard"), cards, score=(0, 0)))[1] == 0
    assert tip(bidding(SOLO, cards)) == ("count-alone", 1)
    assert tip(bidding(SOLO, "32.542.Q632.K742")) == ("nil-alone", 0)


def test_no_nil_is_risked_when_the_usual_bid_wins_the_match():
    assert tip(bidding(SOLO, "32.542.Q632.K742", [3, 3, 3], (0, 0, 295, 0)))[1] == 1


def test_a_bid_is_stretched_when_the_usual_one_would_lose_the_match():
    cards = "AK3.A542.Q63.742"
    assert tip(bidding(SOLO, cards, [3, 2, 3]))[1] == 3
    assert tip(bidding(SOLO, cards, [3, 2, 3], (0, 0, 265, 270))) == ("bid-to-the-score", 4)


def test_no_more_is_bid_than_will_win_the_match_unless_the_bags_would_spoil_it():
    view = bidding(SOLO, "AKQ32.A54.A63.74", [2, 2, 2], (0, 0, 280, 0))
    assert tip(view) == ("bid-just-enough", 2)
    full_of_bags = view.table.standing._replace(bags=(0, 0, 9, 0))
    assert tip(view._replace(table=view.table._replace(standing=full_of_bags)))[1] > 5


@pytest.mark.parametrize(("points", "card"), [(1, "2H"), (20, "AH")])
def test_a_bag_is_ducked_only_if_it_costs_more_than_it_scores(points, card):
    view = last_to_play("AH 2H", "4H KH 5H", "6D 7D 8D", (2, 3, 3, 3), (2, 3, 3, 3))
    table = view.table._replace(rules=replace(SOLO, bag_points=points))
    assert tip(view._replace(table=table))[1] == card


def test_the_leader_is_denied_a_trick_for_a_bag():
    bids, taken = (2, 3, 3, 4), (2, 3, 3, 3)
    view = last_to_play("AH 2H", "KH 4H 5H", "6D 7D 8D", bids, taken, (0, 0, 0, 90))
    assert tip(view) == ("choose-whom-to-set", "AH")


@pytest.mark.parametrize("leader_has", [90, 290])
def test_a_trick_that_the_leader_has_lost_already_is_left_alone(leader_has):
    bids, taken = (2, 3, 3, 4), (2, 3, 3, 3)
    view = last_to_play("AH 2H", "4H KH 5H", "6D 7D 8D", bids, taken, (0, 0, 0, leader_has))
    assert tip(view) == ("leave-it-to-others", "2H")


def test_a_contract_that_would_win_the_match_is_fought_however_many_tricks_are_spare():
    bids, taken, out = (1, 1, 3, 4), (1, 1, 3, 3), "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD"
    hand, trick = "AH 2H 3C 4C 5C", "KH 4H 5H"
    assert tip(last_to_play(hand, trick, out, bids, taken))[1] == "2H"
    assert tip(last_to_play(hand, trick, out, bids, taken, (0, 0, 0, 290)))[1] == "AH"


@pytest.mark.slow
@pytest.mark.parametrize("form", ALONE)
def test_medium_beats_easy_and_makes_its_contracts(form):
    contest = Contest((("medium",), ("easy",)), load_rules(form), 1, False, 1, {})
    figures = report(contest, [play_from_each_side(contest, number) for number in range(300)])
    assert figures["net"]["mean"] > figures["net"]["margin"]
    assert figures["sides"][0]["contracts_made"] > 0.8 * figures["sides"][0]["contracts"]
