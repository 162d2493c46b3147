"""The search guesses the unseen cards many times, and plays each action out in every guess.

This is Monte Carlo search with determinisation. Each guess is called a layout.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from spades_cli.engine.analysis import Analysis, Gain, PlayedLayouts
from spades_cli.engine.card_reading import all_layouts, likely_layouts
from spades_cli.engine.certainty import secured
from spades_cli.engine.conversion import true_layout
from spades_cli.engine.endgame import ENDGAME_TRICKS, solve
from spades_cli.engine.outlook import Playout
from spades_cli.engine.playouts import as_cards, play_out
from spades_cli.engine.priors import Prior, ranked_priors
from spades_cli.engine.tally import POINTS
from spades_cli.game.actions import Action, Bid
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.scoring import near_end
from spades_cli.game.table import View
from spades_cli.techniques.nil import low_club_may_win

__all__ = [
    "Analysis",
    "Gain",
    "analyse",
    "candidates",
    "hindsight",
    "needs_search",
    "on_the_real_cards",
]

BIDS_TRIED = 4


def candidates(view: View) -> list[Action]:
    """Return the actions that are worth a search: every card, or the likeliest bids or passes."""
    return _worth_trying(view, ranked_priors(view))


def _worth_trying(view: View, liked: Sequence[Prior]) -> list[Action]:
    return [each.action for each in liked][: BIDS_TRIED if view.table.bidding else None]


def analyse(view: View, limit: int, among: Sequence[Action] = (), seed: int = 0) -> Analysis:
    """Play out each action in up to `limit` guesses at the unseen cards, and return the analysis.

    The actions are those in `among`, or else those that `candidates` lists. In the last three
    tricks, every way that the cards may lie is tried, whatever the limit. The same seed always
    gives the same result.
    """
    liked = ranked_priors(view)
    actions = list(among) or _worth_trying(view, liked)
    # An action that the network did not think of is taken for its least favourite.
    priors = dict.fromkeys(actions, liked[-1]) | {prior.action: prior for prior in liked}
    play_more = partial(_play_in_layouts, view, np.random.default_rng(seed))
    exact = view.table.tricks_left <= ENDGAME_TRICKS
    played = play_more(actions, limit)
    return Analysis(view, actions, exact, played, play_more, priors, secured(view, actions))


def _play_in_layouts(
    view: View, rng: np.random.Generator, actions: Sequence[Action], limit: int
) -> PlayedLayouts:
    """Guess the unseen cards up to `limit` times, and play each action out in every guess.

    In the last three tricks, solve every possibility exactly instead.
    """
    if view.table.tricks_left <= ENDGAME_TRICKS:
        layouts, weights = all_layouts(view)
        return PlayedLayouts(layouts, weights, solve(view, actions, layouts, weights))
    layouts, weights = likely_layouts(view, limit, rng)
    return PlayedLayouts(layouts, weights, play_out(view, actions, layouts, rng))


def needs_search(view: View, action: Action) -> bool:
    """Return whether the network's choice of `action` should be checked by a search.

    A bid needs one near the end of the match, or if the side is close to a bid of ten that scores
    200. So does a nil whose lowest club must be played to the first trick, and may win it. A card
    needs one in the last three tricks, or if it passes up a sure set or a sure win of the match.
    """
    table = view.table
    if not table.playing:
        unforeseen = _near_ten(view, action) or _nil_on_a_forced_club(view, action)
        return table.bidding and (near_end(table.rules, table.standing) or unforeseen)
    if table.tricks_left <= ENDGAME_TRICKS:
        return True
    found = secured(view, legal_actions(view))
    return any(each > found[action] for each in found.values())


def _near_ten(view: View, action: Action) -> bool:
    """Return whether the bid brings the side to 8, 9 or 10 where ten tricks score 200.

    The network meets few contracts of ten in training, and underrates them under that rule.
    """
    table = view.table
    partners = view.table.partners_bid(view.seat)
    if not (table.rules.ten_for_200 and isinstance(action, Bid)) or partners is None:
        return False
    return 8 <= partners + action.tricks <= 10


def _nil_on_a_forced_club(view: View, action: Action) -> bool:
    """Return whether the action is a nil bid by a hand whose lowest club may win the first trick.

    That matters under the rule that everyone plays their lowest club to that trick. The network
    overlooks the danger, and bids the same with the rule as without it.
    """
    return action == Bid(view.seat, 0) and low_club_may_win(view)


def hindsight(match: Match, action: Action) -> float:
    """Return how many points the action gains on the opponents, played out with the real hands.

    Each bag is charged its share of the penalty. This sees every card, so no player may use it.
    """
    playouts = play_out(match.mover, [action], true_layout(match), None)
    return float(playouts.figures[POINTS, 0, 0])


def on_the_real_cards(match: Match, action: Action) -> Playout:
    """Simulate the hand after the action, on the cards as they really lie.

    This sees every card, so no player may use it.
    """
    view, layout = match.mover, true_layout(match)
    return as_cards(view, layout, np.ones(1), play_out(view, [action], layout, None), 0)[0]
