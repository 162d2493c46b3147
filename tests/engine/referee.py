"""A slow, plain solver on the rules core, to check the fast one against."""

from itertools import combinations

from spades_cli.engine.stakes import side, stakes_of
from spades_cli.game.legality import legal_cards
from spades_cli.game.seats import clockwise_from
from spades_cli.game.table import View


def possible_deals(view):
    """Every way that the unseen cards can lie, given the suits that players have shown out of."""
    voids, suit = view.table.voids(), view.table.rules.deck.suit
    in_trick = {play.seat for play in view.table.trick}

    def deal(seats, cards):
        if not seats:
            yield {view.seat: view.cards}
            return
        fitting = [card for card in cards if suit[card] not in voids[seats[0]]]
        for hand in combinations(fitting, len(view.cards) - (seats[0] in in_trick)):
            for rest in deal(seats[1:], [card for card in cards if card not in hand]):
                yield {seats[0]: hand, **rest}

    return list(deal(clockwise_from(view.seat)[1:], view.unseen))


def worth_after(table, hands, card):
    """To the side that plays the card, with perfect play all round."""
    seat, after = table.turn, table.after_card(card)
    if after.finished:
        return stakes_of(table.rules, table.standing).worth(after.promises) * side(seat)
    hands = hands | {seat: tuple(each for each in hands[seat] if each != card)}
    replies = legal_cards(View(after, after.turn, hands[after.turn]))
    return max(worth_after(after, hands, each) for each in replies) * side(after.turn - seat)


def worth_by_deal(view, deals):
    return {
        card: [worth_after(view.table, hands, card) for hands in deals]
        for card in legal_cards(view)
    }
