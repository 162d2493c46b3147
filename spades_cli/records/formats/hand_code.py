"""A hand code is a saved hand as one short line of text, to paste into a message.

The hand is packed with MessagePack, given a CRC-32 checksum, and written in base 32.
"""

import re
from itertools import product
from typing import Any

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, PACK, Cards
from spades_cli.records.files import at
from spades_cli.records.formats.saved_hand import FORMAT, saved_hand_fields
from spades_cli.records.formats.sealed_text import sealed, unsealed
from spades_cli.records.notation import format_deal, parse_cards, parse_partial_deal
from spades_cli.records.presets import rules_from
from spades_cli.records.record import Record

PREFIX = "spades1"
LONGEST = 2000
"""When a hand is pasted as a one-line code, any characters beyond this many are ignored."""
_CARDS = PACK + JOKERS
_MISTYPED = "This hand's code is mistyped or cut short. Copy the whole line again."


class _Packed(msgspec.Struct, array_like=True):
    """These are the fields that a hand's one-line code holds. Their order is part of the format."""

    dealer: str
    bids: list[int | str]
    played: bytes
    hands: list[bytes]
    """These are the cards dealt to each seat, as bytes, which are empty for an unknown hand.

    The whole list is empty when the cards played already show the whole deal.
    """
    standing: list[int]
    rules: dict[str, Any]
    others: dict[str, Any]
    """These are any other details of the hand, such as cards passed or a claim of the tricks."""


def is_code(typed: str) -> bool:
    """Return whether the text looks like a hand code, even a mistyped one."""
    return bool(re.fullmatch(r"spades\d[^./\\]{20,}\.?", typed.strip().lower()))


def write_code(record: Record) -> str:
    """Return one hand, without its title, as a line of text that can be pasted into a message."""
    [(number, steps)] = record.hands().items()
    form, standing = record.rules.form, record.standing
    figures = [
        each[s] for each in (standing.score, standing.bags, standing.sets) for s in form.sides
    ]
    hand = saved_hand_fields(steps, record.known_in(number))
    hand.pop("from_zero", None)  # The code has the score that its hand starts from.
    _, known = parse_partial_deal(hand.pop("deal"), form)
    cards = " ".join(hand.pop("tricks", ()))
    if steps[-1].after.table.finished and number not in record.known:
        # The play shows every card, so the deal can be left out.
        known = {}
        if record.rules.lowest_club_leads:
            hand["leader"] = steps[-1].after.table.plays[0].seat.name
    packed = _Packed(
        hand.pop("dealer"),
        [0 if bid == "nil" else bid for bid in hand.pop("bids")],
        _pack_cards(parse_cards(cards)),
        [_pack_cards(known.get(seat, ())) for seat in form.seats if known],
        [*figures, standing.played] if any(figures) or standing.played else [],
        record.rules.differences(),
        hand,
    )
    return PREFIX + sealed(msgspec.msgpack.encode(packed))


def read_code(typed: str) -> dict[str, Any]:
    """Unpack a hand's one-line code into the dictionary that its TOML file would parse to."""
    code = "".join(typed[:LONGEST].lower().split()).removesuffix(".")
    if not code.startswith(PREFIX):
        raise SpadesError("This hand's code is mistyped, or from a newer release of spades.")
    try:
        data = unsealed(code.removeprefix(PREFIX))
        return _document(msgspec.msgpack.decode(data, type=_Packed))
    except (ValueError, RecursionError) as error:
        raise SpadesError(_MISTYPED) from error


def _document(packed: _Packed) -> dict[str, Any]:
    cards = _unpack_cards(packed.played)
    with at("rules"):
        form = rules_from(packed.rules).form
    size = len(form.seats)
    tricks = [" ".join(cards[n : n + size]) for n in range(0, len(cards), size)]
    hand = packed.others | {"dealer": packed.dealer, "bids": packed.bids, "tricks": tricks}
    if packed.hands:
        hands = form.by_seat(map(_unpack_cards, packed.hands), ())
        hand["deal"] = format_deal(hands, form, [seat for seat in form.seats if hands[seat]])
    places = list(product(("score", "bags", "sets"), form.sides))
    *figures, played = packed.standing or [0] * (len(places) + 1)
    standing: dict[str, dict[str, int]] = {}
    for (key, side), figure in zip(places, figures, strict=True):
        standing.setdefault(key, {})[side.name] = figure
    return {"format": FORMAT, **standing, "played": played, "rules": packed.rules, "hands": [hand]}


def _pack_cards(cards: Cards) -> bytes:
    """Pack a sequence of cards into a few bytes, by writing it as one large number.

    Each digit is a card's place among the cards not yet used, so the base falls by one with each
    card, as in a Lehmer code.
    """
    left = list(_CARDS)
    number = 0
    scale = 1
    for card in cards:
        number += scale * (left.index(card) + 1)
        scale *= len(left)
        left.remove(card)
    return number.to_bytes((number.bit_length() + 7) // 8)


def _unpack_cards(data: bytes) -> Cards:
    """Return the cards that `_pack_cards` packed into these bytes."""
    number = int.from_bytes(data)
    left = list(_CARDS)
    cards = []
    while number and left:
        number, place = divmod(number - 1, len(left))
        cards.append(left.pop(place))
    return tuple(cards)
