"""These tests cover the home rules. West deals unless a test says otherwise, so North is first."""

import pytest

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Bid, BlindBid, BlindNil, Decline, Look, Pass, Play, Resign
from spades_cli.game.dealing import Deal
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.game.match import Match, decide, step, steps
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.game.scoring import BidResult, Standing, match_result, score_hand, score_side
from spades_cli.game.seats import SEATS, Side
from spades_cli.records.notation import parse_deal

N, E, S, W = SEATS
CARDS = "N:J.KJ732.K8764.A2 KT42.AT5.932.975 A763.Q84..KQT864 Q985.96.AQJT5.J3"
BEHIND = Standing((0, 100))


def dealt(*moves, standing=Standing(), dealer=W, cards=CARDS, **options):
    """Return the match after a deal and these moves, under the rules that the options give."""
    start = Match.new(RuleSet(**options), standing)
    return [*steps(start, [Deal(dealer, parse_deal(cards, PARTNERSHIP)[1]), *moves])][-1].after


def bids(*tricks):
    return map(Bid, SEATS, tricks)


def turns(match, choose):
    """Move by `choose` until the play begins. Return the seats that moved, and the match."""
    seats = []
    while not match.table.playing:
        seats.append(match.table.turn)
        match = step(match, choose(legal_actions(match.mover))).after
    return seats, match


@pytest.mark.parametrize(
    ("pair", "options", "points", "bags"),
    [
        ((BidResult(7, 5, True), BidResult(None, 3)), {"blind_bid": 6}, 141, 1),
        ((BidResult(7, 4, True), BidResult(None, 2)), {"blind_bid": 6}, -70, 0),
        (
            (BidResult(10, 6, True), BidResult(None, 4)),
            {"blind_bid": 6, "ten_for_200": True},
            400,
            0,
        ),
        ((BidResult(None, 5), BidResult(None, 3)), {"first_hand_bids_itself": True}, 80, 0),
    ],
)
def test_worked_scores(pair, options, points, bags):
    lines, after = score_side(RuleSet(**options), Side.NS, pair, 0)
    assert (sum(line.points for line in lines), after) == (points, bags)


def test_a_nil_passes_and_partner_may_send_the_same_card_back():
    match = dealt(*bids(3, 3, 0, 3), Pass(S, ("AS",)), nil_pass=1)
    assert (len(match.hands[N]), len(match.hands[S]), match.table.turn) == (14, 12, N)
    assert [match.view(seat)[3:] for seat in (N, E)] == [((), ("AS",)), ((), ())]
    match = step(match, Pass(N, ("AS",))).after
    assert (match.hands, match.table.playing) == (dealt().hands, True)


def test_the_side_that_bid_nil_first_passes_first_and_two_nils_exchange_once():
    moves = Bid(N, 3), Bid(E, 0), Bid(S, 0), BlindNil(W)
    match = dealt(*moves, standing=Standing((100, 0)), nil_pass=1, blind_nil_pass=3)
    seats, match = turns(match, lambda legal: legal[0])
    assert (seats, [len(cards) for cards in match.passes]) == ([E, W, S, N], [1, 3, 1, 3])


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Pass(S, ("AS",)), "2 cards, not 1"),
        (Pass(S, ("AS", "KS")), "do not hold K♠"),
        (Pass(S, ("AS", "AS")), "A♠ twice"),
        (Pass(N, ("JS", "AC")), "South's turn"),
        (Pass(E, ("KS", "AH")), "by a side that bid nil"),
        (Play(S, "AS"), "First pass 2 cards"),
    ],
)
def test_an_illegal_pass(move, words):
    refusal = decide(dealt(*bids(3, 3, 0, 3), nil_pass=2), move)
    assert (refusal.rule, words in refusal.reason) == (Rule.PASSING, True)


def test_a_blind_contract_is_offered_face_down_and_ends_that_sides_bidding():
    match = dealt(Decline(N), standing=BEHIND, blind_bid=6, minimum_team_bid=7)
    assert [seat for seat in SEATS if match.face_down(seat)] == [N, S]
    assert decide(match, BlindBid(S, 6)).rule == Rule.BLIND_BID  # under the board
    seats, match = turns(step(match, BlindBid(S, 7)).after, lambda legal: legal[0])
    assert (seats, match.table.contract(Side.NS), match.table.turn) == ([E, W], 7, N)
    assert not match.table.on_nil(N)


def test_declining_a_blind_contract_leaves_blind_nil_open():
    match = dealt(Decline(N), Decline(S), standing=BEHIND, blind_bid=6)
    assert legal_actions(match.mover) == (BlindNil(N), Look(N))
    assert not dealt(standing=Standing((0, 99)), blind_bid=6).table.offering


@pytest.mark.parametrize(
    ("standing", "is_bid"),
    [(Standing(), False), (Standing((10, 0)), True), (Standing(played=2), True)],
)
def test_only_the_first_hand_of_a_level_match_bids_itself(standing, is_bid):
    assert dealt(standing=standing, first_hand_bids_itself=True).table.bidding == is_bid


def test_bidding_by_team():
    seats, match = turns(dealt(dealer=S, bid_order="by-team"), lambda legal: legal[3])
    assert (seats, match.table.turn) == ([W, E, N, S], W)


def test_the_lowest_club_is_led_by_whoever_holds_it_after_the_pass():
    passes = Pass(S, ("AS",)), Pass(N, ("2C",))
    match = dealt(*bids(3, 3, 0, 3), *passes, nil_pass=1, first_trick="club-lead")
    assert legal_actions(match.mover) == (Play(S, "2C"),)
    assert legal_cards(step(match, Play(S, "2C")).after.mover) == ("JC", "3C")


@pytest.mark.parametrize(
    ("east", "south", "legal"),
    [
        ("AKQJT98765432...", ".AKQJT9876543..3", "AKQJT98765432"),
        ("AKQJT9876543.2..", "2.AKQJT987654..3", "2"),
        ("AKQJT987654...K3", "32.AKQJT987654..", "3"),
    ],
)
def test_low_clubs(east, south, legal):
    held = {c for hand in parse_deal(f"N:{east} {south} ... ...", PARTNERSHIP)[1] for c in hand} | {
        "2C"
    }
    rest = [card for card in STANDARD.deck.cards if card not in held]
    hands = (
        ("2C", *rest[:12]),
        *parse_deal(f"N:{east} {south} ... ...", PARTNERSHIP)[1][:2],
        tuple(rest[12:]),
    )
    moves = Deal(W, hands), *bids(1, 1, 1, 1), Play(N, "2C")
    *_, last = steps(Match.new(RuleSet(first_trick="low-clubs")), moves)
    assert "".join(card[0] for card in legal_cards(last.after.mover)) == legal


def test_a_misdeal_is_dealt_again_by_the_same_dealer_and_shifts_no_other_deal():
    thrown_in = 0
    for seed in range(200):
        plain, fair = (
            Match.new(RuleSet(misdeal=m)).next_deal(seed) for m in ("never", "no-spades")
        )
        spadeless = [hand for hand in plain.hands if not any(card[1] == "S" for card in hand)]
        assert all(any(card[1] == "S" for card in hand) for hand in fair.hands)
        assert (fair == plain, fair.dealer) == (not spadeless, plain.dealer)
        thrown_in += len(fair.thrown_in)
    assert thrown_in
    given = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    assert dealt(cards=given, misdeal="no-spades").number == 1


@pytest.mark.parametrize(
    ("before", "promised", "taken", "result"),
    [
        (Standing((0, 490), sets=(1, 0)), (7, 7, 7, 0), (7, 0, 6, 0), (Side.NS, Rule.BOSTON)),
        (Standing((600, 0), sets=(1, 0)), (4, 2, 4, 2), (4, 3, 3, 3), (Side.EW, Rule.SETS_RUNNING)),
        (Standing((10, 0), sets=(1, 1)), (4, 4, 4, 4), (4, 3, 3, 3), (Side.NS, Rule.SETS_RUNNING)),
        (Standing((0, 0), sets=(1, 1)), (4, 4, 4, 4), (4, 3, 3, 3), None),
        (Standing((0, 0), sets=(1, 0)), (0, 3, 4, 3), (1, 4, 4, 4), None),  # only a nil failed
        (Standing((0, 0), played=4), (3, 3, 4, 3), (3, 3, 4, 3), (Side.NS, Rule.HAND_LIMIT)),
        (Standing((0, 0), played=3), (3, 3, 4, 3), (3, 3, 4, 3), None),
        (Standing((0, 10), played=4), (3, 3, 4, 3), (3, 3, 4, 3), None),
    ],
)
def test_a_boston_comes_first_then_sets_then_the_score(before, promised, taken, result):
    rules = RuleSet(boston_wins=True, sets_to_lose=2, hand_limit=5)
    bid_results = list(map(BidResult, promised, taken))
    assert match_result(rules, score_hand(rules, before, bid_results)[1], bid_results) == result


def test_a_made_contract_ends_a_run_of_sets():
    bid_results = list(map(BidResult, (3, 4, 3, 4), (3, 3, 4, 3)))
    assert score_hand(RuleSet(sets_to_lose=3), Standing(sets=(2, 1)), bid_results)[1].sets == (0, 2)


def test_anyone_may_resign_at_any_turn():
    match = dealt(Resign(W))
    assert (match.winner, match.in_play) == (Side.NS, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"blind_bid": 6, "bidding": "whiz"}, "whiz.*blind_bid"),
        ({"nil_pass": 5}, "nil_pass must be from 0 to 4"),
        ({"blind_bid": 14}, "blind_bid must be from 0 to 13"),
        ({"first_trick": "club-lead", "top_trumps": STANDARD.deck.cards[-13:]}, "needs a club"),
    ],
)
def test_a_bad_rule_set_is_refused_by_name(options, words):
    with pytest.raises(SpadesError, match=words):
        RuleSet(**options)
