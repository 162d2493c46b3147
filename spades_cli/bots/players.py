"""The computer players by name."""

from collections.abc import Callable
from importlib import import_module

from spades_cli.game.dealing import draw
from spades_cli.game.match import Match
from spades_cli.game.moves import Move, legal_moves
from spades_cli.game.table import View

Player = Callable[[View, int], Move]
"""From a seat's view and a seed. The same two always give the same move."""


def at_random(view: View, seed: int) -> Move:
    legal = legal_moves(view)
    return legal[seed % len(legal)]


def player(level: str) -> Player:
    """Each level is a function in a module of its name, imported only when it is to play."""
    if level == "random":
        return at_random
    found: Player = getattr(import_module(f"spades_cli.bots.{level}"), level)
    return found


def move_of(play: Player, match: Match, seed: int) -> Move:
    """The move of the seat whose turn it is, seeded by the match and its place in it."""
    return play(match.mover, draw(seed, "move", match.number, match.table.moves_made))
