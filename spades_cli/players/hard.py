"""The hard player: the engine's first choice, with no search."""

from spades_cli import engine
from spades_cli.game.actions import Action
from spades_cli.game.legality import legal_actions
from spades_cli.game.table import View
from spades_cli.techniques.holdings import natural


def hard(view: View, seed: int = 0) -> Action:
    legal = legal_actions(view)
    return natural(view, engine.instinct(view)[0].action) if legal[1:] else legal[0]
