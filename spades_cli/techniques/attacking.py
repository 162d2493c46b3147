"""Busting the other side's nil."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import JACK, Plan, Situation, highest, lowest
from spades_cli.techniques.trumping import save_your_trump


def lead_under_the_nil(now: Situation) -> Card | None:
    """Low, from the weakest suit in which the nil may still hold a higher card."""
    if now.their_nil is None or now.contract_wins:
        return None
    cards = [card for card in now.legal if now.nil_may_beat(now.their_nil, card)]
    side = [card for card in cards if card in now.side]
    if not side and now.spades * 2 < now.trumps - 1:  # short spades are better kept
        return None
    return lowest(now.shortest(now.weakest(side)) or cards)


def stay_under_the_nil(now: Situation) -> Card | None:
    """Under its winning card, or under a low card that it has yet to follow to."""
    if now.their_nil is None or (now.contract_wins and now.lack > 0):
        return None
    if now.ahead == now.their_nil:
        return now.best_to_shed()
    to_follow = now.their_nil == now.left and now.place < 4 and now.suit[now.top] == now.led
    if to_follow and now.rank[now.top] < JACK and now.nil_may_beat(now.left, now.top) >= 2:
        return now.best_to_shed() or lowest(now.legal)
    return None


def keep_low_cards(now: Situation) -> Card | None:
    """Where the nil cannot be caught, spend a high card: the low ones are for later."""
    if now.their_nil is None or now.covering:
        return None
    if now.ahead == now.their_nil and not now.losers:
        return highest(now.legal)
    trumping = now.is_void and now.plan is not Plan.DUCK and not save_your_trump(now)
    if trumping and now.spades >= 3 and now.ahead != now.partner:
        return highest([card for card in now.winners[1:-1] if not now.is_boss(card)])
    has_played = now.their_nil == now.right or now.place == 4
    if has_played and now.plan is Plan.DUCK and now.side[1:] and not now.is_void:
        return highest(now.side)
    settled = not now.winners or (has_played and now.ahead == now.partner)
    useless = [card for card in now.side if card in now.losers and not now.is_boss(card)]
    return highest(useless[1:]) if settled and not (now.is_void or now.is_setting) else None
