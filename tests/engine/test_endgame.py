import numpy as np
import pytest

from spades_cli import engine
from spades_cli.engine.card_reading import Guesses, all_layouts
from spades_cli.engine.endgame import solve
from spades_cli.engine.styles import usual_habits
from spades_cli.engine.tally import WORTH
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level
from spades_cli.records.presets import load_rules
from spades_cli.techniques.equal_cards import natural
from tests.engine.referee import expected
from tests.support import ALONE, PRESETS, random_hand

MIXED = Level.HARD, Level.MEDIUM, None, Level.EASY


def deal_of(view, layout):
    """Return the four hands that the layout stands for."""
    holders = list(zip(view.unseen, layout, strict=True))
    hands = {s: tuple(c for c, at in holders if at == n) for n, s in enumerate(view.others, 1)}
    return hands | {view.seat: view.cards}


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_the_ending_agrees_with_a_plain_search_on_the_rules_core(seed, monkeypatch):
    if seed % 3:
        monkeypatch.setattr("spades_cli.engine.endgame.MAX_TABLES", 8)  # so that it is halved
    rules = load_rules(PRESETS[seed % 8] if seed < 20 else ALONE[seed // 25])
    standing, players = Standing.opening(rules), len(rules.form.seats)
    if seed % 2:
        size = len(standing.score)
        standing = standing._replace(score=(200, 170, 190, 80)[:size], bags=(4, 2, 0, 3)[:size])
    moves = len(rules.deck.cards) - 2 * players + seed % (2 * players - 1)
    view = random_hand(rules, seed, moves, standing, MIXED).mover
    layouts, weights, _ = all_layouts(view)
    some = np.random.default_rng(seed).permutation(len(layouts))[:5]
    layouts, weights = layouts[some], weights[some] / weights[some].sum()
    deals = [(deal_of(view, each), w) for each, w in zip(layouts, weights, strict=True)]
    plays = [each.action for each in engine.ranked_priors(view)]
    guesses = Guesses(layouts, weights, usual_habits(rules.form, MIXED).network_share)
    assert solve(view, plays, guesses).figures[WORTH] @ weights == pytest.approx(
        [expected(view.table, view.seat, deals, natural(view, play).card) for play in plays],
        abs=0.01,
    )
