"""A saved hand is a TOML file of one or more hands, which people can read, type and send."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Bid, BlindBid, BlindNil, Claim, Pass, Resign
from spades_cli.game.cards import Cards
from spades_cli.game.dealing import Deal
from spades_cli.game.english import listed
from spades_cli.game.form import Form, indexed_by_side
from spades_cli.game.match import Step
from spades_cli.game.ruleset import MOST_POINTS, RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table
from spades_cli.records.files import at, table_of
from spades_cli.records.move_recorder import MoveRecorder
from spades_cli.records.notation import (
    by_side,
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
    *("dealer", "from_zero", "thrown_in", "deal", "blind", "bids"),
    *("passes", "leader", "tricks", "claim", "resigned"),
)


def read_saved(document: dict[str, Any]) -> Record:
    """Return the deals and moves in a parsed TOML file of hands, each checked against the rules."""
    document, record = read_heading(document)
    hands = document.get("hands")
    if not isinstance(hands, list) or not hands:
        raise SpadesError("There are no hands in it: each starts with [[hands]].")
    for number, hand in enumerate(hands, 1):
        with at(f"hand {number}"):
            _add_hand(record, table_of(hand, _HAND_KEYS))
    return record


def read_heading(
    document: dict[str, Any], more_keys: Sequence[str] = ()
) -> tuple[dict[str, Any], Record]:
    """Return a parsed file with its keys tidied, and its rules, score and title as a record."""
    # The format is checked first, since a newer one may well have keys that are unknown here.
    _check_format(next((value for key, value in document.items() if key.lower() == "format"), None))
    document = table_of(document, (*_KEYS, *more_keys))
    with at("rules"):
        rules = rules_from(document.get("rules", {}))
    title = document.get("title", "")
    if not isinstance(title, str):
        raise SpadesError("The title must be text in quotes.")
    return document, Record(rules, read_standing(document, rules), title)


def _check_format(version: Any) -> None:
    if type(version) is int and version > FORMAT:
        raise SpadesError(
            f"It is in format {version}, from a newer release. Upgrade spades to read it."
        )
    if str(version) != str(FORMAT):
        raise SpadesError(f"A saved hand starts with the line: format = {FORMAT}")


def read_standing(document: dict[str, Any], rules: RuleSet) -> Standing:
    """Return the state of the match before a file's first hand.

    That is each side's score, bags and count of sets in a row, and the number of hands played.
    """
    sides = rules.form.sides

    def figures(key: str, least: int, most: int) -> tuple[int, ...]:
        with at(key):
            table = table_of(document.get(key, {}), [side.name.lower() for side in sides])
            values = {side: table.get(side.name.lower(), 0) for side in sides}
            if not all(type(value) is int and least <= value <= most for value in values.values()):
                names = listed(side.name for side in sides)
                raise SpadesError(f"{names} must be whole numbers from {least:,} to {most:,}.")
        return indexed_by_side(values)

    most_bags = rules.bag_limit - 1 if rules.bag_limit else MOST_POINTS
    score = figures("score", -MOST_POINTS, MOST_POINTS)
    sets = figures("sets", 0, MOST_POINTS)
    bags = figures("bags", 0, most_bags)
    return Standing(score, bags, sets, _whole_number("played", document.get("played", 0)), sides)


def _whole_number(key: str, written: object) -> int:
    number = number_spelled(str(written))
    if number is None or not 0 <= number <= MOST_POINTS:
        raise SpadesError(f"{key} must be a whole number, not {written!r}.")
    return number


def switch(hand: dict[str, Any], key: str) -> bool:
    """Return whether a saved hand has this key set to true."""
    if (word := str(hand.get(key, False)).lower()) not in ("true", "false"):
        raise SpadesError(f"{key} must be true or false.")
    return word == "true"


def by_seat(hand: dict[str, Any], key: str, form: Form) -> dict[Seat, Any]:
    """Return an entry of a saved hand that has a value per seat, like `passes`, keyed by `Seat`."""
    with at(key):
        spellings = [name.lower() for seat in form.seats for name in (seat.name, seat.label)]
        written = table_of(hand.get(key, {}), spellings)
        values = {parse_seat(name): value for name, value in written.items()}
        if len(values) < len(written):
            raise SpadesError("A seat is given twice.")
        return values


def _add_hand(record: Record, hand: dict[str, Any]) -> None:
    if "dealer" not in hand:
        raise SpadesError("It has no dealer.")
    if not all(isinstance(hand.get(key, []), list) for key in ("bids", "tricks", "thrown_in")):
        raise SpadesError("bids, tricks and thrown_in must be lists, in square brackets.")
    form = record.rules.form
    dealer = parse_seat(hand["dealer"], form)
    thrown_in = tuple(parse_seat(each, form) for each in hand.get("thrown_in", []))
    known = parse_partial_deal(hand["deal"], form)[1] if "deal" in hand else {}
    passes = {seat: parse_cards(cards) for seat, cards in by_seat(hand, "passes", form).items()}
    from_zero = switch(hand, "from_zero")
    if len(known) == len(form.seats):
        record.add([Deal(dealer, tuple(known.get(s, ()) for s in SEATS), thrown_in, from_zero)])
        _add_moves(record, hand, passes)
        return
    if from_zero:
        raise SpadesError("A hand with from_zero needs its whole deal.")
    table = Table.dealt(record.rules, record.end.standing, dealer)
    partial = PartialHand(table, known, set(map(form.side_of, passes)), thrown_in)
    partial.leader = parse_seat(hand["leader"], form) if "leader" in hand else None
    _add_moves(partial, hand, passes)
    if not partial.known:
        raise SpadesError("It has no deal, and the play does not tell any seat's whole hand.")
    record.add_partial_hand(partial)


def _add_moves(recorder: MoveRecorder, hand: dict[str, Any], passes: dict[Seat, Cards]) -> None:
    tricks, form = hand.get("tricks", []), recorder.table.form
    claim = _whole_number("claim", hand.get("claim", 0))
    recorder.add_blind_bids(
        {s: _whole_number("blind", n) for s, n in by_seat(hand, "blind", form).items()}
    )
    recorder.add_bids(hand.get("bids", []))
    recorder.add_passes(passes)
    if claim > len(tricks) + 1:
        raise SpadesError(f"The claim is at trick {claim}, which the play does not reach.")
    # The extra turn of the loop is for a claim that comes just after the last trick written.
    for number, trick in enumerate([*tricks, None], 1):
        with at(f"trick {number}"):
            if number == claim:
                recorder.add_claim()
            if trick is not None:
                recorder.add_trick(parse_cards(trick))
    if "resigned" in hand:
        recorder.add([Resign(parse_seat(hand["resigned"], form))])


def saved_hand_fields(steps: list[Step], known: Sequence[Seat]) -> dict[str, Any]:
    """Return the keys and values that save one hand in a TOML file, given its deal and moves.

    The deal shows the cards of the `known` seats only.
    """
    table = steps[-1].after.table
    deal, *commands = (step.command for step in steps)
    assert isinstance(deal, Deal)
    passes = (each for each in commands if isinstance(each, Pass))
    # Where the lowest club leads, a reader who lacks some cards must be told who had it.
    needs_leader = (
        tuple(known) != table.form.seats and table.rules.lowest_club_leads and table.plays
    )
    claims = (len(s.after.table.tricks) + 1 for s in steps if isinstance(s.command, Claim))
    written = {
        "dealer": table.dealer.name,
        "from_zero": deal.from_zero and steps[0].before.number > 0,
        "thrown_in": [seat.name for seat in deal.thrown_in],
        "deal": format_deal(steps[0].after.hands, table.form, known),
        "blind": {each.seat.name: each.tricks for each in commands if isinstance(each, BlindBid)},
        "bids": [
            "nil" if isinstance(each, Bid) and table.on_nil(each.seat) else spelled(each)
            for each in commands
            if isinstance(each, Bid | BlindNil)
        ],
        "passes": {
            p.seat.name: spelled(p) for p in passes if {*table.side_of(p.seat).seats} & {*known}
        },
        "leader": table.plays[0].seat.name if needs_leader else None,
        "tricks": [" ".join(p.card for p in each) for each in (*table.tricks, table.trick) if each],
        "claim": next(claims, 0),
        "resigned": next((each.seat.name for each in commands if isinstance(each, Resign)), ""),
    }
    return {key: value for key, value in written.items() if value or key == "bids"}


def _standing_written(standing: Standing) -> dict[str, Any]:
    score, bags, sets, played, sides = standing
    written: dict[str, Any] = {}
    if any(score) or any(bags):
        written["score"] = by_side(sides, score)
        written["bags"] = by_side(sides, bags)
    if any(sets):
        written["sets"] = by_side(sides, sets)
    if played:
        written["played"] = played
    return written


def write_saved(record: Record) -> str:
    """Return the record as the text of a saved-hand file."""
    hands = record.hands().items()
    return file_text(record, (saved_hand_fields(steps, record.known_in(n)) for n, steps in hands))


def file_text(heading: Record, hands: Iterable[dict[str, Any]], **more: object) -> str:
    """Return a saved-hand file with a record's title, score and rules, and then these hands.

    Every rule option is written out, so that the file never changes its meaning.
    """
    title = {"title": heading.title} if heading.title else {}
    lines = [
        *_toml_lines({"format": FORMAT, **title, **more, **_standing_written(heading.standing)}),
        *("", "[rules]"),
        *_toml_lines(heading.rules.options()),
    ]
    for hand in hands:
        lines += ["", "[[hands]]", *_toml_lines(hand)]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """Return the text as a TOML string, escaped so that none of it can control a terminal."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in quoted)


def inline(value: object) -> str:
    """Return the value as TOML on one line."""
    if isinstance(value, str):
        return _quoted(value)
    if not isinstance(value, dict):
        return json.dumps(value)
    return f"{{ {', '.join(f'{key} = {inline(each)}' for key, each in value.items())} }}"


def _toml_lines(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if key == "tricks":
            rows = (f"  {inline(value[n : n + 4])[1:-1]}," for n in range(0, len(value), 4))
            yield from ("tricks = [", *rows, "]")
        else:
            yield f"{key} = {inline(value)}"
