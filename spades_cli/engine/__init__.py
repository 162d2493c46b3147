"""The engine values moves with neural networks, and tests them by playing hands out.

This module is its whole interface: nothing outside the package imports from inside it.

    ranked_priors(view)            values the actions by the networks alone, with no search
    priors_of(view, actions)       does so for just these actions
    expected_regret(priors)        says how much a search might gain on the favourite
    may_miss_a_certainty(view, action)   says whether a search must check that action anyway
    club_move(view)                gives the move that an ordinary player would make
    candidates(view)               lists the actions that are worth a search
    analyse(view, limit)           plays those out in up to `limit` layouts of the unseen cards
    hindsight(match, action)       gives an action's points on the cards as they really lie
    on_the_real_cards(match, action)     gives the tricks that follow it there
    win_chance(table, standing, side)    gives the side's chance to win the match
    near_end(rules, standing)      says whether that chance is all that the engine plays for

Most of these need NumPy and the weights, so they are loaded when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spades_cli.engine.gain import Gain
from spades_cli.engine.objective import near_end
from spades_cli.engine.outlook import Outlook, Playout

__all__ = [
    "Analysis",
    "Gain",
    "Outlook",
    "Playout",
    "Prior",
    "analyse",
    "candidates",
    "club_move",
    "expected_regret",
    "hindsight",
    "may_miss_a_certainty",
    "near_end",
    "on_the_real_cards",
    "priors_of",
    "ranked_priors",
    "win_chance",
]

if TYPE_CHECKING:
    from spades_cli.engine.analysis import Analysis
    from spades_cli.engine.priors import Prior, club_move, expected_regret, priors_of, ranked_priors
    from spades_cli.engine.search import (
        analyse,
        candidates,
        hindsight,
        may_miss_a_certainty,
        on_the_real_cards,
    )
    from spades_cli.engine.stakes import win_chance
else:
    _OF_PRIORS = "Prior", "club_move", "expected_regret", "priors_of", "ranked_priors"
    _MODULE_OF = {"Analysis": "analysis", "win_chance": "stakes"}
    _MODULE_OF |= dict.fromkeys(_OF_PRIORS, "priors")

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULE_OF.get(name, 'search')}"), name)
