"""These functions read a move that a player types, such as "4", "qs" or "queen".

A rank or a suit alone is enough when only one legal card fits it.
"""

import re

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Bid, BlindBid, Decline, Look, Pass, Play
from spades_cli.game.cards import SUIT_NAMES, Cards
from spades_cli.game.english import cards_listed
from spades_cli.game.form import Form
from spades_cli.game.legality import legal_cards
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.notation import (
    RANK_SPELLINGS,
    SUIT_SPELLINGS,
    bid_spelled,
    card_spelled,
    parse_card,
    parse_seat,
    squeezed,
    tidy,
)


class Unreadable(SpadesError):
    """The text could not be read as a move or as cards at all."""


def read_action(view: View, typed: str) -> Action:
    """Return the move that the player's text means, without checking that it is legal."""
    table = view.table
    seat = view.seat
    text = tidy(typed).removeprefix("play ").removeprefix("bid ").removeprefix("the ").rstrip(".!")
    if table.passing or text.startswith("pass "):
        return Pass(seat, read_cards(text.removeprefix("pass ")))
    if card := card_spelled(text):
        return Play(seat, card)
    if table.playing and (card := _card_from_rank_or_suit(view, squeezed(text))):
        return Play(seat, card)
    if view.face_down and text in ("no", "n", "look", "pass"):
        return Decline(seat) if table.offering else Look(seat)
    if table.offering and text in ("yes", "y", "blind"):
        raise SpadesError(f"How many tricks? Answer like `blind {table.rules.blind_bids[0]}`.")
    if bid := bid_spelled(text, seat):
        return BlindBid(seat, bid.tricks) if table.offering and isinstance(bid, Bid) else bid
    raise Unreadable(f"{typed.strip()[:40]!r} is not a {'bid' if table.bidding else 'card'}.")


def read_cards(typed: str) -> Cards:
    """Return the cards in the text, each of which must be named by both its rank and its suit."""
    text = tidy(typed)
    words = [w for w in re.split(r"[\s,;&+]+", text) if w not in ("", "and", "the")]
    cards = []
    while words:
        # A card may take up to three words, as in "ace of spades".
        length = next((n for n in (3, 2, 1) if card_spelled(" ".join(words[:n]))), 0)
        if not length:
            raise Unreadable(f"{words[0][:40]!r} is not a card. Name each in full, like `AS KH`.")
        cards.append(parse_card(" ".join(words[:length])))
        del words[:length]
    return tuple(cards)


def _card_from_rank_or_suit(view: View, word: str) -> str | None:
    """Return the player's card that a word like "queen", "hearts" or "joker" picks out.

    Return None if the word is not a rank, a suit or "joker". If no legal card fits, return a held
    one that does, so that the rules can say why it is refused. Raise an error if several legal
    cards fit, or if no held card does.
    """
    rank = RANK_SPELLINGS.get(word)
    suit = SUIT_SPELLINGS.get(word)
    deck = view.table.rules.deck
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
    return legal[0] if legal else held[0]


def read_seat(typed: str, own: Seat, form: Form) -> Seat:
    """Return the seat that a word like "north", "me" or "partner" means to the player at `own`."""
    familiar = dict.fromkeys(("me", "you", "i"), own)
    familiar |= {"partner": form.opposite(own)} if form.has_partners else {}
    name = tidy(typed).removeprefix("my ").removeprefix("your ")
    return familiar[name] if name in familiar else parse_seat(typed, form)
