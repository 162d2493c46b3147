"""These techniques choose the card that starts a trick."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import KING, QUEEN, Situation, all_greatest, highest, lowest

FEW_TRUMPS = 4
"""When the others hold at most this many spades, it pays to lead suits that they must trump."""


def lead_a_singleton(now: Situation) -> Card | None:
    """Lead a suit in which the player has just one card, so as to trump that suit next time.

    It applies early in the hand, to suits other than spades, if the player has a small spade.
    """
    singletons = [
        card for card in now.side_cards if now.length(card) == 1 and now.count_out(card) >= 6
    ]
    return lowest(singletons) if now.spades_held > now.sure_tricks else None


def top_of_a_sequence(now: Situation) -> Card | None:
    """Lead the top of a run in one suit, such as the king from king-queen.

    The card must be a queen or better. The suit must not be spades, and must be one that the
    opponents are unlikely to trump.
    """

    def heads_one(card: Card) -> bool:
        lower = [each for each in now.held[now.suit[card]] if now.rank[each] < now.rank[card]]
        return (
            now.rank[card] >= QUEEN
            and bool(lower)
            and now.count_above(lower[-1]) == now.count_above(card)
        )

    cards = now.in_live_suits(now.safe_side_cards())
    return highest([card for card in cards if heads_one(card)])


def draw_trumps(now: Situation) -> Card | None:
    """Lead a spade to make the opponents use up theirs, choosing an unbeatable one if possible.

    It applies when the player has many spades, or the side needs most of the remaining tricks.
    """
    spades = [card for card in now.legal if now.is_spade(card)]
    they_may_have = any(SPADES not in now.voids[seat] for seat in now.opponents)
    strong = (now.spades_out > 3 or now.sure_tricks) and (
        now.spades_held * 3 >= now.spades_out * 2 or now.is_pressed
    )
    if now.spades_out and they_may_have and strong:
        return lowest([card for card in spades if now.is_boss(card)] or spades)
    return None


def cash_a_boss(now: Situation) -> Card | None:
    """Lead the highest unplayed card of a suit other than spades, before it can be trumped.

    It applies once some cards of that suit have been played.
    """
    deck = now.table.rules.deck

    def was_played(card: Card) -> bool:
        whole_suit = deck.of_suit(deck.cards, now.suit[card])
        return now.length(card) + now.count_out(card) < len(whole_suit)

    return lowest(
        [card for card in now.safe_side_cards() if now.is_boss(card) and was_played(card)]
    )


def lead_low(now: Situation) -> Card:
    """Lead low from a weak suit when there is no better lead. This always applies.

    A short suit is preferred while the player has spades to trump with. From a suit of just two
    cards, both below the king, the higher is led. When the others have few spades left, the suit in
    which they have fewest cards is led, to make them trump.
    """
    if (
        0 < now.spades_out <= FEW_TRUMPS and now.side_cards
    ):  # A suit that is nearly gone uses those up.
        return all_greatest(now.side_cards, lambda card: -now.count_out(card))[0]
    untrumped = [
        card
        for card in now.in_live_suits(now.side_cards)
        if now.suit[card] not in now.voids[now.right]
    ]
    cards = (
        now.in_bossless_suits(now.safe_side_cards())
        or now.safe_side_cards()
        or untrumped
        or now.side_cards
        or now.legal
    )
    cards = [card for card in cards if now.count_above(now.best_in_suit(card)) > 1] or cards
    if bosses := [card for card in cards if now.is_boss(card) and card in now.side_cards]:
        return bosses[0]
    cards = now.in_shortest_suits(cards) if now.spades_held else all_greatest(cards, now.length)
    pairs = [c for c in cards if now.length(c) == 2 and now.rank[now.best_in_suit(c)] < KING]
    return highest([card for card in pairs if card in now.side_cards]) or cards[0]
