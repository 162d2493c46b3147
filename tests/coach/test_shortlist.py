"""The coach searches the moves that matter, and few others."""

import pytest

from spades_cli import engine
from spades_cli.coach.shortlist import playbook_moves, shortlist
from spades_cli.game.legality import legal_actions
from spades_cli.techniques.equal_cards import lowest_equal
from tests.benchmarks.teaching import a_step


@pytest.mark.parametrize("number", range(-30, 0))
def test_it_has_the_networks_favourite_the_playbooks_move_and_the_club_players(number):
    view = a_step("shortlist", number).before.mover
    moves, club_move, worst_loss = shortlist(view)
    assert moves[0] == engine.ranked_priors(view)[0].action
    assert {playbook_moves(view)[0], club_move} <= set(moves)
    assert len(set(moves)) == len(moves) > 1
    assert worst_loss > 0
    if view.table.playing and view.table.tricks_left <= 5:
        assert set(moves) == {lowest_equal(view, each) for each in legal_actions(view)}
