"""The referee is a slow, plain solver on the game's own rules, to check the fast one against."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from spades_cli.engine.conversion import batch_at, cards_of
from spades_cli.engine.network import network_for
from spades_cli.engine.policy import card_chances
from spades_cli.engine.stakes import stakes_at
from spades_cli.engine.styles import Habits, styles_of, usual_habits
from spades_cli.game.actions import Play
from spades_cli.game.legality import legal_cards
from spades_cli.game.table import View
from spades_cli.techniques.equal_cards import natural


def possible_deals(view):
    """Return every way that the unseen cards can lie, given the voids that players have shown."""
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

    return list(deal(view.others, view.unseen))


def without(hands, seat, card):
    """Return the hands with this card taken from the seat."""
    return hands | {seat: tuple(each for each in hands[seat] if each != card)}


def final_worth(end, seat):
    stakes = stakes_at(end)
    return stakes.worth(stakes.after([end.bid_results]))[end.form.sides.index(end.side_of(seat)), 0]


def worth_after(table, hands, card):
    """Return the card's worth to the team that plays it, with perfect play all round."""
    seat, after = table.turn, table.after_card(card)
    if after.finished:
        return final_worth(after, seat)
    hands = without(hands, seat, card)
    replies = legal_cards(View(after, after.turn, hands[after.turn]))
    best = max(worth_after(after, hands, each) for each in replies)
    return best if table.side_of(after.turn) == table.side_of(seat) else -best


def worth_by_deal(view, deals):
    """Return each legal card's worth in each of the deals, with perfect play all round."""
    return {
        card: [worth_after(view.table, hands, card) for hands in deals]
        for card in legal_cards(view)
    }


def makes_sure(table, seat, deals, card, wanted):
    """Return whether the seat can reach a `wanted` end in all these deals, whatever others play."""
    after, deals = table.after_card(card), [without(each, table.turn, card) for each in deals]
    if after.finished:
        return wanted(after)
    replies = defaultdict(list)
    for hands in deals:
        for reply in legal_cards(View(after, after.turn, hands[after.turn])):
            replies[reply].append(hands)
    sure = (makes_sure(after, seat, alike, reply, wanted) for reply, alike in replies.items())
    return any(sure) if after.turn == seat else all(sure)


def expected(table, seat, deals, card):
    """Return the card's worth to the seat by expectimax, summed over (deal, weight) pairs.

    The others play by the networks' chances. The seat plays one card in all the deals that it
    cannot tell apart.
    """
    after = table.after_card(card)
    if after.finished:
        return final_worth(after, seat) * sum(weight for _, weight in deals)
    replies = defaultdict(list)
    for hands, weight in deals:
        hands = without(hands, table.turn, card)
        tables = batch_at(view := View(after, after.turn, hands[after.turn]))
        form, choices = table.form, tables.playable()
        style = np.array(styles_of(form, table.levels))[tables.turn]
        habits = Habits(*(each[tables.turn] for each in usual_habits(form, table.levels)))
        chances = card_chances(network_for(form), tables, choices, style, habits)
        for reply, chance in zip(cards_of(view, choices), chances, strict=True):
            played = natural(view, Play(view.seat, reply)).card
            replies[played].append((hands, weight * (1 if after.turn == seat else chance)))
    worth = [expected(after, seat, alike, reply) for reply, alike in replies.items()]
    return max(worth) if after.turn == seat else sum(worth)
