"""The medium player: the book, and nothing else."""

from spades_cli.game.actions import Action
from spades_cli.game.table import View
from spades_cli.techniques.book import by_the_book


def medium(view: View, seed: int = 0) -> Action:
    return by_the_book(view).action
