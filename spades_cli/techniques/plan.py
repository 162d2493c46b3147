"""Make, set or duck: what this trick is worth to the side."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Plan, Situation, highest, lowest


def make_your_bid(now: Situation) -> Card | None:
    if now.stretched and now.lack > 0 and now.place < 4 and now.ahead != now.partner:
        return highest(now.winners)  # so as not to be overtrumped
    return (now.clincher or now.sure_take()) if now.is_pressed else None


def go_for_the_set(now: Situation) -> Card | None:
    return now.sure_take() if now.plan is Plan.SET else None


def duck_when_safe(now: Situation) -> Card | None:
    if now.stretched and now.could_duck:
        return highest(now.losers)
    return now.best_to_shed() or lowest(now.legal) if now.plan is Plan.DUCK else None
