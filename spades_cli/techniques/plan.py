"""These techniques take or avoid a trick to suit the side's aim at this point in the hand.

The aim is to make its own bid, to set the opponents, or to avoid bags.
"""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Plan, Situation, lowest


def make_your_bid(now: Situation) -> Card | None:
    """Play a card that is sure to win the trick, when the side needs it to make its contract."""
    return (now.clincher or now.sure_winner()) if now.is_pressed else None


def go_for_the_set(now: Situation) -> Card | None:
    """Play a card that is sure to win the trick, when the side is trying to set the opponents."""
    return now.sure_winner() if now.plan is Plan.SET else None


def duck_when_safe(now: Situation) -> Card | None:
    """Lose the trick on purpose when the side wants no more tricks.

    Play the losing card that is most likely to win a trick later. If no card loses, play low.
    """
    if now.plan is not Plan.DUCK:
        return None
    return now.best_to_shed() or lowest(now.legal)
