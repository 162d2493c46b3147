"""Any file of hands, whatever its format, and the hands that come bundled."""

import os
import tomllib
from pathlib import Path
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.dealing import Deal
from spades_cli.home import bundled
from spades_cli.records.files import at, parse_toml, read_text
from spades_cli.records.formats import pbn
from spades_cli.records.formats.hand_code import is_code, read_code
from spades_cli.records.formats.pbn_deals import Contents, Watcher, read_boards
from spades_cli.records.formats.saved_hand import read_saved
from spades_cli.records.notation import parse_deal
from spades_cli.records.presets import RulesAsked
from spades_cli.records.record import Record

_SUFFIXES = (".toml", ".pbn", ".ptn")


def read_file(path: Path, asked: RulesAsked = RulesAsked(), watch: Watcher = iter) -> Contents:
    with at(path):
        text = read_text(path)
        if pbn.LOOKS_LIKE.search(text) or path.suffix.lower() in _SUFFIXES[1:]:
            return read_boards(text, asked, watch)
        return _saved(parse_toml(text), asked)


def read_named(typed: str, asked: RulesAsked, watch: Watcher = iter) -> Contents:
    """A file, or a hand's code."""
    if is_code(typed) and not os.path.exists(typed):
        return _saved(read_code(typed), asked)
    return read_file(Path(typed), asked, watch)


def _saved(document: dict[str, Any], asked: RulesAsked) -> Contents:
    record = read_saved(document)
    if asked.contradicts(record.rules):
        raise SpadesError("A saved hand has its own rules, so leave out --rules and --set.")
    return Contents({1: record}, [])


def first_deal(typed: str, asked: RulesAsked) -> tuple[Record, list[str]]:
    """Just the cards, from a deal string or a file, and what the user should know of the file."""
    if not (os.path.exists(typed) or typed.lower().endswith(_SUFFIXES) or is_code(typed)):
        record = Record(asked.load())
        with at("--deal"):
            record.add([Deal(*parse_deal(typed))])
        return record, []
    deals, remarks = read_named(typed, asked)
    first, *others = deals.values()
    first.refuse_unknown_cards("played", 1)
    record = Record(first.rules)
    record.add([first.steps[0].command])
    if others or first.end.number > 1:
        remarks.append("This is the file's first deal; `spades import` takes them all.")
    return record, remarks


def bundled_hands() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("replays").glob("*.toml"))}


def title_of(bundled_hand: Path) -> str:
    return str(tomllib.loads(bundled_hand.read_text("utf-8"))["title"])
