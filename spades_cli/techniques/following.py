"""These techniques play to a trick that somebody else has led."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import JACK, Situation, lowest


def leave_partners_trick(now: Situation) -> Card | None:
    """Play a low card that leaves the trick to partner, when partner is likely to win it.

    That is when partner is sure to win, or is winning with a jack or better, or with a trump.
    """
    trumped = now.is_spade(now.winning_card) and now.led != SPADES
    good = (
        now.is_last
        or now.is_boss(now.winning_card)
        or now.rank[now.winning_card] >= JACK
        or trumped
    )
    if now.partner_is_winning and good and now.losers and now.partner_helps_contract:
        return now.cheapest() if now.cheapest() in now.losers else now.losers[0]
    return None


def second_hand_low(now: Situation) -> Card | None:
    """Play low when second to play to a trick that was led with a ten or less.

    It applies in spades, or the first time that another suit is led. It does not apply if the
    player holds the suit's top two unplayed cards, or if the next player is out of the suit.
    """
    leads = (*now.table.unrecorded.cards, *(trick[0].card for trick in now.table.tricks))
    first_round = all(now.suit[card] != now.led for card in leads)
    early = (now.led == SPADES or first_round) and now.led not in now.voids[now.left]
    bosses = sum(map(now.is_boss, now.legal))
    low = now.rank[now.winning_card] < JACK and not now.is_boss(now.winning_card)
    if now.partner_plays_last and not now.is_void and early and low and bosses < 2:
        return lowest(now.legal)
    return None


def win_cheaply(now: Situation) -> Card | None:
    """When following suit, play the lowest card that is likely to win the trick."""
    if now.is_void:
        return None
    if now.is_last or now.led in now.voids[now.left]:
        return lowest(now.winners)
    return lowest([card for card in now.winners if now.is_boss(card)])


def third_hand_high(now: Situation) -> Card | None:
    """When third to play, try to win with the highest card held in the suit that was led.

    If several cards are equally strong, such as a king and queen, play the lowest of them.
    """
    if not now.partner_led or now.is_void or not now.winners:
        return None
    return lowest(
        [card for card in now.winners if now.count_above(card) == now.count_above(now.winners[-1])]
    )


def play_low(now: Situation) -> Card:
    """Play the least useful card, usually a low one. This is the fallback, so it always applies."""
    return now.cheapest()
