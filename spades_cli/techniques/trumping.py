"""Out of the suit that was led."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import Situation, lowest


def save_your_trump(now: Situation) -> Card | None:
    """Second hand, on a low card that partner may beat, or a suit that will be overtrumped."""
    if not (now.place == 2 and now.is_void and now.side and now.winners and now.trumps):
        return None
    low = now.rank[now.top] <= 9 and not now.is_boss(now.top)
    overtrumped = len(now.out[now.led]) <= 1 and SPADES not in now.voids[now.left]
    can_wait = now.lack * 3 < now.tricks_left * 2 and not now.must_set
    return now.cheapest() if can_wait and (low or overtrumped) else None


def trump_low(now: Situation) -> Card | None:
    """With three spades and bags to fear, the very lowest is kept to get off lead with."""
    if not now.is_void:
        return None
    fears_bags = now.table.bags_cost and now.spare >= 2
    roomy = fears_bags and len(now.winners) == now.spades >= 3 and not now.stretched
    return now.winners[1] if roomy and not now.is_boss(now.winners[1]) else lowest(now.winners)
