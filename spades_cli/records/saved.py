"""The saved-hand file: TOML that people can read, type and send."""

import json
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Bid, BlindBid, BlindNil, Claim, Pass, Resign
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Step
from spades_cli.game.ruleset import MOST_POINTS, RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS
from spades_cli.records.files import at, table_of
from spades_cli.records.notation import (
    by_team,
    format_deal,
    number_spelled,
    parse_cards,
    parse_deal,
    parse_seat,
    spelled,
)
from spades_cli.records.presets import rules_from
from spades_cli.records.record import Record

FORMAT = 1
_KEYS = ("format", "title", "score", "bags", "sets", "played", "rules", "hands")
_HAND_KEYS = (
    *("dealer", "thrown_in", "deal", "blind", "bids"),
    *("passes", "tricks", "claim", "resigned"),
)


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
    score, sets = pair("score", -MOST_POINTS, MOST_POINTS), pair("sets", 0, MOST_POINTS)
    return Standing(
        score, pair("bags", 0, most_bags), sets, _whole("played", document.get("played", 0))
    )


def _whole(key: str, written: object) -> int:
    number = number_spelled(str(written))
    if number is None or not 0 <= number <= MOST_POINTS:
        raise SpadesError(f"{key} must be a whole number, not {written!r}.")
    return number


def _by_seat(hand: dict[str, Any], key: str) -> dict[str, Any]:
    with at(key):
        spellings = [name.lower() for seat in SEATS for name in (seat.name, seat.label)]
        written = table_of(hand.get(key, {}), spellings)
        if len(set(map(parse_seat, written))) < len(written):
            raise SpadesError("A seat is given twice.")
        return written


def _add_hand(record: Record, hand: dict[str, Any]) -> None:
    for key in ("dealer", "deal"):
        if key not in hand:
            raise SpadesError(f"It has no {key}.")
    bids, tricks, thrown_in = (hand.get(key, []) for key in ("bids", "tricks", "thrown_in"))
    if not all(isinstance(each, list) for each in (bids, tricks, thrown_in)):
        raise SpadesError("bids, tricks and thrown_in must be lists, in square brackets.")
    dealer, cards = parse_seat(hand["dealer"]), parse_deal(hand["deal"])[1]
    record.add([Deal(dealer, cards, tuple(map(parse_seat, thrown_in)))])
    blind, claim = _by_seat(hand, "blind"), _whole("claim", hand.get("claim", 0))
    record.add_blind_bids({parse_seat(s): _whole("blind", n) for s, n in blind.items()})
    record.add_bids(bids)
    record.add_passes({parse_seat(s): parse_cards(c) for s, c in _by_seat(hand, "passes").items()})
    if claim > len(tricks) + 1:
        raise SpadesError(f"The claim is at trick {claim}, which the play does not reach.")
    for number, trick in enumerate([*tricks, None], 1):
        with at(f"trick {number}"):
            if number == claim:
                record.add_claim()
            if trick is not None:
                record.add_trick(parse_cards(trick))
    if "resigned" in hand:
        record.add([Resign(parse_seat(hand["resigned"]))])


def write_saved(record: Record) -> str:
    """With the rules in full, so that the file never changes its meaning."""
    lines = [f"format = {FORMAT}"]
    if record.title:
        lines.append(f"title = {_quoted(record.title)}")
    score, bags, sets, played = record.standing
    if any(score + bags):
        lines += [_inline("score", by_team(score)), _inline("bags", by_team(bags))]
    if any(sets):
        lines.append(_inline("sets", by_team(sets)))
    if played:
        lines.append(f"played = {played}")
    lines += ["", "[rules]"]
    lines += [f"{key} = {json.dumps(value)}" for key, value in record.rules.options().items()]
    for hand in record.hands().values():
        lines += ["", "[[hands]]", *_hand_lines(hand)]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """A TOML string in which nothing can act on the terminal that it is printed to."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in quoted)


def _inline(key: str, table: dict[str, Any]) -> str:
    return f"{key} = {{ {', '.join(f'{k} = {json.dumps(v)}' for k, v in table.items())} }}"


def _hand_lines(hand: list[Step]) -> list[str]:
    table, (deal, *commands) = hand[-1].after.table, (step.command for step in hand)
    assert isinstance(deal, Deal)
    blind = {each.seat.name: each.tricks for each in commands if isinstance(each, BlindBid)}
    bids = [
        "nil" if isinstance(each, Bid) and table.on_nil(each.seat) else spelled(each)
        for each in commands
        if isinstance(each, Bid | BlindNil)
    ]
    passes = {each.seat.name: spelled(each) for each in commands if isinstance(each, Pass)}
    tricks = [
        " ".join(play.card for play in trick) for trick in (*table.tricks, table.trick) if trick
    ]
    rows = [
        f"  {json.dumps(tricks[start : start + 4])[1:-1]}," for start in range(0, len(tricks), 4)
    ]
    thrown_in = [seat.name for seat in deal.thrown_in]
    return [
        f'dealer = "{table.dealer.name}"',
        *([f"thrown_in = {json.dumps(thrown_in)}"] if thrown_in else []),
        f'deal = "{format_deal(hand[0].after.hands)}"',
        *([_inline("blind", blind)] if blind else []),
        f"bids = {json.dumps(bids)}",
        *([_inline("passes", passes)] if passes else []),
        *(["tricks = [", *rows, "]"] if rows else []),
        *(f"claim = {len(s.after.table.tricks) + 1}" for s in hand if isinstance(s.command, Claim)),
        *(f'resigned = "{each.seat.name}"' for each in commands if isinstance(each, Resign)),
    ]
