"""The hard player: the network's first choice, but for what needs thought."""

from spades_cli import engine
from spades_cli.game.actions import Action
from spades_cli.game.legality import legal_actions
from spades_cli.game.table import View
from spades_cli.techniques.holdings import natural

A_LOOK = 100  # layouts


def hard(view: View, seed: int = 0) -> Action:
    if not (legal := legal_actions(view))[1:]:
        return legal[0]
    first, *others = engine.instinct(view)
    if others and engine.needs_thought(view, first.action):
        return natural(view, engine.analyse(view, A_LOOK).ranked()[0])
    return natural(view, first.action)
