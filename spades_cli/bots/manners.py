"""What any person at the table takes for granted, and a network only nearly learns."""

from spades_cli.bots.easy import by_height
from spades_cli.game.cards import Card, Cards
from spades_cli.game.moves import legal_cards
from spades_cli.game.table import View


def touching(view: View, card: Card) -> Cards:
    """The legal cards that are as good as this one: no card still in play ranks between them."""
    table, deck = view.table, view.table.rules.deck
    rivals = deck.of_suit(view.unseen, deck.suit[card])

    def standing(each: Card) -> tuple[int, bool]:
        return sum(deck.beats(rival, each) for rival in rivals), table.would_lead_trick(each)

    held = deck.of_suit(legal_cards(view), deck.suit[card])
    return tuple(each for each in held if standing(each) == standing(card))


def natural_card(view: View, card: Card) -> Card:
    """Of touching cards, people lead the top one or shed it on nil, and else play the lowest."""
    run = touching(view, card)
    return run[0] if not view.table.trick or view.table.nil_alive(view.seat) else run[-1]


def plain_sense(view: View, cards: list[Card]) -> list[Card]:
    """The cards left once the sure mistakes are struck out. Only the last to play can be sure."""
    table, seat = view.table, view.seat
    winners = [card for card in by_height(view, tuple(cards)) if table.would_lead_trick(card)]
    losers = [card for card in cards if card not in winners]
    if table.nil_alive(seat) and table.trick:
        return losers or cards
    if len(table.trick) < 3:
        return cards
    ahead, need = table.winning(table.trick).seat, table.need(seat.team)
    if ahead == seat.partner and table.nil_alive(ahead):
        return winners[: 1 if need > 1 else None] or cards
    return cards
