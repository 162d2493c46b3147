"""A move as it is typed at the prompt, where the position helps to read it."""

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import SUIT_NAMES
from spades_cli.game.english import cards_listed
from spades_cli.game.legality import legal_cards
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.notation import (
    RANK_SPELLINGS,
    SUIT_SPELLINGS,
    bid_spelled,
    card_spelled,
    parse_seat,
    squeezed,
    tidy,
)


class Unreadable(SpadesError):
    """The text is no kind of move."""


def read_action(view: View, typed: str) -> Action:
    """The action that is meant. Whether it is legal is for the rules to say."""
    text = tidy(typed).removeprefix("play ").removeprefix("bid ").removeprefix("the ").rstrip(".!")
    if card := card_spelled(text):
        return Play(view.seat, card)
    if not view.table.bidding and (card := _only_fit(view, squeezed(text))):
        return Play(view.seat, card)
    if bid := bid_spelled(text, view.seat):
        return bid
    raise Unreadable(f"{typed.strip()[:40]!r} is not a {'bid' if view.table.bidding else 'card'}.")


def _only_fit(view: View, word: str) -> str | None:
    """The one legal card that a bare rank or suit can mean, or else a held one, to be refused."""
    rank, suit, deck = RANK_SPELLINGS.get(word), SUIT_SPELLINGS.get(word), view.table.rules.deck
    if not (rank or suit or word == "joker"):
        return None
    held = [
        card
        for card in view.cards
        if card[0] == rank or deck.suit[card] == suit or (word == "joker" and card[1] == "J")
    ]
    legal = [card for card in held if card in legal_cards(view)]
    if len(legal) > 1:
        raise SpadesError(f"Which one: {cards_listed(legal, 'or')}?")
    if not held:
        raise SpadesError(
            f"You hold no {SUIT_NAMES[suit] if suit else word.upper()}. "
            f"Play {cards_listed(legal_cards(view), 'or')}."
        )
    return (legal or held)[0]


def read_seat(typed: str, own: Seat) -> Seat:
    familiar = {"me": own, "you": own, "i": own, "partner": own.partner}
    name = tidy(typed).removeprefix("my ").removeprefix("your ")
    return familiar[name] if name in familiar else parse_seat(typed)
