"""The saved-hand file: TOML that people can read, type and send."""

import json
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Step
from spades_cli.game.ruleset import MOST_POINTS, RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import TEAMS, clockwise_from
from spades_cli.records.files import at, table_of
from spades_cli.records.notation import format_deal, parse_cards, parse_deal, parse_seat
from spades_cli.records.presets import rules_from
from spades_cli.records.record import Record

FORMAT = 1
_KEYS = ("format", "title", "score", "bags", "rules", "hands")
_HAND_KEYS = ("dealer", "deal", "bids", "tricks")


def read_saved(document: dict[str, Any]) -> Record:
    # First, since a newer format may well have keys that are unknown here.
    _check_format(next((value for key, value in document.items() if key.lower() == "format"), None))
    document = table_of(document, _KEYS)
    with at("rules"):
        rules = rules_from(document.get("rules", {}))
    title = document.get("title", "")
    if not isinstance(title, str):
        raise SpadesError("The title must be text in quotes.")
    record = Record(rules, _standing(document, rules), title)
    hands = document.get("hands")
    if not isinstance(hands, list) or not hands:
        raise SpadesError("There are no hands in it: each starts with [[hands]].")
    for number, hand in enumerate(hands, 1):
        with at(f"hand {number}"):
            _add_hand(record, table_of(hand, _HAND_KEYS))
    return record


def _check_format(version: Any) -> None:
    if type(version) is int and version > FORMAT:
        raise SpadesError(
            f"It is in format {version}, from a newer release. Upgrade spades to read it."
        )
    if str(version) != str(FORMAT):
        raise SpadesError(f"A saved hand starts with the line: format = {FORMAT}")


def _standing(document: dict[str, Any], rules: RuleSet) -> Standing:
    def pair(key: str, least: int, most: int) -> tuple[int, int]:
        with at(key):
            table = table_of(document.get(key, {}), ("ns", "ew"))
            ns, ew = table.get("ns", 0), table.get("ew", 0)
            if not all(type(value) is int and least <= value <= most for value in (ns, ew)):
                raise SpadesError(f"NS and EW must be whole numbers from {least:,} to {most:,}.")
        return ns, ew

    most_bags = rules.bag_limit - 1 if rules.bag_limit else MOST_POINTS
    return Standing(pair("score", -MOST_POINTS, MOST_POINTS), pair("bags", 0, most_bags))


def _add_hand(record: Record, hand: dict[str, Any]) -> None:
    for key in ("dealer", "deal"):
        if key not in hand:
            raise SpadesError(f"It has no {key}.")
    bids, tricks = hand.get("bids", []), hand.get("tricks", [])
    if not isinstance(bids, list) or not isinstance(tricks, list):
        raise SpadesError("bids and tricks must be lists, in square brackets.")
    record.add([Deal(parse_seat(hand["dealer"]), parse_deal(hand["deal"])[1])])
    record.add_bids(bids)
    for number, trick in enumerate(tricks, 1):
        with at(f"trick {number}"):
            record.add_trick(parse_cards(trick))


def write_saved(record: Record) -> str:
    """With the rules in full, so that the file never changes its meaning."""
    lines = [f"format = {FORMAT}"]
    if record.title:
        lines.append(f"title = {_quoted(record.title)}")
    if record.standing != Standing():
        for key, pair in record.standing._asdict().items():
            lines.append(f"{key} = {{ {', '.join(f'{t.name} = {pair[t]}' for t in TEAMS)} }}")
    lines += ["", "[rules]"]
    lines += [f"{key} = {json.dumps(value)}" for key, value in record.rules.options().items()]
    for hand in record.hands().values():
        lines += ["", "[[hands]]", *_hand_lines(hand)]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """A TOML string in which nothing can act on the terminal that it is printed to."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in quoted)


def _hand_lines(hand: list[Step]) -> list[str]:
    table = hand[-1].after.table
    bids = [
        "blind nil" if seat in table.blind else "nil" if table.on_nil(seat) else table.bids[seat]
        for seat in clockwise_from(table.dealer.left)
        if table.bids[seat] is not None
    ]
    tricks = [
        " ".join(play.card for play in trick) for trick in (*table.tricks, table.trick) if trick
    ]
    rows = [
        f"  {json.dumps(tricks[start : start + 4])[1:-1]}," for start in range(0, len(tricks), 4)
    ]
    return [
        f'dealer = "{table.dealer.name}"',
        f'deal = "{format_deal(hand[0].after.hands)}"',
        f"bids = {json.dumps(bids)}",
        *(["tricks = [", *rows, "]"] if rows else []),
    ]
