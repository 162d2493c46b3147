"""The engine's public face. Nothing outside this package imports from inside it.

    instinct(view)            the actions, best first, at a glance
    analyse(view, limit)      the same, played out in up to `limit` layouts of the unseen cards
    hindsight(match, action)  an action played out on the cards as they really lie
    win_chance, near_end      the state of the match
    blind_odds                the chance to make a blind bid

The first three need NumPy and the weights, so they are loaded when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spades_cli.engine.blind import blind_odds
from spades_cli.engine.outlook import Hinge, Outlook
from spades_cli.engine.stakes import near_end, win_chance

__all__ = [
    "Analysis",
    "Hinge",
    "Outlook",
    "analyse",
    "blind_odds",
    "hindsight",
    "instinct",
    "near_end",
    "win_chance",
]

if TYPE_CHECKING:
    from spades_cli.engine.search import Analysis, analyse, hindsight, instinct
else:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module("spades_cli.engine.search"), name)
