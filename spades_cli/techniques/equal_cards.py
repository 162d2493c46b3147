"""This module finds cards in a hand that are interchangeable, like the 9 and 8 of one suit."""

from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import Card, Cards
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.game.table import View


def touching(view: View, card: Card) -> Cards:
    """Return this card and the legal cards that are interchangeable with it, highest first.

    Two cards of a suit are interchangeable, or "touch", when no card that could still compete with
    them ranks between them.
    """
    table = view.table
    deck = table.rules.deck
    rivals = deck.of_suit(view.unseen, deck.suit[card])

    def strength(each: Card) -> tuple[int, bool]:
        return sum(deck.beats(rival, each) for rival in rivals), table.would_be_winning(each)

    held = deck.of_suit(legal_cards(view), deck.suit[card])
    wanted = strength(card)
    return tuple(each for each in held if strength(each) == wanted)


def equals(view: View, action: Action) -> tuple[Action, ...]:
    """Return the move and any others that have the same effect, highest card first.

    For example, playing the 9 or the 8 of a suit from one hand comes to the same thing.
    """
    if not isinstance(action, Play):
        return (action,)
    return tuple(Play(view.seat, card) for card in touching(view, action.card))


def lowest_equal(view: View, action: Action) -> Action:
    """Return the move with its card replaced by the lowest interchangeable card in the hand.

    The engine uses that one card to stand for them all, such as the 8 for both the 9 and the 8.
    """
    return equals(view, action)[-1]


def natural(view: View, action: Action) -> Action:
    """Return the move with the card that a person would pick from among interchangeable ones.

    From cards such as the 9 and 8 of a suit, people play the highest when leading or when they have
    bid nil. Otherwise they play the lowest.
    """
    run = equals(view, action)
    return run[0] if not view.table.trick or view.table.nil_alive(view.seat) else run[-1]


def has_choice(view: View) -> bool:
    """Return whether the seat has at least two legal moves that differ in their effect."""
    legal = legal_actions(view)
    return len(equals(view, legal[0])) < len(legal)
