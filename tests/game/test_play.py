"""These tests cover following suit, trumps and the breaking of spades."""

from functools import reduce

import pytest

from spades_cli.game.actions import Bid, Play
from spades_cli.game.dealing import shuffled
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.legality import legal_actions, legal_cards, refuse
from spades_cli.game.match import Match, decide, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.game.table import Phase, Table, View
from spades_cli.records.presets import load_rules
from spades_cli.records.rule_options import rule_set
from tests.support import random_hand

JOKERS = load_rules("jokers")


def after(cards, rules=STANDARD):
    """Return the table after everyone bids 3 and these cards are played. North leads."""
    table = reduce(Table.after_bid, (3, 3, 3, 3), Table.dealt(rules, Standing(), Seat.W))
    return reduce(Table.after_card, cards.split(), table)


def holding(hand, table):
    """Return the view of the seat to move, if it held these cards."""
    return View(table, table.turn, table.rules.deck.sorted(hand.split()))


def refusal(view, card):
    return refuse(view, Play(view.seat, card))


@pytest.mark.parametrize("moves", [0, 3, 4, 55])
def test_an_action_out_of_turn_is_refused_and_names_whose_turn_it_is(moves):
    match = random_hand(STANDARD, 1, moves)
    turn = match.table.turn
    for seat in set(Seat) - {turn}:
        action = Play(seat, match.hands[turn][0]) if moves > 3 else Bid(seat, 3)
        assert f"It is {turn.label}'s turn" in decide(match, action).reason
        assert legal_actions(match.view(seat)) == ()


def test_the_phases_of_a_hand():
    phases = [random_hand(STANDARD, 1, moves).table.phase for moves in (0, 3, 4, 55, 56)]
    assert phases == [Phase.BIDDING] * 2 + [Phase.PLAYING] * 2 + [Phase.FINISHED]
    assert Match.new(STANDARD).table.phase == Phase.DEALING


def test_a_seed_deals_the_same_cards_for_ever():
    deal = shuffled(STANDARD, 4, 1)
    assert (deal.dealer, " ".join(deal.hands[Seat.S])) == (
        Seat.W,
        "QS JS TS 8H 5H 4H KD TD 3D 2D JC TC 9C",  # as the first release dealt them
    )


def test_a_revoke_is_refused_with_what_may_be_played():
    assert refusal(holding("4H JH AS 2C", after("KH")), "2C") == (
        "follow-suit",
        "Hearts were led and you hold 4♥ and J♥, so you must play one.",
    )


def test_out_of_the_suit_any_card_will_do_even_on_the_first_trick():
    assert legal_cards(holding("AS 2C", after("KH"))) == ("AS", "2C")


@pytest.mark.parametrize(
    ("trick", "rules", "winner"),
    [
        ("5H KH AC 2H", STANDARD, Seat.E),
        ("AH KH 2S 3H", STANDARD, Seat.S),
        ("AH 2S 3H 3S", STANDARD, Seat.W),
        ("AS 2S 2D KS", JOKERS, Seat.S),
        ("AH LJ BJ 2D", JOKERS, Seat.S),
    ],
)
def test_who_wins_and_leads_next(trick, rules, winner):
    assert after(trick, rules).turn == winner


def test_a_spade_may_be_led_only_once_spades_are_broken():
    assert refusal(holding("AS 2C", after("AH KH 2H 3H")), "AS").rule == "spades-broken"
    assert refusal(holding("AS 2C", after("AH KH 2S 3H")), "AS") is None
    assert refusal(holding("AS 2C", after("", rule_set({"spade_leads": "any-time"}))), "AS") is None


def test_a_hand_of_spades_may_lead_one_and_does_not_break_them():
    assert legal_cards(holding("AS 2S", after(""))) == ("AS", "2S")
    assert not after("2S KS 3S 4S").broken


def test_the_next_hand_starts_unbroken_with_the_next_dealer():
    match = random_hand(rule_set({"floor": False}), 1)
    assert match.table.broken
    assert decide(match, shuffled(STANDARD, 1, 2, match.table.dealer)).rule == "deal"
    table = step(
        match, shuffled(STANDARD, 1, 2, PARTNERSHIP.left_of(match.table.dealer))
    ).after.table
    assert (table.broken, table.turn) == (False, PARTNERSHIP.opposite(match.table.dealer))


def test_the_deuce_of_diamonds_is_a_spade_under_jokers():
    view = holding("2D 5D AS", after("KD", JOKERS))
    assert view.cards == ("2D", "AS", "5D")
    assert refusal(view, "2D").reason.startswith("2♦ counts as a spade.")
    assert legal_cards(holding("2D 5D", after("3S", JOKERS))) == ("2D",)
    assert after("KH 2D", JOKERS).broken


def test_every_seat_deals_first_under_some_seed():
    assert {shuffled(STANDARD, seed, 1).dealer for seed in range(20)} == set(Seat)
