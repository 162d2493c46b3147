"""The engine knows who is playing, and how the match stands."""

from statistics import fmean

import numpy as np
import pytest

from spades_cli import engine
from spades_cli.engine.bid_inputs import CallTurn, call_batch
from spades_cli.engine.bidding_simulator import Auction, call_turn_at, play_a_card
from spades_cli.engine.conversion import batch_at, card_slots, cards_of, masks
from spades_cli.engine.network import network_for
from spades_cli.engine.policy import StyledPlayers, call_scores, card_scores, quick_scores
from spades_cli.engine.styles import STYLE_OF
from spades_cli.game.actions import Bid, BlindBid, BlindNil
from spades_cli.game.dealing import shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.game.scoring import Goal, Standing
from spades_cli.game.seating import PEOPLE, Level, Seating
from spades_cli.game.seats import Seat, Side
from spades_cli.game.table import Table, View
from spades_cli.players.levels import PLAYERS, medium
from spades_cli.records.formats.bot_protocol import read_position, write_position
from spades_cli.records.presets import load_rules
from spades_cli.techniques.equal_cards import has_choice, lowest_equal, natural
from tests.players.test_blunders import to_bid
from tests.support import ALONE, PRESETS, SOUTH, act, begin

HARD = (Level.HARD,) * 4


def test_a_match_in_the_log_knows_its_players_and_so_does_a_bot(log):
    view = begin(log, seating=Seating.alone(Level.EASY, Level.MEDIUM)).match.mover
    assert view.table.levels == (Level.MEDIUM, Level.EASY, None, Level.EASY)
    assert read_position(write_position(view)) == view


def is_imitated(view, action, is_quick):
    """Whether the imitation of the mover's level plays this card too."""
    net, tables = network_for(view.table.form), batch_at(view)
    style, choices = np.array([STYLE_OF[view.table.levels[view.seat]]]), tables.playable()
    scores = (
        quick_scores(net, tables, choices)[style]
        if is_quick
        else card_scores(net, tables, choices, style)
    )
    return cards_of(view, choices)[scores.argmax()] == lowest_equal(view, action).card


@pytest.mark.parametrize("preset", ["standard", *ALONE])
@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
@pytest.mark.parametrize("is_quick", [False, True])
def test_the_imitation_mostly_does_what_the_level_does(is_quick, level, preset):
    rules, style, same = load_rules(preset), np.array([STYLE_OF[level]]), []
    net = network_for(rules.form)
    for seed in range(8):
        match = step(Match.new(rules, levels=(level,) * 4), shuffled(rules, seed, 1)).after
        while match.in_play:
            view, tables = match.mover, batch_at(match.mover)
            action = PLAYERS[level](view, 0)
            if view.table.bidding:
                asked = call_batch([CallTurn(view.table, False)], np.zeros(1, int), tables)
                same.append(call_scores(net, asked, style).argmax() == action.tricks)
            elif has_choice(view):
                same.append(is_imitated(view, action, is_quick))
            match = step(match, action).after
    assert fmean(same) > 0.9


@pytest.mark.parametrize("is_quick", [False, True])
def test_the_imitation_hunts_a_nil_among_three_players_though_medium_seldom_bids_one(is_quick):
    rules, same = load_rules("three"), []
    for seed in range(100):
        match = step(Match.new(rules, levels=(Level.MEDIUM,) * 4), shuffled(rules, seed, 1)).after
        while match.table.bidding:
            bid = medium(match.mover)
            match = step(match, Bid(bid.seat, 0) if bid.tricks <= 3 else bid).after
        while match.in_play and any(map(match.table.nil_alive, rules.form.seats)):
            action = medium(view := match.mover)
            if has_choice(view):
                same.append(is_imitated(view, action, is_quick))
            match = step(match, action).after
    assert fmean(same) > 0.9


def test_a_contract_is_safer_against_weaker_players():
    view, odds = to_bid("AS KS 5S AH 7H 3H KD 7D 6D JC 7C 4C 2C", []), []
    for level in (Level.HARD, Level.EASY):
        table = view.table._replace(levels=(Level.HARD, level) * 2)
        outlook = engine.analyse(view._replace(table=table), 400, [act(5)]).outlook(act(5))
        odds.append(outlook.figures[Goal(Rule.CONTRACT_MADE, Side.NS)])
    assert odds[0] + 0.05 < odds[1]


def chance(score, bags=(0, 0), rules=STANDARD, levels=PEOPLE, **more):
    table = Match.new(rules, levels=levels).table
    return engine.win_chance(table, Standing(score, bags, **more), Side.NS)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_chance_to_win_is_even_between_equals_and_grows_with_the_lead(preset):
    # A side that trails by 100 may bid blind, which with a pass is worth more than a few points.
    leads = (-240, -80, -40, 0, 40, 80, 240) if preset == "exchange" else range(-120, 121, 40)
    by_lead = [chance((100 + lead, 100), rules=load_rules(preset)) for lead in leads]
    assert by_lead[3] == pytest.approx(0.5)
    assert by_lead == sorted(set(by_lead))


def test_it_heeds_the_players_the_bags_and_the_rules():
    assert chance((0, 0), levels=(Level.HARD, Level.EASY) * 2) > 0.75
    assert chance((400, 400), (9, 0)) < 0.4
    assert chance((450, 400)) > chance((50, 0)) > chance((50, 0), rules=RuleSet(target=5000)) > 0.5
    assert chance((50, 50), rules=load_rules("kitchen"), sets=(1, 0)) < 0.48
    assert chance((500, 499)) == 1


def test_blind_odds_follow_the_rules():
    def odds(action, **options):
        view = View(Table.dealt(RuleSet(**options), Standing((0, 150)), Seat.E), SOUTH, ())
        figures = engine.analyse(view, 300, [action]).outlook(action).figures
        return next(iter(figures.values()))

    nils = [odds(BlindNil(SOUTH), blind_nil_pass=cards) for cards in (0, 1, 2)]
    # A quarter of all hands hold the ace of spades, and most of the rest some other winner.
    assert nils[0] < 0.3 < nils[1] < nils[2]
    # Between equals a side takes seven or more on half of all deals.
    assert odds(BlindBid(SOUTH, 6), blind_bid=6) > odds(BlindBid(SOUTH, 7), blind_bid=6) > 0.4


@pytest.mark.parametrize(
    "rules",
    [
        *map(load_rules, ("standard", "kitchen", "exchange", "suicide", *ALONE)),
        RuleSet(nil_pass=3, blind_nil_pass=4, first_trick="low-clubs", bid_order="by-team"),
    ],
)
@pytest.mark.parametrize("lead", [0, 200])
def test_a_batch_of_hands_goes_as_each_would_on_the_rules_core(rules, lead):
    form, cards, standing = rules.form, rules.deck.cards, Standing.opening(rules)
    if lead:
        standing = standing._replace(score=(20, 20 + lead, 20, 90)[: len(standing.score)], played=1)
    start = Match.new(rules, standing, HARD)
    matches = [step(start, shuffled(rules, seed, 1)).after for seed in range(6)]
    holders = [
        [next(n for n, seat in enumerate(form.seats) if card in m.hands[seat]) for card in cards]
        for m in matches
    ]
    hands = masks(list(card_slots(rules.deck, cards).values()), np.array(holders), len(form.seats))
    every, styles = np.arange(6), np.zeros((len(form.seats), 6), int)
    auction = Auction([call_turn_at(each.table) for each in matches], every, hands, hands * 0)
    players = StyledPlayers(network_for(form), styles, styles, every, None, in_full=True)
    tables = auction.finish(players)
    while tables.tricks_left:
        play_a_card(tables, players)
    for number, match in enumerate(matches):
        while match.in_play:
            first = engine.ranked_priors(match.mover)[0]
            match = step(match, natural(match.mover, first.action)).after
        assert auction.call_turns[auction.at[number]].table.bids == match.table.bids
        assert form.by_seat(tables.by_seat_number(tables.taken)[:, number], 0) == match.table.taken


@pytest.mark.parametrize("in_full", [True, False])
def test_only_a_search_in_full_plays_every_card_as_the_value_network_would(in_full):
    match = step(Match.new(STANDARD, Standing(), HARD), shuffled(STANDARD, 3, 1)).after
    while len(match.table.tricks) < 7:
        match = step(match, PLAYERS["medium"](match.mover, 0)).after
    view, agreed = match.mover, []
    analysis = engine.analyse(view, 8, in_full=in_full)
    for playout in analysis.playouts(analysis.actions[0]):
        plays = [play for trick in playout.tricks for play in trick]
        table = view.table.after_card(plays[0].card)
        for made, play in enumerate(plays[1:], 1):
            cards = STANDARD.deck.sorted(card for seat, card in plays[made:] if seat == play.seat)
            theirs = View(table, play.seat, cards)
            agreed.append(engine.ranked_priors(theirs)[0].action == lowest_equal(theirs, play))
            table = table.after_card(play.card)
    assert all(agreed) == in_full
