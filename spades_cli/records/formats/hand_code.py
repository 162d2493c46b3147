"""A saved hand as one short line: packed with MessagePack, given a checksum, and put in base 32."""

import re
from base64 import b32decode, b32encode
from typing import Any
from zlib import crc32

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, PACK, Cards
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS
from spades_cli.records.formats.saved_hand import FORMAT, hand_written
from spades_cli.records.notation import format_deal, parse_cards, parse_partial_deal
from spades_cli.records.record import Record

PREFIX = "spades1"
LONGEST = 2000  # characters
_CARDS = PACK + JOKERS
_MISTYPED = "This hand's code is mistyped or cut short. Copy the whole line again."


class _Packed(msgspec.Struct, array_like=True):
    dealer: str
    bids: list[int | str]
    played: bytes
    hands: list[bytes]
    """By seat, as dealt. Empty for one that is unknown, or told by the play."""
    standing: list[int]
    rules: dict[str, Any]
    others: dict[str, Any]
    """Keys of the hand."""


def is_code(typed: str) -> bool:
    return bool(re.fullmatch(r"spades\d[^./\\]{20,}\.?", typed.strip().lower()))


def write_code(record: Record) -> str:
    """Of a record of one hand. The title is left out."""
    (number, steps), (score, bags, sets, played) = *record.hands().items(), record.standing
    hand = hand_written(steps, record.known.get(number, SEATS))
    known, cards = parse_partial_deal(hand.pop("deal"))[1], " ".join(hand.pop("tricks", ()))
    if steps[-1].after.table.finished and number not in record.known:
        known = {}
        if record.rules.first_trick != "free":
            hand["leader"] = steps[-1].after.table.plays[0].seat.name
    packed = _Packed(
        hand.pop("dealer"),
        [0 if bid == "nil" else bid for bid in hand.pop("bids")],
        _numbered(parse_cards(cards)),
        [_numbered(known.get(seat, ())) for seat in SEATS if known],
        [*score, *bags, *sets, played] if record.standing != Standing() else [],
        record.rules.differences(),
        hand,
    )
    return _spelt(msgspec.msgpack.encode(packed))


def read_code(typed: str) -> dict[str, Any]:
    """The document of the saved hand."""
    code = "".join(typed[:LONGEST].lower().split()).removesuffix(".")
    if not code.startswith(PREFIX):
        raise SpadesError("This hand's code is mistyped, or from a newer release of spades.")
    try:
        letters = code.removeprefix(PREFIX)
        data = b32decode(letters + "=" * (-len(letters) % 8), casefold=True)[:-4]
        if _spelt(data) != code:
            raise SpadesError(_MISTYPED)
        return _document(msgspec.msgpack.decode(data, type=_Packed))
    except (ValueError, RecursionError) as error:
        raise SpadesError(_MISTYPED) from error


def _document(packed: _Packed) -> dict[str, Any]:
    cards, hands = _cards(packed.played), tuple(map(_cards, packed.hands))
    tricks = [" ".join(cards[n : n + 4]) for n in range(0, len(cards), 4)]
    hand = packed.others | {"dealer": packed.dealer, "bids": packed.bids, "tricks": tricks}
    if hands:
        hand["deal"] = format_deal(hands, [s for s, held in zip(SEATS, hands, strict=True) if held])
    *pairs, played = packed.standing or [0] * 7
    by_key = zip(("score", "bags", "sets"), pairs[::2], pairs[1::2], strict=True)
    standing = {key: {"NS": ns, "EW": ew} for key, ns, ew in by_key}
    return {"format": FORMAT, **standing, "played": played, "rules": packed.rules, "hands": [hand]}


def _spelt(data: bytes) -> str:
    return PREFIX + b32encode(data + crc32(data).to_bytes(4)).decode().lower().rstrip("=")


def _numbered(cards: Cards) -> bytes:
    """One number, in which each card is a digit that counts among the cards not yet named."""
    number, left, scale = 0, list(_CARDS), 1
    for card in cards:
        number += scale * (left.index(card) + 1)
        scale *= len(left)
        left.remove(card)
    return number.to_bytes((number.bit_length() + 7) // 8)


def _cards(data: bytes) -> Cards:
    number, left, cards = int.from_bytes(data), list(_CARDS), []
    while number and left:
        number, place = divmod(number - 1, len(left))
        cards.append(left.pop(place))
    return tuple(cards)
