import numpy as np
import pytest

from spades_cli import engine
from spades_cli.engine.card_reading import all_layouts
from spades_cli.engine.endgame import solve
from spades_cli.engine.tally import WORTH
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level
from spades_cli.records.presets import load_rules
from spades_cli.techniques.equal_cards import natural
from tests.engine.referee import expected
from tests.support import PRESETS, random_hand

MIXED = Level.HARD, Level.MEDIUM, None, Level.EASY


def deal_of(view, layout):
    """Return the four hands that the layout stands for."""
    holders = list(zip(view.unseen, layout, strict=True))
    hands = {s: tuple(c for c, at in holders if at == n) for n, s in enumerate(view.others, 1)}
    return hands | {view.seat: view.cards}


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.slow
def test_the_ending_agrees_with_a_plain_search_on_the_rules_core(seed, monkeypatch):
    if seed % 3:
        monkeypatch.setattr("spades_cli.engine.endgame.MAX_TABLES", 8)  # so that it is halved
    standing = Standing((200, 170), (4, 2)) if seed % 2 else Standing()
    view = random_hand(load_rules(PRESETS[seed % 8]), seed, 44 + seed % 7, standing, MIXED).mover
    layouts, weights = all_layouts(view)
    some = np.random.default_rng(seed).permutation(len(layouts))[:5]
    layouts, weights = layouts[some], weights[some] / weights[some].sum()
    deals = [(deal_of(view, each), w) for each, w in zip(layouts, weights, strict=True)]
    plays = [each.action for each in engine.ranked_priors(view)]
    assert solve(view, plays, layouts, weights).figures[WORTH] @ weights == pytest.approx(
        [expected(view.table, view.seat, deals, natural(view, play).card) for play in plays],
        abs=0.01,
    )
