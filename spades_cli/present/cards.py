"""This module formats cards for display: a hand, the tricks so far, and the cards not yet seen."""

from collections.abc import Collection, Mapping
from itertools import groupby

from spades_cli.explain.names import Names, cards_in_words
from spades_cli.explain.status_text import trick_text
from spades_cli.game.cards import SUIT_NAMES, SUIT_SYMBOLS, Card, Cards, Deck, show
from spades_cli.game.english import cards_listed, listed
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.table import Table, View
from spades_cli.present.panels import Panel, Paragraph, Picker, PickerCard, Place, panel, prose
from spades_cli.present.scene import CardFace
from spades_cli.techniques.cards_out import suit_counts

SUIT_ORDER = "SHCD"  # so that the colours alternate


def arranged(deck: Deck, cards: Cards, sort: str) -> Cards:
    """Return the cards grouped by suit, highest first unless `sort` is "low-first"."""
    step = -1 if sort == "low-first" else 1
    return tuple(card for suit in SUIT_ORDER for card in deck.of_suit(cards, suit)[::step])


def card_face(rules: RuleSet, card: Card, playable: bool = False) -> CardFace:
    spoken, is_top = cards_in_words((card,)).removeprefix("the "), card in rules.top_trumps
    spoken = f"{spoken}, a top trump" if is_top else spoken
    return CardFace(card, show(card), spoken, SUIT_SYMBOLS[rules.deck.suit[card]], is_top, playable)


def picker(rules: RuleSet, offered: Collection[Card], marks: Mapping[Card, str]) -> Picker:
    """Return the whole deck to pick from, in which only the `offered` cards can be tapped."""

    def laid_out(card: Card) -> PickerCard:
        words = f"pick {card}" if card in offered else ""
        return PickerCard(card_face(rules, card), words, marks.get(card, ""))

    deck = rules.deck
    return Picker([list(map(laid_out, deck.of_suit(deck.cards, suit))) for suit in SUIT_ORDER])


def hand_text(view: View, sort: str, playable: Cards = ()) -> str:
    """Return a player's cards as one line of text, by suit, with the playable ones in brackets."""
    deck = view.table.rules.deck
    suits = groupby(arranged(deck, view.cards, sort), deck.suit.__getitem__)
    return "  ".join(
        " ".join(f"[{show(c)}]" if c in playable else show(c) for c in suit) for _, suit in suits
    )


def tricks_panel(
    table: Table, names: Names, title: str = "Tricks so far", place: Place = Place.PAGE
) -> Panel:
    tricks = enumerate(filter(None, (*table.tricks, table.trick)), 1)
    lines = (f"{number:>2}. {trick_text(table, trick, names)}" for number, trick in tricks)
    return panel(*lines, title=title, place=place)


def cards_out_panel(view: View, names: Names, line_mode: bool) -> Panel:
    """Return a list, for display, of the cards that a player has not seen, and of known voids."""
    lines: list[str | Paragraph] = []
    for suit, out, void in sorted(suit_counts(view), key=lambda each: SUIT_ORDER.index(each.suit)):
        # A top trump is printed with another suit, or with none, and so is named in full.
        ranks = " ".join(show(card).removesuffix(SUIT_SYMBOLS[suit]) for card in out) or "none"
        who = list(map(names.subject, void)) if out else []
        lacking = f"{listed(who)} {'have' if len(who) > 1 else 'has'} none" if who else ""
        if line_mode:
            lines.append(f"{SUIT_NAMES[suit].title()}s: {ranks}. {lacking}".strip())
        else:
            lines.append(f"{SUIT_SYMBOLS[suit]} {ranks}")
            lines += [Paragraph(prose(lacking, role="quiet"), indented=True)] if lacking else []
    if view.with_partner:
        partner = view.table.form.opposite(view.seat)
        lines.append(f"{names.subject(partner)} has {cards_listed(view.with_partner)}.")
    return panel(*lines, title="Still out")
