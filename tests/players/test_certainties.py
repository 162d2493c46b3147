"""What is certain is never given up."""

import random
from itertools import count, islice

import numpy as np
import pytest

from spades_cli.coach.advice import advised
from spades_cli.engine.bid_inputs import sure_tricks
from spades_cli.engine.certainty import secured
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.game.match import step
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.game.scoring import Standing, match_result, score_hand
from spades_cli.game.seating import Level
from spades_cli.players.levels import PLAYERS
from spades_cli.records.presets import load_rules
from spades_cli.techniques.sure_tricks import sure_spades
from tests.engine.referee import makes_sure, possible_deals
from tests.players.test_blunders import to_bid
from tests.support import random_hand

BIDDERS = {str(level): PLAYERS[level] for level in Level} | {"coach": lambda view, _: advised(view)}
every = pytest.mark.parametrize("level", BIDDERS)
strong = pytest.mark.parametrize("level", ["hard", "expert", "coach"])
SPADES = STANDARD.deck.cards[:13]


@every
@pytest.mark.parametrize("standing", [Standing(), Standing((400, 480))])
@pytest.mark.parametrize("partners", [6, 9, 12])
def test_nobody_takes_the_team_past_thirteen(level, standing, partners):
    hand = "AS KS QS 8S 4S AH KH JH 3H AD KD AC 2C"
    view = to_bid(hand, [0, partners, 0], standing, load_rules("classic"))
    assert 0 < BIDDERS[level](view, 0).tricks <= 13 - partners


@every
@pytest.mark.parametrize(
    "rules", [load_rules("suicide"), load_rules("whiz"), RuleSet(blind_nil_pass=2)]
)
def test_nobody_bids_nil_with_a_top_trump_that_it_cannot_pass(level, rules):
    view = to_bid("AS 2H 3H 4H 5H 2D 3D 4D 5D 2C 3C 4C 5C", [], rules=rules)
    assert BIDDERS[level](view, 0).tricks > 0


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_top_trump_that_can_be_passed_is_no_bar_to_a_nil(level):
    view = to_bid("AS 2H 3H 4H 5H 2D 3D 4D 5D 2C 3C 4C 5C", [3, 4, 3], rules=RuleSet(nil_pass=1))
    assert BIDDERS[level](view, 0).tricks == 0


@strong
@pytest.mark.parametrize("top", [7, 11, 13])
def test_the_strong_never_bid_under_their_sure_tricks(level, top):
    hand = " ".join([*SPADES[:top], *["2H", "3H", "2D", "3D", "2C", "3C"][: 13 - top]])
    assert BIDDERS[level](to_bid(hand, []), 0).tricks >= top


@pytest.mark.parametrize(
    ("held", "sure"), [("A", 1), ("K", 0), ("KQ", 1), ("AQ", 1), ("AQJ", 2), ("8765432", 1)]
)
def test_sure_tricks(held, sure):
    cards = tuple(rank + "S" for rank in held)
    unseen = tuple(card for card in SPADES if card not in cards)
    assert sure_spades(STANDARD.deck, cards, unseen) == sure
    assert sure_tricks(np.array([sum(1 << SPADES.index(card) for card in cards)])) == [sure]


def is_won(seat):
    def wins(end):
        result = match_result(end.rules, score_hand(end.rules, end.standing, end.bid_results)[1])
        return bool(result) and result[0] == end.side_of(seat)

    return wins


def is_set(seat):
    return lambda end: end.need(end.side_of(end.form.left_of(seat))) > 0


def positions(standing, first_move):
    """Yield every position from this move on, in hands that are played at random."""
    for seed in count():
        match, rng = random_hand(STANDARD, seed, first_move, standing), random.Random(seed)
        while match.table.tricks_left > 1:
            yield match
            match = step(match, rng.choice(legal_actions(match.mover))).after


def at_stake(aim, standing):
    """Yield the endgames in which only some cards make sure of the aim, each with those cards."""
    for match in positions(standing, 45):
        view, cards = match.mover, legal_cards(match.mover)
        if (
            len(cards) > 1
            and 0 not in view.table.bids
            and len(deals := possible_deals(view)) <= 100
        ):
            sure = [c for c in cards if makes_sure(view.table, view.seat, deals, c, aim(view.seat))]
            if 0 < len(sure) < len(cards):
                yield view, sure


@pytest.mark.slow
@pytest.mark.parametrize(
    ("aim", "standing"), [(is_won, Standing((458, 440), (7, 7))), (is_set, Standing())]
)
def test_the_strong_never_give_up_a_won_match_or_a_sure_set(aim, standing):
    for view, sure in islice(at_stake(aim, standing), 12):
        for level in ("hard", "expert", "coach"):
            assert BIDDERS[level](view, 0).card in sure


@pytest.mark.parametrize(("aim", "field"), [(is_won, "match"), (is_set, "set")])
def test_what_counting_calls_certain_is_so(aim, field):
    checked = 0
    for match in islice(positions(Standing((458, 440), (7, 7)), 40), 2000):
        view = match.mover
        found = secured(view, legal_actions(view))
        sure = [play for play in found if getattr(found[play], field)]
        for play in sure if len(sure) < len(found) else ():
            hands = dict(enumerate(match.hands))
            assert makes_sure(view.table, view.seat, [hands], play.card, aim(view.seat))
            checked += 1
    assert checked >= 10
