"""Choosing a lead."""

from spades_cli.game.cards import SPADES, Card
from spades_cli.techniques.situation import KING, QUEEN, Situation, highest, lowest, most

FEW_TRUMPS = 4


def lead_a_singleton(now: Situation) -> Card | None:
    """Early, and with a small spade to trump the next round."""
    singletons = [card for card in now.side if now.length(card) == 1 and now.still_out(card) >= 6]
    return lowest(singletons) if now.spades > now.sure else None


def top_of_a_sequence(now: Situation) -> Card | None:
    def heads_one(card: Card) -> bool:
        lower = [each for each in now.held[now.suit[card]] if now.rank[each] < now.rank[card]]
        return now.rank[card] >= QUEEN and bool(lower) and now.higher(lower[-1]) == now.higher(card)

    cards = now.live(now.side if now.stretched else now.safe())
    return highest([card for card in cards if heads_one(card)])


def draw_trumps(now: Situation) -> Card | None:
    """With strong spades, or in need of most of the tricks."""
    spades = [card for card in now.legal if now.is_spade(card)]
    they_may_have = any(SPADES not in now.voids[seat] for seat in (now.left, now.right))
    strong = (now.trumps > 3 or now.sure) and (now.spades * 3 >= now.trumps * 2 or now.is_pressed)
    if now.trumps and they_may_have and (strong or now.stretched):
        return lowest([card for card in spades if now.is_boss(card)] or spades)
    return None


def cash_a_boss(now: Situation) -> Card | None:
    """Once its suit has been played, and so may soon be trumped."""
    deck = now.table.rules.deck

    def was_played(card: Card) -> bool:
        return now.length(card) + now.still_out(card) < len(
            deck.of_suit(deck.cards, now.suit[card])
        )

    return lowest(
        [card for card in now.safe() if now.is_boss(card) and (was_played(card) or now.stretched)]
    )


def lead_low(now: Situation) -> Card:
    """From a weak suit: a short one while there are spades to trump with. Of two, the top."""
    if 0 < now.trumps <= FEW_TRUMPS and now.side:  # a suit that is nearly gone uses those up
        return most(now.side, lambda card: -now.still_out(card))[0]
    untrumped = [card for card in now.live(now.side) if now.suit[card] not in now.voids[now.right]]
    cards = now.bossless(now.safe()) or now.safe() or untrumped or now.side or now.legal
    cards = [card for card in cards if now.higher(now.best_with(card)) > 1] or cards
    if bosses := [card for card in cards if now.is_boss(card) and card in now.side]:
        return bosses[0]
    cards = now.shortest(cards) if now.spades else most(cards, now.length)
    pairs = [c for c in cards if now.length(c) == 2 and now.rank[now.best_with(c)] < KING]
    return highest([card for card in pairs if card in now.side]) or cards[0]
