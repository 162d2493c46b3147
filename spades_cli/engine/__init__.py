"""The engine ranks moves with neural networks, and tests them by playing hands out.

This module is its whole interface: nothing outside the package imports from inside it.

    ranked_priors(view)          ranks the actions by the networks alone, with no search
    club_move(view)              gives the move that an ordinary player would make
    candidates(view)             lists the actions that are worth a search
    analyse(view, limit)         plays those out in up to `limit` layouts of the unseen cards
    needs_search(view, action)   says whether the networks' choice needs a search to check it
    hindsight(match, action)     gives an action's points on the cards as they really lie
    on_the_real_cards(match, action)   gives the tricks that follow it there
    win_chance(table, standing)  gives North-South's chance to win the match
    blind_odds(table, action)    gives the chance to make a blind bid

These need NumPy and the weights, so they are loaded when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spades_cli.engine.outlook import Outlook, Playout

__all__ = [
    "Analysis",
    "Gain",
    "Outlook",
    "Playout",
    "analyse",
    "blind_odds",
    "candidates",
    "club_move",
    "hindsight",
    "needs_search",
    "on_the_real_cards",
    "ranked_priors",
    "win_chance",
]

if TYPE_CHECKING:
    from spades_cli.engine.analysis import Analysis, Gain
    from spades_cli.engine.priors import blind_odds, club_move, ranked_priors
    from spades_cli.engine.search import (
        analyse,
        candidates,
        hindsight,
        needs_search,
        on_the_real_cards,
    )
    from spades_cli.engine.stakes import win_chance
else:
    _MODULE_OF = dict.fromkeys(("blind_odds", "club_move", "ranked_priors"), "priors")
    _MODULE_OF["win_chance"] = "stakes"

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULE_OF.get(name, 'search')}"), name)
