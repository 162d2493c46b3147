"""These techniques try to make an opponent who bid nil take a trick."""

from spades_cli.game.cards import Card
from spades_cli.techniques.situation import JACK, Plan, Situation, highest, lowest
from spades_cli.techniques.trumping import save_your_trump


def lead_under_the_nil(now: Situation) -> Card | None:
    """Lead a low card that an opponent who bid nil may be forced to beat.

    It comes from the player's weakest suit in which that opponent may still hold a higher card.
    This does not apply when making the side's own contract would win the match.
    """
    if now.their_nil is None or now.contract_wins:
        return None
    cards = [card for card in now.legal if now.nil_cards_above(now.their_nil, card)]
    side = [card for card in cards if card in now.side_cards]
    if not side and now.spades_held * 2 < now.spades_out - 1:  # Short spades are better kept.
        return None
    return lowest(now.in_shortest_suits(now.in_weakest_suits(side)) or cards)


def stay_under_the_nil(now: Situation) -> Card | None:
    """Avoid winning a trick that an opponent who bid nil is winning, or may be forced to win.

    They may be forced to when they play next, and the best card so far is a low one.
    """
    if now.their_nil is None or (now.contract_wins and now.tricks_to_find > 0):
        return None
    if now.winning_seat == now.their_nil:
        return now.best_to_shed()
    to_follow = (
        now.their_nil == now.left and not now.is_last and now.suit[now.winning_card] == now.led
    )
    if (
        to_follow
        and now.rank[now.winning_card] < JACK
        and now.nil_cards_above(now.left, now.winning_card) >= 2
    ):
        return now.best_to_shed() or lowest(now.legal)
    return None


def keep_low_cards(now: Situation) -> Card | None:
    """Play a high card when the opponent who bid nil cannot be made to win this trick.

    That saves the low cards for later tricks, when they may force that opponent to win.
    """
    if now.their_nil is None or now.covering:
        return None
    if now.winning_seat == now.their_nil and not now.losers:
        return highest(now.legal)
    trumping = now.is_void and now.plan is not Plan.DUCK and not save_your_trump(now)
    if trumping and now.spades_held >= 3 and not now.partner_is_winning:
        return highest([card for card in now.winners[1:-1] if not now.is_boss(card)])
    has_played = now.their_nil == now.right or now.is_last
    if has_played and now.plan is Plan.DUCK and len(now.side_cards) > 1 and not now.is_void:
        return highest(now.side_cards)
    settled = not now.winners or (has_played and now.partner_is_winning)
    useless = [card for card in now.side_cards if card in now.losers and not now.is_boss(card)]
    return highest(useless[1:]) if settled and not (now.is_void or now.is_setting) else None
