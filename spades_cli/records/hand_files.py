"""These functions read a file of hands in any format, and find the hands that come bundled."""

import os
import tomllib
from pathlib import Path
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.dealing import Deal
from spades_cli.game.ruleset import RuleSet
from spades_cli.paths import bundled
from spades_cli.records.files import at, parse_toml, read_text
from spades_cli.records.formats import pbn
from spades_cli.records.formats.hand_code import is_code, read_code
from spades_cli.records.formats.pbn_deals import FileContents, ProgressWatcher, read_pbn_deals
from spades_cli.records.formats.saved_hand import read_saved
from spades_cli.records.formats.saved_pad import is_pad, read_pad
from spades_cli.records.notation import parse_deal
from spades_cli.records.presets import RequestedRules
from spades_cli.records.record import Record

_PBN_SUFFIXES = (".pbn", ".ptn")
_SUFFIXES = (".toml", *_PBN_SUFFIXES)


def read_file(
    path: Path, asked: RequestedRules = RequestedRules(), watch: ProgressWatcher = iter
) -> FileContents:
    """Return the hands in a file, whose format is detected from its text and its suffix.

    It may be Portable Bridge Notation (PBN), an export from Trickster Cards (PTN), or this
    program's own TOML.
    """
    with at(path):
        return read_hands(read_text(path), path.name, asked, watch)


def read_hands(
    text: str, file_name: str, asked: RequestedRules, watch: ProgressWatcher = iter
) -> FileContents:
    """Return the hands in the text of a file. Its name serves only to tell its format."""
    if pbn.LOOKS_LIKE.search(text) or file_name.lower().endswith(_PBN_SUFFIXES):
        return read_pbn_deals(text, asked, watch)
    return _saved_contents(parse_toml(text), asked)


def read_named(typed: str, asked: RequestedRules, watch: ProgressWatcher = iter) -> FileContents:
    """Return the hands in the file whose path the user typed, or in the code that they pasted.

    A code is a whole hand packed into one line of text, for sharing.
    """
    if is_code(typed) and not os.path.exists(typed):
        return _saved_contents(read_code(typed), asked)
    return read_file(Path(typed), asked, watch)


def _saved_contents(document: dict[str, Any], asked: RequestedRules) -> FileContents:
    saved = read_pad(document) if is_pad(document) else read_saved(document)
    if asked.contradicts(saved.rules):
        raise SpadesError("A saved hand has its own rules, so leave out --rules and --set.")
    return (
        FileContents({1: saved}, []) if isinstance(saved, Record) else FileContents({}, [], saved)
    )


def first_deal(typed: str, asked: RequestedRules) -> tuple[Record, list[str]]:
    """Return the first deal in what the user typed, with any remarks for them about its file.

    The deal comes as a `Record` with no bids or play. `typed` is a deal in Portable Bridge
    Notation, the path of a file, or a hand packed into a one-line code for sharing.
    """
    if not (os.path.exists(typed) or typed.lower().endswith(_SUFFIXES) or is_code(typed)):
        rules = asked.load()
        with at("--deal"):
            return typed_deal(typed, rules), []
    deals, remarks, pad = read_named(typed, asked)
    if pad:
        raise SpadesError("That is a score pad, which has no cards to deal.")
    first, *others = deals.values()
    if others or first.end.number > 1:
        remarks.append("This is only the file's first deal. Importing the file takes them all.")
    return _deal_of(first), remarks


def typed_deal(typed: str, rules: RuleSet) -> Record:
    """Return a deal given in Portable Bridge Notation, or as a hand's code with its own rules."""
    if is_code(typed):
        return _deal_of(read_saved(read_code(typed)))
    record = Record.new(rules)
    record.add([Deal(*parse_deal(typed, rules.form))])
    return record


def _deal_of(played: Record) -> Record:
    played.refuse_unknown_cards("played", 1)
    record = Record.new(played.rules)
    record.add([played.steps[0].command])
    return record


def bundled_hands() -> dict[str, Path]:
    """Return the path of each example hand that comes with the program, by its name."""
    return {path.stem: path for path in sorted(bundled("replays").glob("*.toml"))}


def bundled_titles() -> dict[str, str]:
    hands = bundled_hands().items()
    return {name: tomllib.loads(path.read_text("utf-8"))["title"] for name, path in hands}
