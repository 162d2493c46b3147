"""These techniques are for a player who is out of the suit that was led."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import Situation, lowest


def save_your_trump(now: Situation) -> Card | None:
    """When second to play and unable to follow suit, discard if trumping could waste a spade.

    That is so when the card led is low, since partner may beat it, or when the next player may
    overtrump. This does not apply when the side urgently needs tricks.
    """
    has_choice = now.is_void and now.side_cards and now.winners
    if not (now.partner_plays_last and has_choice and now.spades_out):
        return None
    low = now.rank[now.winning_card] <= 9 and not now.is_boss(now.winning_card)
    overtrumped = len(now.out[now.led]) <= 1 and SPADES not in now.voids[now.left]
    can_wait = now.tricks_to_find * 3 < now.tricks_left * 2 and not now.must_set
    return now.cheapest() if can_wait and (low or overtrumped) else None


def trump_low(now: Situation) -> Card | None:
    """When out of the suit that was led, trump with the lowest spade that wins.

    With three spades or more and a risk of bags, use the second lowest. The lowest is then kept for
    losing a trick later.
    """
    if not now.is_void:
        return None
    fears_bags = now.table.bags_cost and now.spare >= 2
    keep_lowest = fears_bags and len(now.winners) == now.spades_held >= 3
    if keep_lowest and not now.is_boss(now.winners[1]):
        return now.winners[1]
    return lowest(now.winners)
