"""Playing to a trick that somebody else has led."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import JACK, Situation, lowest


def leave_partners_trick(now: Situation) -> Card | None:
    """When it is won already, or partner has spent an honour or a trump on it."""
    trumped = now.is_spade(now.top) and now.led != SPADES
    good = now.place == 4 or now.is_boss(now.top) or now.rank[now.top] >= JACK or trumped
    if now.ahead == now.partner and good and now.losers and now.partner_counts:
        return now.cheapest() if now.cheapest() in now.losers else now.losers[0]
    return None


def second_hand_low(now: Situation) -> Card | None:
    """On a ten or less, in spades or on a suit's first round."""
    first_round = all(now.suit[trick[0].card] != now.led for trick in now.table.tricks)
    early = (now.led == SPADES or first_round) and now.led not in now.voids[now.left]
    bosses = sum(map(now.is_boss, now.legal))
    low = now.rank[now.top] < JACK and not now.is_boss(now.top)
    if now.place == 2 and not now.is_void and early and low and bosses < 2:
        return lowest(now.legal)
    return None


def win_cheaply(now: Situation) -> Card | None:
    """With the lowest card that is likely to hold the trick."""
    if now.is_void:
        return None
    if now.place == 4 or now.led in now.voids[now.left]:
        return lowest(now.winners)
    return lowest([card for card in now.winners if now.is_boss(card)])


def third_hand_high(now: Situation) -> Card | None:
    """The lowest of the cards that are as high as the highest."""
    if now.place != 3 or now.is_void or not now.winners:
        return None
    return lowest([card for card in now.winners if now.higher(card) == now.higher(now.winners[-1])])


def play_low(now: Situation) -> Card:
    return now.cheapest()
