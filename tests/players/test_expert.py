import pytest

from spades_cli import engine
from spades_cli.game.ruleset import STANDARD
from spades_cli.players.expert import expert
from spades_cli.techniques.holdings import standing_for
from tests.support import random_hand


@pytest.mark.parametrize(
    ("points", "error", "departs"), [(1, 4, False), (3, 4, True), (0.1, 0, True), (-1, 0, False)]
)
def test_it_leaves_the_networks_card_only_for_a_gain_that_may_well_be_real(
    monkeypatch, points, error, departs
):
    view = random_hand(STANDARD, 1, 28).mover
    usual = engine.instinct(view)[0].action

    def gain(_, action, over):
        ahead = (over == usual) - (action == usual)
        return engine.Gain(points * ahead, error * abs(ahead))

    monkeypatch.setattr(engine.Analysis, "gain", gain)
    assert (standing_for(view, expert(view)) != usual) == departs
