"""These functions read and write a score pad as a saved-hand file, which then has no cards."""

from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.english import counted
from spades_cli.game.form import Form
from spades_cli.game.match import IllegalMove
from spades_cli.game.pad import Figures, Pad, PadHand
from spades_cli.game.pad_checks import LABELS, refuse_blind_bids, refuse_hand
from spades_cli.game.scoring import is_nil, zero_standing_with_bids
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table
from spades_cli.records.files import at, plain_key, table_of
from spades_cli.records.formats.saved_hand import by_seat, file_text, read_heading, switch
from spades_cli.records.notation import number_spelled, parse_seat
from spades_cli.records.person_name import checked_players
from spades_cli.records.record import Record
from spades_cli.records.typed_figures import Figure, bids_in, tricks_in, with_bids
from spades_cli.records.typed_figures import by_seat as figures_by_seat

_HAND_KEYS = ("dealer", "blind", "bids", "took", "renege", "adjust", "trusted")


def is_pad(document: dict[str, Any]) -> bool:
    """Return whether a parsed file is a score pad: it names players, or says what they took."""
    parts = {plain_key(key): value for key, value in document.items()}
    hands = parts["hands"] if isinstance(parts.get("hands"), list) else []
    keys = {plain_key(key) for hand in hands if isinstance(hand, dict) for key in hand}
    return "took" in keys or ("players" in parts and not keys & {"deal", "tricks"})


def read_pad(document: dict[str, Any]) -> Pad:
    """Return the score pad in a parsed file, with each hand checked as if it had been typed."""
    document, heading = read_heading(document, ["players"])
    form = heading.rules.form
    named = by_seat(document, "players", form)
    with at("players"):
        names = checked_players([str(named.get(seat, seat.label)) for seat in form.seats], form)
    if not isinstance(hands := document.get("hands", []), list):
        raise SpadesError("Each hand starts with [[hands]].")
    pad, to_check = (
        Pad(heading.rules, form.by_seat(names, ""), heading.standing, title=heading.title),
        [],
    )
    for number, written in enumerate(hands, 1):
        with at(f"hand {number}"):
            written = table_of(written, _HAND_KEYS)
            pad = _with_hand(pad, number, written)
            to_check += [] if switch(written, "trusted") else [number]
    for number in to_check:
        with at(f"hand {number}"):
            if refusal := _refuse_blind(pad, number):
                raise refusal
    return pad


def _refuse_blind(pad: Pad, number: int) -> IllegalMove | None:
    hand = pad.hand(number)
    if not hand.blind or number > pad.number:
        return None
    refusal = refuse_blind_bids(pad.table_before(number), hand, LABELS)
    return IllegalMove(refusal) if refusal else None


def _with_hand(pad: Pad, number: int, written: dict[str, Any]) -> Pad:
    dealer = parse_seat(written["dealer"], pad.form) if "dealer" in written else pad.dealer(number)
    if number == 1:
        pad = Pad(pad.rules, pad.players, pad.start, dealer, pad.title)
    elif dealer != pad.dealer(number):
        raise SpadesError(f"The deal moves clockwise, so {pad.dealer(number).label} deals.")
    table, hand = _any_table(pad, number), PadHand()
    if bids := _bids(table, written):
        hand = with_bids(hand, bids)
    if "took" in written:
        took = {
            s: _one(tricks_in(text)) for s, text in _by_player(written, "took", pad.form).items()
        }
        hand = hand._replace(took=figures_by_seat(took))
    reneges = written.get("renege", [])
    reneges = reneges if isinstance(reneges, list) else [reneges]
    hand = hand._replace(reneges=tuple(parse_seat(each, pad.form) for each in reneges))
    for seat, text in _by_player(written, "adjust", pad.form).items():
        if (points := number_spelled(text)) is None:
            raise SpadesError(f"An adjustment is a whole number, not {text[:40]!r}.")
        hand = hand.adjusted(pad.form.side_of(seat), points)
    if refusal := refuse_hand(pad, number, hand):
        raise IllegalMove(refusal)
    return pad.with_hand(number, hand)


def _any_table(pad: Pad, number: int) -> Table:
    """Return a table with this hand's rules and order of bidding, without working out the score."""
    return Table.dealt(pad.rules, zero_standing_with_bids(pad.rules), pad.dealer(number))


def _bids(table: Table, written: dict[str, Any]) -> dict[Seat, Figure]:
    """Return a hand's bids, which are listed in the order of bidding or else given by seat."""
    texts = {
        seat: f"blind {text}" for seat, text in _by_player(written, "blind", table.form).items()
    }
    if not isinstance(listed := written.get("bids", []), list):
        texts |= _by_player(written, "bids", table.form)
    elif listed:
        bidders = [s for s in table.bid_order if not {*table.side_of(s).seats} & texts.keys()]
        if len(listed) != len(bidders):
            raise SpadesError(f"It has {counted(len(listed), 'bid')}, not {len(bidders)}.")
        texts |= dict(zip(bidders, map(str, listed), strict=True))
    return {seat: _one(bids_in(table, text)) for seat, text in texts.items()}


def _one(figures: list[Figure]) -> Figure:
    if len(figures) != 1:
        raise SpadesError("Each bid, and each count of tricks, is one figure.")
    return figures[0]


def _by_player(written: dict[str, Any], key: str, form: Form) -> dict[Seat, str]:
    """Return the values that a hand gives by seat. A side's, such as NS, goes to its first seat."""
    sides = {side.name.lower(): side for side in form.sides if side.is_team}
    seats = [name.lower() for seat in form.seats for name in (seat.name, seat.label)]
    with at(key):
        if isinstance(written.get(key), list):
            raise SpadesError("Say whose each figure is, like { N = 4, E = 5, S = 3, W = 1 }.")
        given = table_of(written.get(key, {}), [*sides, *seats])
    values = by_seat({key: {name: given[name] for name in given.keys() - sides.keys()}}, key, form)
    for name in given.keys() & sides.keys():
        if values.keys() & {*sides[name].seats}:
            raise SpadesError(f"{key} has {name.upper()}, and one of its players too.")
        values[sides[name].seats[0]] = given[name]
    return {seat: str(value) for seat, value in values.items()}


def write_pad(pad: Pad) -> str:
    """Return the pad as the text of a saved-hand file."""
    players = {seat.name: name for seat, name in pad.names.items()}
    hands = (_hand_fields(pad, number) for number in range(1, len(pad.hands) + 1))
    return file_text(Record(pad.rules, pad.start, pad.title), hands, players=players)


def _hand_fields(pad: Pad, number: int) -> dict[str, Any]:
    hand = pad.hand(number)
    bids = {
        seat: bid_written(pad, hand, seat)
        for seat in _any_table(pad, number).bid_order
        if hand.bids and hand.bids[seat] is not None
    }
    by_name = {_name(pad.form, hand.bids, seat): bids[seat] for seat in sorted(bids)}
    written = {
        "dealer": pad.dealer(number).name,
        "bids": by_name if len(bids) < len(pad.names) else list(bids.values()),
        "took": tricks_written(pad, hand),
        "renege": [seat.name for seat in hand.reneges],
        "adjust": {side.name: points for side, points in hand.adjustments},
        "trusted": bool(_refuse_blind(pad, number)),
    }
    return {key: value for key, value in written.items() if value}


def bid_written(pad: Pad, hand: PadHand, seat: Seat) -> int | str:
    """Return a bid as a file has it: a number, "nil", "blind nil", or one like "blind 7"."""
    bid = hand.bids[seat] or 0
    said: int | str = "nil" if is_nil(pad.rules, bid) else bid
    return f"blind {said}" if seat in hand.blind else said


def tricks_written(pad: Pad, hand: PadHand) -> dict[str, int]:
    """Return the tricks taken by each seat, or by a side that was given one figure."""
    took = zip(SEATS, hand.took, strict=False)
    return {_name(pad.form, hand.took, s): tricks for s, tricks in took if tricks is not None}


def _name(form: Form, figures: Figures, seat: Seat) -> str:
    side = form.side_of(seat)
    is_for_both = any(figures[each] is None for each in side.seats)
    return side.name if is_for_both and seat == side.seats[0] else seat.name  # as it is read
