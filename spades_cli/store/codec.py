"""This module converts a match's events to the JSON that is saved in the database, and back."""

import json
from typing import Any, assert_never

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.pad import Pad, PadHand
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, ScoreLine, Standing
from spades_cli.game.seating import Seating
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.records.notation import by_side
from spades_cli.records.rule_options import rule_set
from spades_cli.store import stored_events as stored

_NAMES = {saved: name_and_version for name_and_version, saved in stored.VERSIONS.items()}


def encode(event: ev.Event) -> tuple[str, int, str]:
    """Return what the database stores for an event: its type name, format version and JSON."""
    saved = _stored(event)
    return *_NAMES[type(saved)], json.dumps(msgspec.to_builtins(saved), separators=(",", ":"))


def _named(seat_or_side: Seat | Side) -> Any:
    return seat_or_side.name


def _standing(standing: Standing) -> dict[str, Any]:
    score, bags, sets = (
        stored.BySide(**by_side(standing.sides, figures))
        for figures in (standing.score, standing.bags, standing.sets)
    )
    running = sets if any(standing.sets) else None
    return {"score": score, "bags": bags, "sets": running, "played": standing.played}


def stored_line(line: ScoreLine) -> stored.ScoreLine:
    seat = None if line.seat is None else _named(line.seat)
    bags = line.bags if line.bags not in (0, line.points) else None
    return stored.ScoreLine(_named(line.side), line.rule, line.points, seat, bags)


def _stored(event: ev.Event) -> stored.StoredEvent:
    match event:
        case ev.CardPlayed(seat, card):
            return stored.CardPlayed(_named(seat), card)
        case ev.TrickWon(seat):
            return stored.TrickWon(_named(seat))
        case ev.BidMade(seat, bid, blind):
            return stored.BidMade(_named(seat), bid, blind)
        case ev.BlindNilDeclined(seat):
            return stored.BlindNilDeclined(_named(seat))
        case ev.BlindBidDeclined(seat):
            return stored.BlindBidDeclined(_named(seat))
        case ev.CardsPassed(seat, cards):
            return stored.CardsPassed(_named(seat), " ".join(cards))
        case ev.Claimed(seat):
            return stored.Claimed(_named(seat))
        case ev.Resigned(seat):
            return stored.Resigned(_named(seat))
        case ev.HandDealt(dealer, hands, thrown_in, from_zero):
            held = {_named(seat): " ".join(hands[seat]) for seat in SEATS if hands[seat]}
            return stored.HandDealt(_named(dealer), held, tuple(map(_named, thrown_in)), from_zero)
        case ev.HandScored(bid_results, lines, standing):
            bids, tricks, blinds, _ = zip(*bid_results, strict=True)
            stored_lines = tuple(map(stored_line, lines))
            return stored.HandScored(bids, tricks, blinds, stored_lines, **_standing(standing))
        case ev.MatchEnded(winner, rule):
            return stored.MatchEnded(_named(winner), rule)
        case ev.Rewound(to):
            return stored.Rewound(to)
        case ev.Aided(kind, seat, move):
            return stored.Aided(kind, _named(seat), move)
        case ev.SeatTaken(seat, occupant):
            return stored.SeatTaken(_named(seat), occupant)
        case ev.MatchStarted(seating=seating):
            return stored.MatchStarted(
                event.rules.options(),
                event.seed,
                **_standing(event.standing),
                preset=event.preset,
                level=str(event.opponent),
                partner=str(event.partner or ""),
                title=event.title,
                origin=event.origin,
                known_deals=event.known_deals,
                seats={_named(seat): seating.occupant(seat) for seat in event.rules.form.seats},
                owner=_named(seating.owner),
                hosted=event.hosted,
                day=event.day,
                late=event.late,
            )
        case ev.ParSet(hand, moves, points):
            return stored.ParSet(hand, " ".join(map(str, moves)), stored.BySide(*points))
        case ev.PadStarted(pad, preset, imported):
            return stored.PadStarted(
                pad.rules.options(),
                preset,
                {_named(seat): name for seat, name in pad.names.items()},
                _named(pad.first_dealer),
                **_standing(pad.start),
                title=pad.title,
                imported=imported,
            )
        case ev.PadEntered(entry, number, written):
            return _stored_entry(entry, number, written)
        case _:
            assert_never(event)


def _stored_entry(entry: ev.Entry, number: int, hand: PadHand) -> stored.PadEntered:
    figures: Any = {"bids": hand.bids or None, "took": hand.took or None}
    return stored.PadEntered(
        entry,
        number,
        **figures,
        blind=tuple(map(_named, sorted(hand.blind))),
        reneges=tuple(map(_named, hand.reneges)),
        adjustments={_named(side): points for side, points in hand.adjustments},
    )


def pad_hand_of(saved: stored.PadEntered) -> PadHand:
    return PadHand(
        saved.bids or (),
        frozenset([Seat[seat] for seat in saved.blind]),
        saved.took or (),
        tuple([Seat[seat] for seat in saved.reneges]),
        tuple([(Side[side], points) for side, points in saved.adjustments.items()]),
    )


def blank_pad_of(saved: stored.PadStarted) -> Pad:
    rules = rule_set(saved.rules)
    players = rules.form.by_seat((saved.players[_named(seat)] for seat in rules.form.seats), "")
    return Pad(rules, players, _opening(saved, rules), Seat[saved.dealer], saved.title)


def standing_of(saved: stored.MatchStarted | stored.HandScored | stored.PadStarted) -> Standing:
    score = saved.score.figures
    sets = saved.sets.figures if saved.sets else (0,) * len(score)
    return Standing(score, saved.bags.figures, sets, saved.played, saved.score.sides)


def _opening(saved: stored.MatchStarted | stored.PadStarted, rules: RuleSet) -> Standing:
    if any(
        each.sides != rules.form.sides for each in (saved.score, saved.bags, saved.sets) if each
    ):
        raise SpadesError("Its score is not for the sides that its rules have.")
    return standing_of(saved)


def decode(saved: stored.StoredEvent) -> ev.Event:
    match saved:
        case stored.CardPlayed(seat, card):
            return ev.CardPlayed(Seat[seat], card)
        case stored.TrickWon(seat):
            return ev.TrickWon(Seat[seat])
        case stored.BidMade(seat, bid, blind):
            return ev.BidMade(Seat[seat], bid, blind)
        case stored.BlindNilDeclined(seat):
            return ev.BlindNilDeclined(Seat[seat])
        case stored.BlindBidDeclined(seat):
            return ev.BlindBidDeclined(Seat[seat])
        case stored.CardsPassed(seat, cards):
            return ev.CardsPassed(Seat[seat], tuple(cards.split()))
        case stored.Claimed(seat):
            return ev.Claimed(Seat[seat])
        case stored.Resigned(seat):
            return ev.Resigned(Seat[seat])
        case stored.HandDealt(dealer, hands, thrown_in, from_zero):
            held = tuple(tuple(hands.get(_named(seat), "").split()) for seat in SEATS)
            lacking = tuple(Seat[seat] for seat in thrown_in)
            return ev.HandDealt(Seat[dealer], held, lacking, from_zero)
        case stored.HandScored(bids, tricks, blinds, lines):
            bid_results = tuple(map(BidResult, bids, tricks, blinds))
            return ev.HandScored(bid_results, tuple(map(line_of, lines)), standing_of(saved))
        case stored.MatchEnded(winner, rule):
            return ev.MatchEnded(Side[winner], rule)
        case stored.Rewound(to):
            return ev.Rewound(to)
        case stored.Aided(kind, seat, move):
            return ev.Aided(kind, Seat[seat], move)
        case stored.SeatTaken(seat, occupant):
            return ev.SeatTaken(Seat[seat], occupant)
        case stored.ParSet(hand, moves, points):
            made = tuple(int(move) if move.isdecimal() else move for move in moves.split())
            return ev.ParSet(hand, made, points.figures)
        case stored.PadStarted():
            return ev.PadStarted(blank_pad_of(saved), saved.preset, saved.imported)
        case stored.PadEntered(entry, number):
            return ev.PadEntered(entry, number, pad_hand_of(saved))
    assert isinstance(saved, stored.MatchStarted)
    rules = rule_set(saved.rules)
    occupants = rules.form.by_seat((saved.seats[_named(seat)] for seat in rules.form.seats), None)
    return ev.MatchStarted(
        rules,
        Seating(occupants, Seat[saved.owner]),
        saved.seed,
        _opening(saved, rules),
        saved.preset,
        saved.title,
        saved.origin,
        saved.known_deals,
        saved.hosted,
        saved.day,
        saved.late,
    )


def line_of(saved: stored.ScoreLine) -> ScoreLine:
    seat = None if saved.seat is None else Seat[saved.seat]
    return ScoreLine(Side[saved.team], saved.rule, saved.points, seat, saved.bag_count)
