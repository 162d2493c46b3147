"""Cards, seats, bids and deals, in the spellings that people use."""

import re
import unicodedata
from collections.abc import Sequence
from typing import assert_never

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Bid, BlindBid, BlindNil, Decline, Look, Pass, Play
from spades_cli.game.cards import JOKERS, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card, Cards
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, TEAMS, Seat, clockwise_from

LONGEST_DEAL = 1000  # characters; a plain one has 69
_SYMBOLS = dict(zip("♠♥♦♣♤♡♢♧", SUITS * 2, strict=True))
_NUMBERS = ["zero", "one", *(RANK_NAMES[r] for r in "23456789T"), "eleven", "twelve", "thirteen"]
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
    """Lower case, single spaces, and none of the invisible marks that come with pasted suits."""
    text = re.sub("[\ufe0e\ufe0f\ufeff\u200b]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.lower().split())


def squeezed(text: str) -> str:
    return re.sub(r"[ _-]", "", tidy(text))


def card_spelled(text: str) -> Card | None:
    return _CARD_SPELLINGS.get(squeezed(text))


def number_spelled(text: str) -> int | None:
    if re.fullmatch(r"-?[0-9]{1,9}", tidy(text)):
        return int(tidy(text))
    return _NUMBER_SPELLINGS.get(squeezed(text))


def bid_spelled(text: str, seat: Seat) -> Action | None:
    """Any answer in the bidding."""
    if (number := number_spelled(text)) is not None:
        return Bid(seat, number)
    if squeezed(text) in ("blind", "blindnil"):
        return BlindNil(seat)
    if squeezed(text).startswith("blind") and (number := number_spelled(squeezed(text)[5:])):
        return BlindBid(seat, number)
    return Look(seat) if squeezed(text) == "look" else None


def spelled(action: Action) -> int | str:
    """As JSON gives it."""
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


def by_team(pair: Sequence[int]) -> dict[str, int]:
    return {team.name: pair[team] for team in TEAMS}


def standing_json(standing: Standing) -> dict[str, dict[str, int]]:
    return {"score": by_team(standing.score), "bags": by_team(standing.bags)}


def parse_card(text: object) -> Card:
    if card := isinstance(text, str) and card_spelled(text):
        return card
    raise SpadesError(f"{text!r} is not a card. Write one like QS or 10h.")


def parse_cards(cards: object) -> Cards:
    """From a list, or from text with spaces or commas between the cards."""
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


def parse_seat(text: object) -> Seat:
    for seat in SEATS:
        if tidy(str(text)) in (seat.name.lower(), seat.label.lower()):
            return seat
    raise SpadesError(f"{text!r} is not a seat. Write N, E, S or W.")


def parse_deal(text: object) -> tuple[Seat, tuple[Cards, ...]]:
    """PBN's notation: the seat that it starts from, and the four hands indexed by seat."""
    first, known = parse_partial_deal(text)
    if len(known) < len(SEATS):
        raise SpadesError("The deal is incomplete: a hand is given as '-'.")
    return first, tuple(known[seat] for seat in SEATS)


def parse_partial_deal(text: object) -> tuple[Seat, dict[Seat, Cards]]:
    """In which an unknown hand is given as '-'."""
    if not isinstance(text, str) or ":" not in text or len(text) > LONGEST_DEAL:
        raise SpadesError('A deal is a seat and four hands, like "N:J.KJ732.K8764.A2 ...".')
    seat, _, rest = re.sub("[–—]", "-", tidy(text)).upper().replace("10", "T").partition(":")
    first, hands = parse_seat(seat.strip()), _four_hands(rest)
    seated = zip(clockwise_from(first), hands, strict=True)
    return first, {seat: parse_dotted(hand) for seat, hand in seated if hand != "-"}


def _four_hands(text: str) -> list[str]:
    hands = [piece.strip(",") for piece in text.split()]
    if len(hands) != 4:  # spaces or commas within the hands too: each ends after its 13th card
        hands = [""]
        for piece in text.replace(",", " ").split():
            whole = hands[-1].count(".") >= 3 or "." not in text
            if hands[-1] == "-" or (whole and len(parse_dotted(hands[-1])) >= 13):
                hands.append("")
            hands[-1] += piece
    if len(hands) != 4:
        raise SpadesError("This is not a 52-card deal of four hands.")
    return hands


def parse_dotted(text: str) -> Cards:
    """One hand of a deal, in capitals."""
    cards, group = [], 0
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


def format_deal(hands: tuple[Cards, ...], known: Sequence[Seat] = SEATS) -> str:
    return "N:" + " ".join(_format_hand(hands[seat]) if seat in known else "-" for seat in SEATS)


def _format_hand(cards: Cards) -> str:
    groups = ["".join(rank for rank in RANKS if rank + suit in cards) for suit in SUITS]
    jokers = "".join(letter for letter, joker in _JOKER_LETTERS.items() if joker in cards)
    return ".".join([*groups, jokers] if jokers else groups)
