"""These functions read and write cards, seats, bids and deals in the spellings that people use.

Given text that it cannot read, a `..._spelled` function returns None, and a `parse_...` function
raises a `SpadesError`.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import assert_never

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Decline, Look, Pass, Play
from spades_cli.game.cards import JOKERS, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card, Cards
from spades_cli.game.english import listed, players_in_words
from spades_cli.game.form import PARTNERSHIP, Form
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, Seat, Side

LONGEST_DEAL = 1000
"""A written deal may have at most this many characters. A plain one has 69."""
_SYMBOLS = dict(zip("♠♥♦♣♤♡♢♧", SUITS * 2, strict=True))
_NUMBERS = ["zero", "one", *(RANK_NAMES[r] for r in "23456789T"), "eleven", "twelve", "thirteen"]
_NUMBERS += ["fourteen", "fifteen", "sixteen", "seventeen", "eighteen"]
RANK_SPELLINGS = {
    **{rank.lower(): rank for rank in RANKS},
    **{name: rank for rank, name in RANK_NAMES.items()},
    "10": "T",
    "deuce": "2",
}
SUIT_SPELLINGS = _SYMBOLS | {
    spelling: suit for suit, name in SUIT_NAMES.items() for spelling in (name[0], name, name + "s")
}
_CARD_SPELLINGS = {
    spelling: rank + suit
    for r, rank in RANK_SPELLINGS.items()
    for s, suit in SUIT_SPELLINGS.items()
    for spelling in (r + s, s + r, f"{r}of{s}")
} | {
    **dict.fromkeys(("bj", "big", "bigjoker", "highjoker"), "BJ"),
    **dict.fromkeys(("lj", "little", "littlejoker", "lowjoker", "smalljoker"), "LJ"),
}
_NUMBER_SPELLINGS = {word: number for number, word in enumerate(_NUMBERS)} | {"nil": 0}
_JOKER_LETTERS = dict(zip("HL", JOKERS, strict=True))


def tidy(text: str) -> str:
    """Return the text in lower case, with single spaces.

    The invisible marks that come with pasted suit symbols are removed too.
    """
    text = re.sub("[\ufe0e\ufe0f\ufeff\u200b]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.lower().split())


def squeezed(text: str) -> str:
    """Return the text in lower case, with no spaces, underscores, hyphens or invisible marks."""
    return re.sub(r"[ _-]", "", tidy(text))


def card_spelled(text: str) -> Card | None:
    """Return the card that the text spells, like "qs", "♠Q" or "queen of spades", or None."""
    return _CARD_SPELLINGS.get(squeezed(text))


def number_spelled(text: str) -> int | None:
    """Return the number that the text gives in digits or as a word ("four", "nil"), or None."""
    if re.fullmatch(r"-?[0-9]{1,9}", tidy(text)):
        return int(tidy(text))
    return _NUMBER_SPELLINGS.get(squeezed(text))


def bid_spelled(text: str, seat: Seat) -> Action | None:
    """Return the bidding move that text like "4", "blind nil" or "look" means, or None."""
    if (number := number_spelled(text)) is not None:
        return Bid(seat, number)
    word = squeezed(text)
    if word in ("blind", "blindnil"):
        return BlindNil(seat)
    if word.startswith("blind") and (number := number_spelled(word.removeprefix("blind"))):
        return BlindBid(seat, number)
    return Look(seat) if word == "look" else None


def spelled(action: Action) -> int | str:
    """Return the action as it appears in JSON: a number for an ordinary bid, and otherwise text."""
    match action:
        case Play(card=card):
            return card
        case Bid(tricks=tricks):
            return tricks
        case BlindNil():
            return "blind nil"
        case Look():
            return "look"
        case BlindBid(tricks=tricks):
            return f"blind {tricks}"
        case Decline():
            return "no"
        case Pass(cards=cards):
            return " ".join(cards)
        case _:
            assert_never(action)


def by_side(sides: Sequence[Side], figures: tuple[int, ...]) -> dict[str, int]:
    """Return figures that are indexed by side as a dictionary, with keys like "NS" or "W"."""
    return {side.name: figures[side] for side in sides}


def standing_json(standing: Standing) -> dict[str, dict[str, int]]:
    sides = standing.sides
    return {"score": by_side(sides, standing.score), "bags": by_side(sides, standing.bags)}


def parse_card(text: object) -> Card:
    if isinstance(text, str) and (card := card_spelled(text)):
        return card
    raise SpadesError(f"{text!r} is not a card. Write one like QS or 10h.")


def parse_cards(cards: object) -> Cards:
    """Return the cards in a list, or in text that has spaces, commas or semicolons between them."""
    if isinstance(cards, str):
        between_commas = [part.strip() for part in re.split("[,;]", cards)]
        cards = [
            w for part in between_commas for w in ([part] if card_spelled(part) else part.split())
        ]
    if not isinstance(cards, list):
        raise SpadesError(f"Expected cards, not {cards!r}.")
    return tuple(map(parse_card, cards))


def parse_bid(value: object, seat: Seat) -> Action:
    bid = bid_spelled(str(value), seat)
    if bid is None:
        raise SpadesError(f'{value!r} is not a bid. Write a number, "nil" or "blind nil".')
    return bid


def parse_seat(text: object, form: Form = PARTNERSHIP) -> Seat:
    for seat in form.seats:
        if tidy(str(text)) in (seat.name.lower(), seat.label.lower()):
            return seat
    raise SpadesError(
        f"{text!r} is not a seat. Write {listed((s.name for s in form.seats), 'or')}."
    )


def parse_deal(text: object, form: Form) -> tuple[Seat, tuple[Cards, ...]]:
    """Read a deal in Portable Bridge Notation, like "N:AK73.K4.Q952.J86 ...".

    Return the seat whose cards are written first, and the hands, indexed by seat.
    """
    first, known = parse_partial_deal(text, form)
    if len(known) < len(form.seats):
        raise SpadesError("The deal is incomplete: a hand is given as '-'.")
    return first, tuple(known.get(seat, ()) for seat in SEATS)


def parse_partial_deal(text: object, form: Form) -> tuple[Seat, dict[Seat, Cards]]:
    """Read a deal in Portable Bridge Notation, in which an unknown hand may be given as "-".

    Return the seat whose cards are written first, and the known hands by seat.
    """
    if not isinstance(text, str) or ":" not in text or len(text) > LONGEST_DEAL:
        example = f'"{form.seats[0].name}:J.KJ732.K8764.A2 ..."'
        raise SpadesError(f"A deal is a seat and {players_in_words(form)} hands, like {example}.")
    seat, _, rest = re.sub("[–—]", "-", tidy(text)).upper().replace("10", "T").partition(":")
    first = parse_seat(seat.strip(), form)
    hands = _each_hand(rest, form)
    seated = zip(form.clockwise_from(first), hands, strict=True)
    return first, {seat: parse_dotted(hand) for seat, hand in seated if hand != "-"}


def _each_hand(text: str, form: Form) -> list[str]:
    """Split a written deal, without its opening seat such as "N:", into the text of each hand."""
    hands = [piece.strip(",") for piece in text.split()]
    if len(hands) != len(form.seats):
        # There are spaces or commas within the hands too, so each must end at its last card.
        hands = [""]
        for piece in text.replace(",", " ").split():
            whole = hands[-1].count(".") >= 3 or "." not in text
            if hands[-1] == "-" or (whole and len(parse_dotted(hands[-1])) >= form.tricks):
                hands.append("")
            hands[-1] += piece
    if len(hands) != len(form.seats):
        cards = form.tricks * len(form.seats)
        raise SpadesError(f"This is not a {cards}-card deal of {players_in_words(form)} hands.")
    return hands


def parse_dotted(text: str) -> Cards:
    """Return the cards of one hand, written in capitals with dots between the suits.

    An example is "AK73.K4.Q952.J86". A fifth group holds any jokers: H is the big one and L the
    little one.
    """
    cards = []
    group = 0
    for letter in text:
        if letter == ".":
            group += 1
        elif letter in _SYMBOLS:
            group = SUITS.index(_SYMBOLS[letter])
        elif letter in RANKS and group < 4:
            cards.append(letter + SUITS[group])
        elif letter in _JOKER_LETTERS and group == 4:
            cards.append(_JOKER_LETTERS[letter])
        elif letter not in ",-":
            raise SpadesError(
                f"{letter!r} in {text[:40]!r} is not a card. "
                "A hand is spades.hearts.diamonds.clubs."
            )
    return tuple(cards)


def format_deal(hands: tuple[Cards, ...], form: Form, known: Sequence[Seat] = SEATS) -> str:
    """Return the deal in Portable Bridge Notation, with "-" for an unknown hand."""
    written = (_format_hand(hands[seat]) if seat in known else "-" for seat in form.seats)
    return f"{form.seats[0].name}:{' '.join(written)}"


def _format_hand(cards: Cards) -> str:
    groups = ["".join(rank for rank in RANKS if rank + suit in cards) for suit in SUITS]
    jokers = "".join(letter for letter, joker in _JOKER_LETTERS.items() if joker in cards)
    return ".".join([*groups, jokers] if jokers else groups)
