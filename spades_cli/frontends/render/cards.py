"""This module writes cards as text: a hand, the tricks so far, and what is still out."""

from itertools import groupby

from rich.text import Text

from spades_cli.app.messages import Reader
from spades_cli.explain.names import name
from spades_cli.explain.status_text import trick_text
from spades_cli.frontends.render.text import styled
from spades_cli.game.cards import SUIT_NAMES, SUIT_SYMBOLS, Card, Cards, Deck, Suit, show
from spades_cli.game.english import cards_listed, listed
from spades_cli.game.table import Table, View
from spades_cli.techniques.cards_out import suit_counts

SUIT_ORDER = "SHCD"  # so that the colours alternate


def arranged(deck: Deck, cards: Cards, sort: str) -> Cards:
    step = -1 if sort == "low-first" else 1
    return tuple(card for suit in SUIT_ORDER for card in deck.of_suit(cards, suit)[::step])


def rank_in(suit: Suit, card: Card) -> str:
    """Return just the card's rank, unless it is printed with another suit or with none."""
    return show(card)[:-1] if card[1] == suit else show(card)


def hand_text(view: View, sort: str, playable: Cards = ()) -> str:
    """Write out the seat's hand, suit by suit, with the playable cards in brackets."""
    deck = view.table.rules.deck
    suits = groupby(arranged(deck, view.cards, sort), deck.suit.__getitem__)
    return "  ".join(
        " ".join(f"[{show(c)}]" if c in playable else show(c) for c in suit) for _, suit in suits
    )


def tricks_so_far(table: Table, reader: Reader) -> Text:
    tricks = enumerate(filter(None, (*table.tricks, table.trick)), 1)
    return styled("\n".join(f"{n:>2}. {trick_text(table, each, reader.you)}" for n, each in tricks))


def cards_out(view: View, reader: Reader) -> Text:
    lines = []
    for suit, out, void in sorted(suit_counts(view), key=lambda each: SUIT_ORDER.index(each.suit)):
        ranks = " ".join(rank_in(suit, card) for card in out) or "none"
        names = [name(seat, reader.you) for seat in void] if out else []
        lacking = f"{listed(names)} {'have' if len(names) > 1 else 'has'} none" if names else ""
        if reader.full_screen:
            lines.append(styled(f"{SUIT_SYMBOLS[suit]} {ranks}"))
            lines += [Text(f"  {lacking}", "dim")] if lacking else []
        else:
            lines.append(Text(f"{SUIT_NAMES[suit].title()}s: {ranks}. {lacking}".strip()))
    if view.with_partner:
        lines.append(styled(f"{view.seat.partner.label} has {cards_listed(view.with_partner)}."))
    return Text("\n").join(lines)
