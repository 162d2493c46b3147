"""These functions read one player's cards, all or some, in the ways that people write them."""

import re
from collections.abc import Collection
from contextlib import suppress

from spades_cli.errors import SpadesError
from spades_cli.game.cards import RANKS, SUIT_NAMES, SUITS, Cards
from spades_cli.game.english import cards_listed
from spades_cli.game.form import PARTNERSHIP, form_of
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import Seat
from spades_cli.records.notation import (
    RANK_SPELLINGS,
    SUIT_SPELLINGS,
    parse_card,
    parse_dotted,
    parse_partial_deal,
    tidy,
)
from spades_cli.records.typed_move import Unreadable, read_cards

SMALL = "X"
"""This is the rank of a small card that is not named, like each x in AKxx."""
_SMALL_RANKS = "23456789"
_RANK = f"[{RANKS.lower()}x]"
_SUIT = "|".join(sorted(SUIT_SPELLINGS, key=len, reverse=True))
_JOKER = r"\b(?:[bl]j|(?:big|little|high|low|small) ?joker)\b"
_SEAT = r"(?:north|east|south|west)\b ?:?|[nesw] ?:"
_WRAPPING = "()[]{}\"'“”‘’"
_WIDE_GAP = "\t"
"""This stands for any gap that is wider than a single space, such as a new line."""
_BETWEEN_SUITS = ("[./|]", ";", ",", _WIDE_GAP, "-", r"\s")
"""These patterns may separate the suits of a typed hand, and are tried in this order.

The later ones, such as a space, are less sure signs because people also put them between cards.
"""
_WAYS_TO_DEAL = PARTNERSHIP, *(form_of(3, False, cards) for cards in (51, 54))
_LONGEST_JUMBLED_SUIT = 7
"""A typed suit with more cards than this, not in rank order, is taken to be several suits."""


def read_hand(typed: str) -> Cards:
    """Read a hand that is typed card by card, or suit by suit.

    For example: `AS KS 7S`, `AK73.K4.Q952.J86`, `A K 7 3, K 4, ...`, `♠AK73 ♥K4` or `AKxx♠ Kx♥`. An
    x means any small card. It comes back with the rank "X", which `name_small_cards` replaces.
    """
    typed = typed.strip().strip(_WRAPPING)
    with suppress(Unreadable):
        return read_cards(typed)
    if cards := _from_a_deal(typed):
        return cards
    jokers = tuple(map(parse_card, re.findall(_JOKER, tidy(typed))))
    stretches = map(_in_short, re.split(r"\s{2,}|[\t\n]", typed))
    text = _WIDE_GAP.join(filter(None, stretches))
    if cards := _by_place(text) or _after_a_seat(text) or _by_suit(text):
        return cards + jokers
    raise Unreadable(
        f"{typed.strip()[:60]!r} is not a hand. Write one like AK73.K4.Q952.J86, or AS KS 7S. "
        "For an empty suit, leave its place empty: AK73..Q952.J8643."
    )


def _in_short(typed: str) -> str:
    """Shorten a typed hand, so that each rank is one character and an empty suit is `_`.

    Jokers are removed, and so are the words "of", "and" and "the".
    """
    text = re.sub("[–—]", "-", tidy(typed)).replace("10", "t")
    text = re.sub(rf"{_JOKER}|\b(?:of|and|the)\b", "", text)
    text = re.sub(r"\b(?:void|none|no)\b", "_", text)
    text = re.sub("[a-z]{3,}", lambda word: RANK_SPELLINGS.get(word[0].rstrip("s"), word[0]), text)
    return tidy(text)


def _from_a_deal(typed: str) -> Cards:
    """Return one player's cards from text that gives a whole deal, or no cards if it does not.

    If the deal shows only one hand, that is the one returned. Otherwise it is South's.
    """
    for form in _WAYS_TO_DEAL:
        with suppress(SpadesError):
            _, known = parse_partial_deal(typed, form)
            if all(len(hand) == form.tricks for hand in known.values()):
                return next(iter(known.values())) if len(known) == 1 else known.get(Seat.S, ())
    return ()


def _by_place(text: str) -> Cards:
    """Read a hand like `AK73.K4.Q952.J86`, whose suits are told only by their order.

    The order is spades, hearts, diamonds and clubs, then any jokers.
    """
    for separator in _BETWEEN_SUITS:
        is_dotted = separator == _BETWEEN_SUITS[0]
        groups = re.split(separator, text if is_dotted else text.removesuffix("."))
        suits, rest = groups[: len(SUITS)], "/".join(groups[len(SUITS) :])
        are_ranks = all(re.fullmatch(rf"(?:{_RANK}|[\s,_-])*", suit) for suit in suits)
        if len(suits) == len(SUITS) and are_ranks and re.fullmatch(r"[hl\s]*", rest):
            held = [_holding(suit, ranks) for suit, ranks in zip(SUITS, suits, strict=True)]
            if not is_dotted and all(len(cards) == 1 for cards in held):
                return ()  # "A K 7 3" is likelier to be one suit that lacks its name.
            return sum(held, ()) + parse_dotted("...." + "".join(rest.upper().split()))
    return ()


def _after_a_seat(text: str) -> Cards:
    """Read a hand like `S:AK73.K4.Q952.J86`, in which the S is for South and not for spades."""
    if not (seat := re.match(_SEAT, text)):
        return ()
    cards = _by_place(rest := text[seat.end() :].strip())
    may_be_spades = text.startswith("s") and not text.startswith("south")
    if (
        may_be_spades
        and not re.search(_BETWEEN_SUITS[0], rest)
        and len(cards) < PARTNERSHIP.tricks - 1
    ):
        return ()
    if cards:
        return cards
    if may_be_spades and re.match(_RANK, rest):
        return ()
    return _by_suit(rest)


def _by_suit(text: str) -> Cards:
    """Read a hand whose suits are named before their ranks (`♠AK7 ♥K4`) or after (`AK7♠ K4♥`)."""
    suits = [SUIT_SPELLINGS[name] for name in re.findall(_SUIT, text)]
    pieces = [re.sub(r"^[\W_]+|[\W_]+$", "", piece) for piece in re.split(_SUIT, text)]
    if (pieces[0] and pieces[-1]) or re.search(r"[^\W_]", re.sub(_RANK, "", "".join(pieces))):
        return ()
    holdings = list(zip(suits, pieces[:-1] if pieces[0] else pieces[1:], strict=True))
    for suit, ranks in holdings:
        if _runs_on(ranks):
            raise Unreadable(
                f"{ranks.upper()[:40]!r} looks like more than the {SUIT_NAMES[suit]}s. "
                "Name every suit, like ♠AK73 ♥K4, or none, like AK73.K4.Q952.J86."
            )
    return sum((_holding(suit, ranks) for suit, ranks in holdings), ())


def _runs_on(ranks: str) -> bool:
    """Return whether the ranks typed for one suit look like several suits run together."""
    heights = [(RANKS + SMALL).index(rank.upper()) for rank in re.findall(_RANK, ranks)]
    in_order = heights in (sorted(heights), sorted(heights, reverse=True))
    gaps = set(re.split(_RANK, ranks)[1:-1])
    is_suspect = len(gaps) > 1 or len(heights) > _LONGEST_JUMBLED_SUIT
    return bool(re.search(_BETWEEN_SUITS[0], ranks)) or (is_suspect and not in_order)


def _holding(suit: str, ranks: str) -> Cards:
    """Return the cards of this suit whose ranks are in the text."""
    return tuple(rank.upper() + suit for rank in re.findall(_RANK, ranks))


def name_small_cards(rules: RuleSet, cards: Cards, elsewhere: Collection[str]) -> tuple[Cards, str]:
    """Replace each x in a hand like `AKxx` with the lowest card of that suit that is available.

    Return the hand, and a sentence that tells the user which cards were chosen. A card is available
    unless the hand has it already, or it is listed in `elsewhere`.
    """
    deck = rules.deck
    named = [card for card in cards if card[0] != SMALL]
    guessed: list[str] = []
    for suit in (card[1] for card in cards if card[0] == SMALL):
        small = (rank + suit for rank in _SMALL_RANKS)
        plain = (card for card in small if card in deck.suit and card not in rules.top_trumps)
        if not (free := [card for card in plain if card not in (*named, *guessed, *elsewhere)]):
            raise SpadesError(f"There are more x's than small {SUIT_NAMES[suit]}s. Name the cards.")
        guessed.append(free[0])
    said = f"The x's are taken for {cards_listed(deck.sorted(guessed))}." if guessed else ""
    return (*named, *guessed), said
