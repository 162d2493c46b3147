"""These techniques decide what a trick is worth to the side: to make, to set or to duck."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Plan, Situation, lowest


def make_your_bid(now: Situation) -> Card | None:
    """Take a sure trick when the contract cannot afford to let it go."""
    return (now.clincher or now.sure_winner()) if now.is_pressed else None


def go_for_the_set(now: Situation) -> Card | None:
    """Take a sure trick when the side is playing to set the opponents."""
    return now.sure_winner() if now.plan is Plan.SET else None


def duck_when_safe(now: Situation) -> Card | None:
    """Shed the most dangerous loser, or else play low, when the side wants no more tricks."""
    if now.plan is not Plan.DUCK:
        return None
    return now.best_to_shed() or lowest(now.legal)
