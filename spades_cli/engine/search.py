"""The search guesses the unseen cards many times, and plays each action out in every guess.

This is Monte Carlo search with determinisation. Each guess is called a layout.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from spades_cli.engine.analysis import Analysis, PlayedLayouts
from spades_cli.engine.card_reading import Guesses, all_layouts, likely_layouts
from spades_cli.engine.certainty import secured
from spades_cli.engine.conversion import true_layout
from spades_cli.engine.endgame import ENDGAME_TRICKS, solve
from spades_cli.engine.objective import near_end
from spades_cli.engine.outlook import Playout
from spades_cli.engine.playouts import Playouts, as_cards, play_out
from spades_cli.engine.priors import priors_of, ranked_priors
from spades_cli.engine.tally import POINTS
from spades_cli.game.actions import Action
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.table import View

BIDS_TRIED = 4


def candidates(view: View) -> list[Action]:
    """Return the actions that are worth a search: every card, or the likeliest bids or passes."""
    liked = [each.action for each in ranked_priors(view)]
    return liked[:BIDS_TRIED] if view.table.bidding else liked


def analyse(
    view: View, limit: int, among: Sequence[Action] = (), seed: int = 0, in_full: bool = False
) -> Analysis:
    """Play out each action in up to `limit` guesses at the unseen cards, and return the analysis.

    The actions are those in `among`, or else those that `candidates` lists. In the last three
    tricks, every way that the cards may lie is tried, whatever the limit. The same seed always
    gives the same result. With `in_full`, the playouts are truer to the players, and slower.
    """
    actions = list(among) or candidates(view)
    priors = {each.action: each for each in priors_of(view, actions)}
    play_more = partial(_play_in_layouts, view, np.random.default_rng(seed), in_full)
    exact = view.table.tricks_left <= ENDGAME_TRICKS
    played = play_more(actions, limit)
    return Analysis(view, actions, exact, played, play_more, priors, secured(view, actions))


def _play_in_layouts(
    view: View, rng: np.random.Generator, in_full: bool, actions: Sequence[Action], limit: int
) -> PlayedLayouts:
    """Guess the unseen cards up to `limit` times, and play each action out in every guess.

    In the last three tricks, solve every possibility exactly instead.
    """
    if view.table.tricks_left <= ENDGAME_TRICKS:
        guesses = all_layouts(view)
        return PlayedLayouts(guesses, solve(view, actions, guesses))
    guesses = likely_layouts(view, limit, rng)
    return PlayedLayouts(guesses, play_out(view, actions, guesses, rng, in_full))


def may_miss_a_certainty(view: View, action: Action) -> bool:
    """Return whether another card may be certain to win the match or set a rival, and this not.

    Near the end of a match, that can be ruled out in the last tricks only by searching them.
    """
    table = view.table
    if not table.playing:
        return False
    if table.tricks_left <= ENDGAME_TRICKS and near_end(table.rules, table.standing):
        return True
    found = secured(view, legal_actions(view))
    return any(each > found[action] for each in found.values())


def hindsight(match: Match, action: Action) -> float:
    """Return the net points that follow the action, played out with the real hands.

    Each bag is charged its share of the penalty. This sees every card, so no player may use it.
    """
    return float(_played_for_real(match, action).figures[POINTS, 0, 0])


def on_the_real_cards(match: Match, action: Action) -> Playout:
    """Simulate the hand after the action, on the cards as they really lie.

    This sees every card, so no player may use it.
    """
    playouts = _played_for_real(match, action)
    return as_cards(match.mover, true_layout(match), np.ones(1), playouts, 0)[0]


def _played_for_real(match: Match, action: Action) -> Playouts:
    no_shares = np.zeros(len(match.table.form.seats))
    return play_out(match.mover, [action], Guesses(true_layout(match), np.ones(1), no_shares), None)
