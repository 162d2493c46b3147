"""The easy player: a beginner, who knows a handful of the techniques."""

from spades_cli.game.actions import Action, Decline, Look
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
    "pass-your-danger",
)


def easy(view: View, seed: int = 0) -> Action:
    if view.face_down:
        return Decline(view.seat) if view.table.offering else Look(view.seat)
    return next(tips(view, KNOWS)).action
