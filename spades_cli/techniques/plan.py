"""These techniques decide what a trick is worth to the side: to make, to set or to duck."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import Plan, Situation, highest, lowest


def make_your_bid(now: Situation) -> Card | None:
    """Take a sure trick when the contract cannot afford to let it go.

    When stretched, play the highest winner if the contract still needs tricks, an opponent is
    winning this one, and somebody has yet to play.
    """
    if (
        now.stretched
        and now.tricks_to_find > 0
        and now.place < 4
        and now.winning_seat != now.partner
    ):
        return highest(now.winners)  # A lower one might be overtrumped.
    return (now.clincher or now.sure_winner()) if now.is_pressed else None


def go_for_the_set(now: Situation) -> Card | None:
    """Take a sure trick when the side is playing to set the opponents."""
    return now.sure_winner() if now.plan is Plan.SET else None


def duck_when_safe(now: Situation) -> Card | None:
    """Shed the most dangerous loser, or else play low, when the side wants no more tricks.

    When stretched, play the highest loser whenever the contract does not need the trick.
    """
    if now.stretched and now.could_duck:
        return highest(now.losers)
    if now.plan is not Plan.DUCK:
        return None
    return now.best_to_shed() or lowest(now.legal)
