"""This module reads PTN, the format in which the Trickster Cards site exports a Spades hand.

It is a dialect of Portable Bridge Notation (PBN).
"""

import json
import re
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, PACK, Card, Cards
from spades_cli.game.form import PARTNERSHIP
from spades_cli.game.seats import Seat
from spades_cli.records.files import at
from spades_cli.records.formats.pbn import Game
from spades_cli.records.notation import parse_card, parse_seat, tidy
from spades_cli.records.record import Record

_JOKERS = dict(zip(("jh", "jl"), JOKERS, strict=True))
# The codes are unpublished. These were read off real exports, whose titles spell the rules out.
_NUMBERS = {"gameOverScore": "target", "minBid": "minimum_team_bid"}
_CODES: dict[str, dict[str, Any]] = {
    "variation=1": {"top_trumps": JOKERS},
    "variation=3": {"top_trumps": (*JOKERS, "2D", "2S")},
    "tenForTwoHundred=true": {"ten_for_200": True},
    "tenForTwoHundred=false": {"ten_for_200": False},
    "nilOrZero=1": {"nil": 0, "blind_nil": 0},
    "tenBagsPenalty=true": {"bag_limit": 10},
    "tenBagsPenalty=false": {"bag_limit": 0},
    "leadSpades=2": {"spade_leads": "any-time"},
    "failBidScoring=1": {"set_score": "minus-bid"},
    "mercyRule=1": {"floor": -200},
}
_IMMATERIAL = ("firstHandBidsItself", "blindNonNilBids", "noWatching")


def is_spades(game: Game) -> bool:
    return tidy(game.value("gamecode")) == "spades"


def stated_options(game: Game, dealt: Cards) -> tuple[dict[str, Any], list[str]]:
    """Translate the rules in a Trickster Cards export into this program's rule options.

    Return those options, and a list of any that were not understood.
    """
    try:
        stated = json.loads(game.value("gameoptionsjson") or "{}")
        codes = {key: f"{key}={json.dumps(value)}" for key, value in stated.items()}
    except (ValueError, AttributeError, RecursionError) as error:
        raise SpadesError("GameOptionsJson cannot be read. Give the rules with --rules.") from error
    options = {}
    unknown = []
    for key, code in codes.items():
        if key in _NUMBERS:
            options[_NUMBERS[key]] = stated[key]
        elif code in _CODES:
            options |= _CODES[code]
        elif key not in _IMMATERIAL:
            unknown.append(code[:40])
    # A hand that has bids is a later one, to which this option does not apply.
    if stated.get("firstHandBidsItself") is True and not bids_of(game):
        options["first_hand_bids_itself"] = True
    if "top_trumps" in options:
        options["removed"] = sorted(set(PACK) - set(dealt))
    return options, unknown


def bids_of(game: Game) -> list[str]:
    """Return the bids in the file's `Auction` section, or raise an error if one is unreadable."""
    words = game.tags["auction"].section if "auction" in game.tags else []
    bids = re.findall(r"(?i)blind nil\b|\S+", " ".join(words))
    for bid in bids:
        if not re.fullmatch("[0-9]{1,2}|nil|blind nil", tidy(bid)):
            raise SpadesError(
                f"{bid!r} in the auction is not a bid; a number, Nil or Blind Nil is."
            )
    return bids


def dealer_of(game: Game) -> Seat | None:
    """Return the dealer, who sits on the first bidder's right, or None if there is no auction."""
    if not game.value("auction"):
        return None
    opener = parse_seat(game.value("auction"))
    dealer = parse_seat(game.value("dealer") or PARTNERSHIP.right_of(opener).name)
    if (first := PARTNERSHIP.left_of(dealer)) != opener:
        raise SpadesError(f"{dealer.label} deals, so {first.label} must bid first.")
    return dealer


def add_play(record: Record, game: Game) -> None:
    """Add the game's tricks to the record.

    In the file each column belongs to one seat, so each row is rotated to start from the trick's
    leader.
    """
    if not game.value("play"):
        return
    clockwise_from = record.rules.form.clockwise_from
    columns = clockwise_from(parse_seat(game.value("play")))
    words = [word for word in game.tags["play"].section if word != "*"]
    for start in range(0, len(words), 4):
        with at(f"trick {start // 4 + 1}"):
            row = dict(zip(columns, words[start : start + 4], strict=False))
            in_order = [row.get(seat, "-") for seat in clockwise_from(record.end.table.turn)]
            while in_order and in_order[-1] == "-":
                in_order.pop()
            record.add_trick(tuple(map(_card, in_order)))


def _card(word: str) -> Card:
    return _JOKERS.get(tidy(word)) or parse_card(word)
