"""This module finds which of a seat's cards are equal, given the cards that are still out."""

from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import Card, Cards
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.game.table import View


def touching(view: View, card: Card) -> Cards:
    """Return the legal cards that are as good as this one, itself included, highest first.

    Two cards of a suit touch when no card that is still in play ranks between them.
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
    """Return the action and any others that have the same effect, highest card first."""
    if not isinstance(action, Play):
        return (action,)
    return tuple(Play(view.seat, card) for card in touching(view, action.card))


def lowest_equal(view: View, action: Action) -> Action:
    """Return the action that represents all its equals in the engine: the lowest touching card."""
    return equals(view, action)[-1]


def natural(view: View, action: Action) -> Action:
    """Return the one among an action's equals that a person would choose.

    Of touching cards, people lead the top one, or shed it when on nil. Otherwise they play the
    lowest.
    """
    run = equals(view, action)
    return run[0] if not view.table.trick or view.table.nil_alive(view.seat) else run[-1]


def has_choice(view: View) -> bool:
    """Return whether the seat has at least two legal moves that differ in their effect."""
    legal = legal_actions(view)
    return len(equals(view, legal[0])) < len(legal)
