"""The engine's public face. Nothing outside this package imports from inside it.

    ranked_priors(view)               the actions, best first, at a glance
    candidates(view)             those that are worth a search
    analyse(view, limit)         those, played out in up to `limit` layouts of the unseen cards
    needs_thought(view, action)  whether a glance is not enough
    hindsight(match, action)     an action played out on the cards as they really lie
    win_chance(table, standing)  North-South's
    blind_odds(table, action)    the chance to make a blind bid

These need NumPy and the weights, so they are loaded when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spades_cli.engine.outlook import Hinge, Outlook

__all__ = [
    "Analysis",
    "Gain",
    "Hinge",
    "Outlook",
    "analyse",
    "blind_odds",
    "candidates",
    "hindsight",
    "needs_thought",
    "ranked_priors",
    "win_chance",
]

if TYPE_CHECKING:
    from spades_cli.engine.analysis import Analysis, Gain
    from spades_cli.engine.priors import blind_odds, ranked_priors
    from spades_cli.engine.search import analyse, candidates, hindsight, needs_thought
    from spades_cli.engine.stakes import win_chance
else:
    _HOMES = {"blind_odds": "priors", "ranked_priors": "priors", "win_chance": "stakes"}

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'search')}"), name)
