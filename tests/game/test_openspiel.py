"""These tests use OpenSpiel as an outside referee.

There North bids and leads first, and a failed nil's tricks help the contract. Its
`is_spades_broken_` is never set, so it lists leads as if spades were unbroken, though it accepts
any card that is held. Leads after the break are tested in test_play.py.
"""

import random

import pytest

from spades_cli.game.dealing import shuffled
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match, step
from spades_cli.game.seats import Seat
from spades_cli.records.notation import spelled
from spades_cli.records.rule_options import rule_set

pyspiel = pytest.importorskip("pyspiel")
RULES = rule_set({"failed_nil_tricks": "help"})
FIRST_BID = 52


def action(move):
    """Return OpenSpiel's number for a card or one of our actions."""
    move = move if isinstance(move, str) else spelled(move)
    if isinstance(move, int):
        return FIRST_BID + move
    return "23456789TJQKA".index(move[0]) + 13 * "CDHS".index(move[1])


@pytest.mark.parametrize("seed", range(10))
def test_legal_actions_trick_winners_and_scores_agree(seed):
    rng, game = random.Random(seed), pyspiel.load_game("spades")
    for number in range(20):
        deal = shuffled(RULES, seed, number, Seat.W)
        match, theirs = step(Match.new(RULES), deal).after, game.new_initial_state()
        for round_ in zip(*deal.hands, strict=True):
            for card in round_:
                theirs.apply_action(action(card))
        while match.in_play:
            legal = legal_actions(match.mover)
            assert theirs.current_player() == match.table.turn
            if not match.table.bidding:
                unbroken = match.mover._replace(table=match.table._replace(broken=False))
                assert sorted(map(action, legal_actions(unbroken))) == theirs.legal_actions()
            move = rng.choice(legal[:6] if match.table.bidding else legal)
            theirs.apply_action(action(move))
            match = step(match, move).after
        assert tuple(theirs.returns()[:2]) == match.standing.score
