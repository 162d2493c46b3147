"""The computer players: the four levels, and one that plays at random."""

from collections.abc import Callable

from spades_cli import engine
from spades_cli.game.actions import Action
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.seating import Level
from spades_cli.game.table import View
from spades_cli.techniques.holdings import has_choice, natural
from spades_cli.techniques.playbook import as_a_beginner, by_the_playbook

A_LOOK = 100  # layouts
LOOKS = (800, 1200, 1400)  # layouts times tricks left, since late ones are cheap
FAVOURITES, FINALISTS = 4, 3
WORTH_A_LOOK = 1  # points that a move might gain

Player = Callable[[View, int], Action]
"""From a seat's view and a seed. The same two always give the same action."""


def easy(view: View, seed: int = 0) -> Action:
    """Play as a beginner who knows a handful of the techniques."""
    return as_a_beginner(view)


def medium(view: View, seed: int = 0) -> Action:
    """Play by the playbook, and by nothing else."""
    return by_the_playbook(view).action


def hard(view: View, seed: int = 0) -> Action:
    """Make the network's first choice, unless the position needs a search."""
    if not (legal := legal_actions(view))[1:]:
        return legal[0]
    first, *others = engine.ranked_priors(view)
    if others and engine.needs_thought(view, first.action):
        return natural(view, engine.analyse(view, A_LOOK).ranked()[0])
    return natural(view, first.action)


def expert(view: View, seed: int = 0) -> Action:
    """Search the moves that the network likes, and make the best of them."""
    if not has_choice(view):
        return natural(view, legal_actions(view)[0])
    liked = engine.candidates(view)
    actions = liked if engine.needs_thought(view, liked[0]) else liked[:FAVOURITES]
    first, *later = (look // view.table.tricks_left for look in LOOKS)
    analysis = engine.analyse(view, first, actions, seed).wary_of_strangers()
    for limit in later:
        if (contenders := analysis.contenders(FINALISTS, WORTH_A_LOOK))[1:]:
            analysis = analysis.only(contenders).deepened(limit)
    return natural(view, analysis.ranked()[0])


def at_random(view: View, seed: int) -> Action:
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
    """For the seat whose turn it is, seeded by the match and its place in it."""
    return player(match.mover, keyed_random(seed, "move", match.number, match.table.moves_made))
