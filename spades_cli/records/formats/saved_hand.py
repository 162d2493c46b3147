"""The saved-hand file: TOML that people can read, type and send."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Bid, BlindBid, BlindNil, Claim, Pass, Resign
from spades_cli.game.cards import Cards
from spades_cli.game.dealing import Deal
from spades_cli.game.match import Step
from spades_cli.game.ruleset import MOST_POINTS, RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table
from spades_cli.records.files import at, table_of
from spades_cli.records.move_recorder import MoveRecorder
from spades_cli.records.notation import (
    by_team,
    format_deal,
    number_spelled,
    parse_cards,
    parse_partial_deal,
    parse_seat,
    spelled,
)
from spades_cli.records.partial_hand import PartialHand
from spades_cli.records.presets import rules_from
from spades_cli.records.record import Record

FORMAT = 1
_KEYS = ("format", "title", "score", "bags", "sets", "played", "rules", "hands")
_HAND_KEYS = (
    *("dealer", "thrown_in", "deal", "blind", "bids"),
    *("passes", "leader", "tricks", "claim", "resigned"),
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
    record = Record(rules, standing_in(document, rules), title)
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


def standing_in(document: dict[str, Any], rules: RuleSet) -> Standing:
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


def _by_seat(hand: dict[str, Any], key: str) -> dict[Seat, Any]:
    with at(key):
        spellings = [name.lower() for seat in SEATS for name in (seat.name, seat.label)]
        written = table_of(hand.get(key, {}), spellings)
        by_seat = {parse_seat(name): value for name, value in written.items()}
        if len(by_seat) < len(written):
            raise SpadesError("A seat is given twice.")
        return by_seat


def _add_hand(record: Record, hand: dict[str, Any]) -> None:
    if "dealer" not in hand:
        raise SpadesError("It has no dealer.")
    if not all(isinstance(hand.get(key, []), list) for key in ("bids", "tricks", "thrown_in")):
        raise SpadesError("bids, tricks and thrown_in must be lists, in square brackets.")
    dealer, thrown_in = (
        parse_seat(hand["dealer"]),
        tuple(map(parse_seat, hand.get("thrown_in", []))),
    )
    known = parse_partial_deal(hand["deal"])[1] if "deal" in hand else {}
    passes = {seat: parse_cards(cards) for seat, cards in _by_seat(hand, "passes").items()}
    if len(known) == len(SEATS):
        record.add([Deal(dealer, tuple(known[seat] for seat in SEATS), thrown_in)])
        _add_moves(record, hand, passes)
        return
    table = Table.dealt(record.rules, record.end.standing, dealer)
    sketch = PartialHand(table, known, {seat.team for seat in passes}, thrown_in)
    sketch.leader = parse_seat(hand["leader"]) if "leader" in hand else None
    _add_moves(sketch, hand, passes)
    if not sketch.known:
        raise SpadesError("It has no deal, and the play does not tell any seat's thirteen cards.")
    record.add_partial_hand(sketch)


def _add_moves(scribe: MoveRecorder, hand: dict[str, Any], passes: dict[Seat, Cards]) -> None:
    tricks, claim = hand.get("tricks", []), _whole("claim", hand.get("claim", 0))
    scribe.add_blind_bids({s: _whole("blind", n) for s, n in _by_seat(hand, "blind").items()})
    scribe.add_bids(hand.get("bids", []))
    scribe.add_passes(passes)
    if claim > len(tricks) + 1:
        raise SpadesError(f"The claim is at trick {claim}, which the play does not reach.")
    for number, trick in enumerate([*tricks, None], 1):
        with at(f"trick {number}"):
            if number == claim:
                scribe.add_claim()
            if trick is not None:
                scribe.add_trick(parse_cards(trick))
    if "resigned" in hand:
        scribe.add([Resign(parse_seat(hand["resigned"]))])


def hand_written(steps: list[Step], known: Sequence[Seat]) -> dict[str, Any]:
    """One of a document's `hands`."""
    table, (deal, *commands) = steps[-1].after.table, (step.command for step in steps)
    assert isinstance(deal, Deal)
    passes = (each for each in commands if isinstance(each, Pass))
    untold = tuple(known) != SEATS and table.rules.first_trick != "free" and table.plays
    claims = (len(s.after.table.tricks) + 1 for s in steps if isinstance(s.command, Claim))
    written = {
        "dealer": table.dealer.name,
        "thrown_in": [seat.name for seat in deal.thrown_in],
        "deal": format_deal(steps[0].after.hands, known),
        "blind": {each.seat.name: each.tricks for each in commands if isinstance(each, BlindBid)},
        "bids": [
            "nil" if isinstance(each, Bid) and table.on_nil(each.seat) else spelled(each)
            for each in commands
            if isinstance(each, Bid | BlindNil)
        ],
        "passes": {p.seat.name: spelled(p) for p in passes if {*p.seat.team.seats} & {*known}},
        "leader": untold and table.plays[0].seat.name,
        "tricks": [" ".join(p.card for p in each) for each in (*table.tricks, table.trick) if each],
        "claim": next(claims, 0),
        "resigned": next((each.seat.name for each in commands if isinstance(each, Resign)), ""),
    }
    return {key: value for key, value in written.items() if value or key == "bids"}


def _standing_written(standing: Standing) -> dict[str, Any]:
    score, bags, sets, played = standing
    scored = any(score + bags)
    written = {
        "score": scored and by_team(score),
        "bags": scored and by_team(bags),
        "sets": any(sets) and by_team(sets),
        "played": played,
    }
    return {key: value for key, value in written.items() if value}


def write_saved(record: Record) -> str:
    """With the rules in full, so that the file never changes its meaning."""
    lines = [f"format = {FORMAT}"]
    if record.title:
        lines.append(f"title = {_quoted(record.title)}")
    lines += [*_lines(_standing_written(record.standing)), "", "[rules]"]
    lines += _lines(record.rules.options())
    for number, steps in record.hands().items():
        lines += ["", "[[hands]]", *_lines(hand_written(steps, record.known.get(number, SEATS)))]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """A TOML string in which nothing can act on the terminal that it is printed to."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in quoted)


def inline(value: object) -> str:
    """As TOML, on one line."""
    if not isinstance(value, dict):
        return json.dumps(value)
    return f"{{ {', '.join(f'{key} = {inline(each)}' for key, each in value.items())} }}"


def _lines(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if key == "tricks":
            rows = (f"  {inline(value[n : n + 4])[1:-1]}," for n in range(0, len(value), 4))
            yield from ("tricks = [", *rows, "]")
        else:
            yield f"{key} = {inline(value)}"
