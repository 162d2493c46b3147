"""The easy player: a beginner, who knows a handful of the techniques."""

from spades_cli.game.actions import Action, Look
from spades_cli.game.table import View
from spades_cli.techniques.book import tips

KNOWS = (
    "count-your-tricks",
    "lead-low",
    "play-low",
    "win-cheaply",
    "trump-low",
    "leave-partners-trick",
    "duck-when-safe",
    "highest-loser",
)


def easy(view: View, seed: int = 0) -> Action:
    return Look(view.seat) if view.face_down else next(tips(view, KNOWS)).action
