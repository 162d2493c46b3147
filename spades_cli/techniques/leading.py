"""These techniques choose the card that starts a trick."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import KING, QUEEN, Situation, all_greatest, highest, lowest

FEW_TRUMPS = 4
"""With at most this many spades out, it pays to make the others use them up."""


def lead_a_singleton(now: Situation) -> Card | None:
    """Lead the only card of a side suit early on, with a small spade to trump the next round."""
    singletons = [
        card for card in now.side_cards if now.length(card) == 1 and now.count_out(card) >= 6
    ]
    return lowest(singletons) if now.spades_held > now.sure_tricks else None


def top_of_a_sequence(now: Situation) -> Card | None:
    """Lead the higher of two touching cards in a safe side suit, if it is a queen or better."""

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
    """Lead a spade, a boss if possible, with strong spades or in need of most of the tricks."""
    spades = [card for card in now.legal if now.is_spade(card)]
    they_may_have = any(SPADES not in now.voids[seat] for seat in (now.left, now.right))
    strong = (now.spades_out > 3 or now.sure_tricks) and (
        now.spades_held * 3 >= now.spades_out * 2 or now.is_pressed
    )
    if now.spades_out and they_may_have and strong:
        return lowest([card for card in spades if now.is_boss(card)] or spades)
    return None


def cash_a_boss(now: Situation) -> Card | None:
    """Lead a side suit's boss once the suit has been played, since it may soon be trumped."""
    deck = now.table.rules.deck

    def was_played(card: Card) -> bool:
        whole_suit = deck.of_suit(deck.cards, now.suit[card])
        return now.length(card) + now.count_out(card) < len(whole_suit)

    return lowest(
        [card for card in now.safe_side_cards() if now.is_boss(card) and was_played(card)]
    )


def lead_low(now: Situation) -> Card:
    """Lead low from a weak suit when there is no better lead. This always applies.

    A short suit is preferred while the seat has spades to trump with. From two cards below the
    king, the higher is led. When few spades are out, the suit that is most nearly gone is led.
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
