"""The computer players by name."""

from collections.abc import Callable

from spades_cli.game.actions import Action
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.seating import Level
from spades_cli.game.table import View
from spades_cli.players.easy import easy
from spades_cli.players.expert import expert
from spades_cli.players.hard import hard
from spades_cli.players.medium import medium

Player = Callable[[View, int], Action]
"""From a seat's view and a seed. The same two always give the same action."""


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
