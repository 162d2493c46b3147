import pytest

from spades_cli.engine.playouts import solve
from spades_cli.engine.positions import true_layout
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.game.scoring import Standing
from spades_cli.players.expert import expert
from spades_cli.records.presets import load_rules
from tests.engine.referee import possible_deals, worth_after, worth_by_deal
from tests.support import PRESETS, random_hand


@pytest.mark.parametrize("seed", range(40))
def test_the_solver_agrees_with_plain_minimax_on_the_rules_core(seed):
    standing = Standing((200, 170), (4, 2)) if seed % 2 else Standing()
    match = random_hand(load_rules(PRESETS[seed % 8]), seed, 44 + seed % 7, standing)
    cards = list(legal_cards(match.mover))
    expected = [worth_after(match.table, dict(enumerate(match.hands)), card) for card in cards]
    assert solve(match.mover, legal_actions(match.mover), true_layout(match)).worth[
        :, 0
    ] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(30))
def test_the_expert_never_plays_a_dominated_card(seed):
    standing = Standing((450, 430), (8, 3)) if seed % 2 else Standing()
    view = random_hand(load_rules("standard"), seed, 46 + seed % 4, standing).mover
    worth = worth_by_deal(view, possible_deals(view))
    chosen = worth[expert(view, seed).card]
    for other in worth.values():
        assert other == chosen or any(
            ours > theirs for ours, theirs in zip(chosen, other, strict=True)
        )
