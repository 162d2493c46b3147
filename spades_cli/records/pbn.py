"""Portable Bridge Notation, and Trickster Cards' dialect of it for Spades hands (PTN)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.cards import JOKERS, Card
from spades_cli.game.dealing import Deal
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import Seat, clockwise_from
from spades_cli.records.files import at
from spades_cli.records.notation import parse_card, parse_deal, parse_seat, tidy
from spades_cli.records.record import Record

LOOKS_LIKE = re.compile(rb'(?:^|[\r\n\xbf])[ \t]{0,40}\[[ \t]*\w+[ \t]+"')
_TOKEN = re.compile(
    r"""(?P<tag>\[[ \t]*(?P<name>\w+)[ \t]*"(?P<value>(?:\\.|[^"\\\n])*)"[ \t]*\])
      | (?P<comment>\{[^}]*\}?|;.*|^%.*)
      | (?P<broken>\[.*)
      | (?P<word>[^\s\[{;,]+)""",
    re.VERBOSE | re.MULTILINE,
)
_PTN_JOKERS = {"jh": "BJ", "jl": "LJ"}


class Tag(NamedTuple):
    value: str
    section: list[str]
    """The words between this tag and the next."""


Game = dict[str, Tag]


def read_pbn(data: bytes, rules: RuleSet) -> list[Record]:
    """One record a deal. A Spades hand keeps its bids and play; a bridge deal is just its cards."""
    # The standard says Latin-1 and much software writes UTF-8; only names and comments differ.
    text = "\n".join(data.decode("utf-8-sig", errors="replace").splitlines())
    games = [game for game in _games(text) if "deal" in game]
    if not games:
        raise SpadesError("There is no [Deal] tag in it.")
    records = []
    for number, game in enumerate(games, 1):
        with at(f"deal {number}"):
            records.append(_record(game, rules))
    return records


def _games(text: str) -> Iterator[Game]:
    """A game ends where one of its tags comes again, or at an empty line after its deal."""
    game: Game = {}
    previous: Game = {}
    tag, end = Tag("", []), 0
    for token in _TOKEN.finditer(text):
        gap, end = text[end : token.start()], token.end()
        if token["broken"]:
            line = text.count("\n", 0, token.start()) + 1
            raise SpadesError(
                f'line {line}: A tag is written [Name "value"], not {token[0][:60]!r}.'
            )
        if token["word"]:
            tag.section.append(token[0])
        elif token["tag"]:
            name, value = token["name"].lower(), re.sub(r'\\(["\\])', r"\1", token["value"]).strip()
            opens = name in ("event", "board") and "deal" in game and gap.count("\n") > 1
            if opens or (name in game and name in ("event", "board", "dealer", "deal")):
                yield game
                previous, game = game, {}
            if value == "#":  # the same as in the game before
                value = previous.get(name, Tag("", [])).value
            tag = game[name] = Tag("" if value == "?" else value, [])
    yield game


def _value(game: Game, name: str) -> str:
    return game[name].value if name in game else ""


def _record(game: Game, rules: RuleSet) -> Record:
    first, hands = parse_deal(game["deal"].value)
    cards = [card for hand in hands for card in hand]
    if abs(len(cards) - 52) > 4 or len(set(cards)) < 48:
        raise SpadesError("This is not a 52-card deal of four hands.")
    if set(cards) & set(JOKERS) - set(rules.deck.cards):
        raise SpadesError("It has jokers, which these rules lack. Add --rules jokers.")
    spades = tidy(_value(game, "gamecode")) == "spades"
    dealer = parse_seat(_value(game, "dealer")) if _value(game, "dealer") else first
    if spades and _value(game, "auction"):
        opener = parse_seat(game["auction"].value)
        if _value(game, "dealer") and opener != dealer.left:
            raise SpadesError(f"{dealer.label} deals, so {dealer.left.label} must bid first.")
        dealer = opener.clockwise(3)
    board = _value(game, "board") and f"board {game['board'].value}"
    record = Record(rules, title=", ".join(filter(None, [_value(game, "event"), board])))
    record.add([Deal(dealer, hands)])
    if spades and "auction" in game:
        record.add_bids([_bid(word) for word in game["auction"].section])
    if spades and _value(game, "play"):
        _add_play(record, parse_seat(game["play"].value), game["play"].section)
    return record


def _bid(word: str) -> int:
    if not re.fullmatch("[0-9]{1,2}|nil", tidy(word)):
        raise SpadesError(f"{word!r} in the auction is not a bid; a number or Nil is.")
    return 0 if tidy(word) == "nil" else int(tidy(word))


def _add_play(record: Record, first_column: Seat, words: list[str]) -> None:
    """The columns are fixed by seat, so each row is turned to start from the trick's leader."""
    words = [word for word in words if word != "*"]
    for start in range(0, len(words), 4):
        with at(f"trick {start // 4 + 1}"):
            row = dict(zip(clockwise_from(first_column), words[start : start + 4], strict=False))
            in_order = [row.get(seat, "-") for seat in clockwise_from(record.end.table.turn)]
            while in_order and in_order[-1] == "-":
                in_order.pop()
            record.add_trick(tuple(map(_card, in_order)))


def _card(word: str) -> Card:
    return _PTN_JOKERS.get(tidy(word)) or parse_card(word)
