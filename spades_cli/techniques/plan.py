"""Make, set or duck: what this trick is worth to the side."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Plan, Situation, lowest


def make_your_bid(now: Situation) -> Card | None:
    return now.sure_take() if now.is_pressed else None


def go_for_the_set(now: Situation) -> Card | None:
    return now.sure_take() if now.plan is Plan.SET else None


def duck_when_safe(now: Situation) -> Card | None:
    if now.plan is Plan.DUCK:
        return now.best_to_shed() or lowest(now.legal)
    return None
