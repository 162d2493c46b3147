"""Any file of hands, whatever its format, and the hands that come bundled."""

import os
from pathlib import Path

from spades_cli.errors import SpadesError
from spades_cli.game.dealing import Deal
from spades_cli.game.ruleset import STANDARD, RuleSet
from spades_cli.records import pbn
from spades_cli.records.files import at, parse_toml, read_bytes
from spades_cli.records.notation import parse_deal
from spades_cli.records.record import Record
from spades_cli.records.saved import read_saved
from spades_cli.resources import bundled

_SUFFIXES = (".toml", ".pbn", ".ptn")


def read_file(
    path: Path, rules: RuleSet | None = None, default: RuleSet = STANDARD
) -> list[Record]:
    """`rules` are the ones asked for, which only a file that states none can take."""
    with at(path):
        data = read_bytes(path)
        if pbn.LOOKS_LIKE.search(data) or path.suffix.lower() in _SUFFIXES[1:]:
            return pbn.read_pbn(data, rules or default)
        record = read_saved(parse_toml(data))
        if rules and rules != record.rules:
            raise SpadesError("A saved hand has its own rules, so leave out --rules and --set.")
        return [record]


def first_deal(typed: str, asked: RuleSet | None, default: RuleSet) -> tuple[Record, str]:
    """Just the cards, from a deal string or a file, and a remark if the file holds more."""
    record, remark = Record(default), ""
    if not os.path.exists(typed) and not typed.lower().endswith(_SUFFIXES):
        with at("--deal"):
            record.add([Deal(*parse_deal(typed))])
        return record, remark
    first, *others = read_file(Path(typed), asked, default)
    record = Record(first.rules)
    record.add([first.steps[0].command])
    if others or first.end.number > 1:
        remark = " This is the file's first deal; `spades import` takes them all."
    return record, remark


def bundled_hands() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("replays").glob("*.toml"))}


def title_of(path: Path) -> str:
    return str(parse_toml(read_bytes(path))["title"])
