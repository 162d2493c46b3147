"""The forms with no partners, and the options that came with them."""

from dataclasses import replace

import pytest

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Bid, BlindBid, Decline, Play, Resign
from spades_cli.game.dealing import Deal, shuffled
from spades_cli.game.form import indexed_by_side
from spades_cli.game.legality import legal_actions, legal_bids, legal_cards
from spades_cli.game.match import Match, decide, step, steps
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, Standing, match_result, net_points, score_side
from spades_cli.game.seats import Seat, Side
from spades_cli.records.notation import parse_deal
from spades_cli.records.presets import load_rules

SOLO, THREE = load_rules("solo"), load_rules("three")
N, E, S, W = Seat


def at(rules, *scores, **more):
    score = indexed_by_side(dict(zip(rules.form.sides, scores, strict=True)))
    return Standing.opening(rules)._replace(score=score, **more)


def dealt(rules, *moves, standing=None, deal=None):
    first = deal or shuffled(rules, 1, 1, W)
    return [*steps(Match.new(rules, standing), [first, *moves])][-1].after


@pytest.mark.parametrize(
    ("rules", "own", "bags", "points", "bags_after"),
    [
        (RuleSet(bag_points=0), [(2, 3), (3, 4)], 0, 50, 2),
        (RuleSet(bag_points=-10, bag_limit=0), [(2, 3), (3, 4)], 0, 30, 2),
        (RuleSet(blind_bid=6, blind_set_double=True), [(6, 3, True), (None, 2)], 0, -120, 0),
        (SOLO, [(4, 6)], 9, -58, 1),
        (SOLO, [(0, 2)], 0, -98, 2),
        (replace(SOLO, failed_nil_tricks="ignored"), [(0, 2)], 0, -100, 0),
        (THREE, [(15, 14)], 0, -150, 0),
    ],
)
def test_worked_scores(rules, own, bags, points, bags_after):
    lines, after = score_side(rules, rules.form.sides[0], [BidResult(*each) for each in own], bags)
    assert (sum(line.points for line in lines), after) == (points, bags_after)


@pytest.mark.parametrize(
    ("rules", "scores", "result"),
    [
        (SOLO, (299, 10, 20, -900), None),
        (SOLO, (300, 310, 20, 0), (Side.E, Rule.MATCH_WIN)),
        (SOLO, (310, 310, 20, 0), None),
        (SOLO, (310, 20, 20, 20), (Side.N, Rule.MATCH_WIN)),
        (replace(THREE, floor=-200), (-10, -200, -20), (Side.E, Rule.SUDDEN_LOSS)),
        (replace(THREE, floor=-200), (-10, -200, -10), None),
    ],
)
def test_the_highest_score_wins_unless_it_is_shared(rules, scores, result):
    assert match_result(rules, at(rules, *scores)) == result


def test_a_boston_is_every_trick():
    rules = replace(THREE, boston_wins=True)
    for tricks, result in ((17, (Side.S, Rule.BOSTON)), (13, None)):
        results = [BidResult(None, 0), BidResult(1, 17 - tricks), BidResult(9, tricks)]
        assert match_result(rules, at(rules, 0, 0, 0), [*results, BidResult(1, 0)]) == result


@pytest.mark.parametrize(
    ("scores", "winner"), [((50, 70, 90, 0), Side.E), ((70, 70, 90, 0), Side.N), ((0,) * 4, Side.W)]
)
def test_after_a_resignation_the_best_of_the_others_wins(scores, winner):
    assert dealt(SOLO, Resign(S), standing=at(SOLO, *scores)).winner is winner


def test_a_player_trails_by_their_distance_from_the_leader():
    match = dealt(SOLO, standing=at(SOLO, 0, 100, 1, -50))
    assert [match.face_down(seat) for seat in Seat] == [True, False, False, True]


def test_net_points_are_against_the_mean_of_the_others():
    after = at(THREE, 61, 30, -50, bags=(0, 1, 0, 0))
    assert net_points(THREE, Standing.opening(THREE), after, Side.E) == 51 - (30 - 50) / 2


def test_three_players_go_round_without_north():
    match = dealt(THREE, Bid(E, 17), Bid(S, 0), Bid(W, 5))
    assert ([len(hand) for hand in match.hands], match.table.turn) == ([0, 17, 17, 17], E)
    assert "Nobody sits North" in decide(match, Resign(N)).reason
    assert "from 0 to 17" in decide(dealt(THREE), Bid(E, 18)).reason
    while match.in_play:
        match = step(match, legal_actions(match.mover)[0]).after
    assert (len(match.table.tricks), match.next_deal(1).dealer) == (17, E)
    assert load_rules("three", ["top_trumps=BJ LJ", "removed=none"]).form.tricks == 18


def test_the_board_falls_on_each_player():
    assert legal_bids(dealt(replace(SOLO, minimum_team_bid=11)).mover) == (11, 12, 13)


def test_the_last_bid_may_not_even_the_total():
    rules = RuleSet(uneven_bids=True)
    assert 10 in legal_bids(dealt(rules, Bid(N, 1), Bid(E, 2)).mover)
    match = dealt(rules, Bid(N, 4), Bid(E, 3), Bid(S, 2))
    assert set(range(14)) - set(legal_bids(match.mover)) == {4}
    assert decide(match, Bid(W, 4)).rule is Rule.UNEVEN_BIDS


def test_nor_may_a_blind_bid_if_it_is_the_last():
    rules = RuleSet(uneven_bids=True, blind_bid=6, blind_nil_behind=0)
    assert BlindBid(E, 7) in legal_actions(dealt(rules, Decline(N)).mover)
    assert BlindBid(E, 7) not in legal_actions(dealt(rules, BlindBid(N, 6)).mover)
    free = replace(rules, blind_bid=0)
    assert not dealt(free, Bid(N, 5), Bid(E, 5), Bid(S, 3)).face_down(W)


def test_no_spade_is_played_to_the_first_trick():
    rules = RuleSet(first_trick="no-spades", spade_leads="any-time")
    cards = "N:A.AKQJT9876543.. K..AKQJT9876543. Q...AKQJT9876543 JT98765432.2.2.2"
    bids = [Bid(seat, 3) for seat in Seat]
    match = dealt(rules, *bids, deal=Deal(W, parse_deal(cards, rules.form)[1]))
    assert decide(match, Play(N, "AS")).rule is Rule.NO_SPADES
    match = step(match, Play(N, "AH")).after
    assert decide(match, Play(E, "KS")).rule is Rule.NO_SPADES
    match = [*steps(match, [Play(E, "3D"), Play(S, "3C")])][-1].after
    assert decide(match, Play(W, "2S")).rule is Rule.FOLLOW_SUIT
    assert "AS" in legal_cards(step(match, Play(W, "2H")).after.mover)


@pytest.mark.parametrize(
    ("preset", "changes", "named"),
    [
        ("standard", "players=3", "partners = false"),
        ("solo", "players=3", "players = 3"),
        ("solo", "players=2", "players"),
        ("solo", "nil_pass=1", "nil_pass"),
        ("solo", "blind_nil_pass=2", "blind_nil_pass"),
        ("solo", "bidding=suicide", "suicide"),
        ("three", "bid_order=by-team", "by-team"),
        ("three", "sets_to_lose=2", "sets_to_lose"),
        ("solo", "minimum_team_bid=14", "minimum_team_bid"),
        ("mirror", "uneven_bids=true", "uneven_bids"),
        ("standard", "bag_points=101", "bag_points"),
        ("standard", "minimum_team_bid=26 set_score=zero", "never end"),
        ("standard", "minimum_team_bid=26 hand_limit=3", "never end"),
        ("casual", "minimum_team_bid=14", "never end"),
    ],
)
def test_a_bad_combination_is_refused_by_name(preset, changes, named):
    with pytest.raises(SpadesError, match=named):
        load_rules(preset, changes.split())


@pytest.mark.parametrize(
    "changes",
    [
        "minimum_team_bid=14",
        "minimum_team_bid=26 set_score=minus-short",
        "minimum_team_bid=26 set_score=zero boston_wins=true",
        "minimum_team_bid=14 floor=false hand_limit=2",
    ],
)
def test_hopeless_contracts_are_allowed_if_the_match_can_end(changes):
    assert load_rules("standard", changes.split()).minimum_team_bid > 13
