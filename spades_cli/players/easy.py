"""The easy player: a beginner, who knows a handful of the techniques."""

from spades_cli.game.actions import Action
from spades_cli.game.table import View
from spades_cli.techniques.book import as_a_beginner


def easy(view: View, seed: int = 0) -> Action:
    return as_a_beginner(view)
