"""There are four levels of computer player, and one more player that moves at random."""

from collections.abc import Callable

from spades_cli import engine
from spades_cli.game.actions import Action
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.seating import Level
from spades_cli.game.table import View
from spades_cli.techniques.equal_cards import has_choice, lowest_equal, natural
from spades_cli.techniques.playbook import as_a_beginner, by_the_playbook

HARD_LAYOUTS = 60
"""When the `hard` player searches, it tries at most this many guesses at the unseen cards."""
HARD_DOUBT = {"partnership": 0.12, "three": 0.12, "solo": 0.012}
"""The `hard` player searches if that should gain this many points, times the tricks left squared.

A search takes longer, and tells less, early in a hand. The figure is by the form of the game, since
solo is played for far fewer points, and is decided by many small gains.
"""
AS_GOOD = 0.1
"""Of moves within this many points of the best, the strong players make the playbook's."""
EXPERT_BUDGETS = (600, 900)
"""These say how much work the `expert` player does in each of its two rounds of search.

Each is divided by the tricks left to give the number of guesses at the unseen cards, because a hand
that is nearly over is quicker to simulate.
"""
TRICKS_IN_FULL = 8
"""With at most this many tricks left, the `expert` player's playouts use the full networks.

That gains much more than further playouts by the quick ones would. Earlier in a hand, it does not.
"""
FAVOURITES = 4
"""The `expert` player usually starts its search with only this many of the network's best moves."""
FINALISTS = 3
"""After its first round of search, the `expert` player goes on with at most this many moves."""
WORTH_SEARCHING = 1.5
"""A move stays in the search while it may yet beat the best one by this many points."""

Player = Callable[[View, int], Action]
"""A player turns a seat's view and a seed into an action. The same view and seed always give the
same action."""


def easy(view: View, seed: int = 0) -> Action:
    """Play as a beginner who knows only a handful of rules of thumb."""
    return as_a_beginner(view)


def medium(view: View, seed: int = 0) -> Action:
    """Play by a fixed list of rules of thumb, with no network and no search."""
    return by_the_playbook(view).action


def hard(view: View, seed: int = 0) -> Action:
    """Make the neural network's first choice, but search in positions where it is unreliable."""
    if not has_choice(view):
        return natural(view, legal_actions(view)[0])
    priors = engine.ranked_priors(view)
    first = _as_a_person_would(view, {each.action: each.points for each in priors if each.sound})
    tolerance = HARD_DOUBT[view.table.form.name] * view.table.tricks_left**2
    if engine.expected_regret(priors) > tolerance or engine.may_miss_a_certainty(view, first):
        return _best_in(engine.analyse(view, HARD_LAYOUTS))
    return first


def expert(view: View, seed: int = 0) -> Action:
    """Search the moves that the network likes, and make the best of them."""
    if not has_choice(view):
        return natural(view, legal_actions(view)[0])
    liked = engine.candidates(view)
    actions = liked if engine.may_miss_a_certainty(view, liked[0]) else liked[:FAVOURITES]
    tricks_left = view.table.tricks_left
    first, second = (budget // tricks_left for budget in EXPERT_BUDGETS)
    analysis = engine.analyse(view, first, actions, seed, in_full=tricks_left <= TRICKS_IN_FULL)
    if len(contenders := analysis.contenders(FINALISTS, WORTH_SEARCHING)) > 1:
        analysis = analysis.only(contenders).deepened(second)
    return _best_in(analysis)


def _best_in(analysis: "engine.Analysis") -> Action:
    return _as_a_person_would(analysis.view, {a: analysis.worth(a) for a in analysis.sound})


def _as_a_person_would(view: View, worth: dict[Action, float]) -> Action:
    """Return the move that is worth most or, if it is as good, the one that the playbook gives."""
    best = max(worth, key=worth.__getitem__)
    as_good = [each for each in worth if worth[each] >= worth[best] - AS_GOOD]
    if len(as_good) > 1 and (usual := lowest_equal(view, by_the_playbook(view).action)) in as_good:
        return natural(view, usual)
    return natural(view, best)


def at_random(view: View, seed: int) -> Action:
    """Make the legal move that the seed picks."""
    legal = legal_actions(view)
    return legal[seed % len(legal)]


PLAYERS: dict[str, Player] = {
    Level.EASY: easy,
    Level.MEDIUM: medium,
    Level.HARD: hard,
    Level.EXPERT: expert,
    "random": at_random,
}


def action_of(player: Player, match: Match, seed: int) -> Action:
    """Return the player's action for the seat whose turn it is.

    The player gets a random seed made from `seed`, the hand's number and the count of moves so far,
    so the same position always gets the same action.
    """
    return player(match.mover, keyed_random(seed, "move", match.number, match.table.moves_made))
