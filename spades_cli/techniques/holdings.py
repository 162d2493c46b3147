"""What a seat's cards are worth, given the cards that are still out."""

from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import SPADES, Card, Cards
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.game.table import View


def cheapest_first(view: View, cards: Cards) -> list[Card]:
    """Side suits by rank, then spades."""
    deck = view.table.rules.deck

    def cost(card: Card) -> tuple[bool, int]:
        suit = deck.suit[card]
        return suit == SPADES, -deck.of_suit(deck.cards, suit).index(card)

    return sorted(cards, key=cost)


def touching(view: View, card: Card) -> Cards:
    """The legal cards that are as good as this one: no card still in play ranks between them."""
    table, deck = view.table, view.table.rules.deck
    rivals = deck.of_suit(view.unseen, deck.suit[card])

    def standing(each: Card) -> tuple[int, bool]:
        return sum(deck.beats(rival, each) for rival in rivals), table.would_lead_trick(each)

    held, its = deck.of_suit(legal_cards(view), deck.suit[card]), standing(card)
    return tuple(each for each in held if standing(each) == its)


def equals(view: View, action: Action) -> tuple[Action, ...]:
    """The action and any that come to the same, highest card first."""
    if not isinstance(action, Play):
        return (action,)
    return tuple(Play(view.seat, card) for card in touching(view, action.card))


def standing_for(view: View, action: Action) -> Action:
    """The engine knows a run of touching cards by its lowest."""
    return equals(view, action)[-1]


def natural(view: View, action: Action) -> Action:
    """Of touching cards, people lead the top one or shed it on nil, and else play the lowest."""
    run = equals(view, action)
    return run[0] if not view.table.trick or view.table.nil_alive(view.seat) else run[-1]


def has_choice(view: View) -> bool:
    legal = legal_actions(view)
    return len(equals(view, legal[0])) < len(legal)
