"""This module converts a match's events to the JSON that is saved in the database, and back."""

import json
from typing import Any, assert_never

import msgspec

from spades_cli.game import events as ev
from spades_cli.game.pad import Pad, PadHand
from spades_cli.game.scoring import BidResult, ScoreLine, Standing
from spades_cli.game.seating import Seating
from spades_cli.game.seats import SEATS, Seat, Team
from spades_cli.records.rule_options import rule_set
from spades_cli.store import stored_events as stored

_NAMES = {form: name_and_version for name_and_version, form in stored.FORMS.items()}


def encode(event: ev.Event) -> tuple[str, int, str]:
    """Return what the database stores for an event: its type name, format version and JSON."""
    form = _form(event)
    return *_NAMES[type(form)], json.dumps(msgspec.to_builtins(form), separators=(",", ":"))


def _named(seat_or_team: Seat | Team) -> Any:
    return seat_or_team.name


def _standing(standing: Standing) -> dict[str, Any]:
    score, bags, sets = (stored.ByTeam(*pair) for pair in standing[:3])
    running = sets if any(standing.sets) else None
    return {"score": score, "bags": bags, "sets": running, "played": standing.played}


def line_form(line: ScoreLine) -> stored.ScoreLine:
    seat = None if line.seat is None else _named(line.seat)
    return stored.ScoreLine(_named(line.team), line.rule, line.points, seat)


def _form(event: ev.Event) -> stored.StoredEvent:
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
            held = {_named(seat): " ".join(hands[seat]) for seat in SEATS}
            return stored.HandDealt(_named(dealer), held, tuple(map(_named, thrown_in)), from_zero)
        case ev.HandScored(bid_results, lines, standing):
            bids, tricks, blinds, _ = zip(*bid_results, strict=True)
            line_forms = tuple(map(line_form, lines))
            return stored.HandScored(bids, tricks, blinds, line_forms, **_standing(standing))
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
                level=str(seating.opponent),
                partner=str(seating.partner),
                title=event.title,
                origin=event.origin,
                known_deals=event.known_deals,
                seats={_named(seat): seating.occupants[seat] for seat in SEATS},
                owner=_named(seating.owner),
                hosted=event.hosted,
                day=event.day,
                late=event.late,
            )
        case ev.ParSet(hand, moves, points):
            return stored.ParSet(hand, " ".join(map(str, moves)), stored.ByTeam(*points))
        case ev.PadStarted(pad, preset, imported):
            return stored.PadStarted(
                pad.rules.options(),
                preset,
                {_named(seat): pad.players[seat] for seat in SEATS},
                _named(pad.first_dealer),
                **_standing(pad.start),
                title=pad.title,
                imported=imported,
            )
        case ev.PadEntered(entry, number, written):
            return _entry_form(entry, number, written)
        case _:
            assert_never(event)


def _entry_form(entry: ev.Entry, number: int, hand: PadHand) -> stored.PadEntered:
    figures: Any = {"bids": hand.bids or None, "took": hand.took or None}
    return stored.PadEntered(
        entry,
        number,
        **figures,
        blind=tuple(map(_named, sorted(hand.blind))),
        reneges=tuple(map(_named, hand.reneges)),
        adjustments={_named(team): points for team, points in hand.adjustments},
    )


def pad_hand_of(form: stored.PadEntered) -> PadHand:
    return PadHand(
        form.bids or (),
        frozenset([Seat[seat] for seat in form.blind]),
        form.took or (),
        tuple([Seat[seat] for seat in form.reneges]),
        tuple([(Team[team], points) for team, points in form.adjustments.items()]),
    )


def blank_pad_of(form: stored.PadStarted) -> Pad:
    players = tuple(form.players[_named(seat)] for seat in SEATS)
    return Pad(rule_set(form.rules), players, standing_of(form), Seat[form.dealer], form.title)


def standing_of(form: stored.MatchStarted | stored.HandScored | stored.PadStarted) -> Standing:
    sets = (form.sets.NS, form.sets.EW) if form.sets else (0, 0)
    return Standing((form.score.NS, form.score.EW), (form.bags.NS, form.bags.EW), sets, form.played)


def decode(form: stored.StoredEvent) -> ev.Event:
    match form:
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
            held = tuple(tuple(hands[_named(seat)].split()) for seat in SEATS)
            lacking = tuple(Seat[seat] for seat in thrown_in)
            return ev.HandDealt(Seat[dealer], held, lacking, from_zero)
        case stored.HandScored(bids, tricks, blinds, lines):
            bid_results = tuple(map(BidResult, bids, tricks, blinds))
            return ev.HandScored(bid_results, tuple(map(line_of, lines)), standing_of(form))
        case stored.MatchEnded(winner, rule):
            return ev.MatchEnded(Team[winner], rule)
        case stored.Rewound(to):
            return ev.Rewound(to)
        case stored.Aided(kind, seat, move):
            return ev.Aided(kind, Seat[seat], move)
        case stored.SeatTaken(seat, occupant):
            return ev.SeatTaken(Seat[seat], occupant)
        case stored.ParSet(hand, moves, points):
            made = tuple(int(move) if move.isdecimal() else move for move in moves.split())
            return ev.ParSet(hand, made, (points.NS, points.EW))
        case stored.PadStarted():
            return ev.PadStarted(blank_pad_of(form), form.preset, form.imported)
        case stored.PadEntered(entry, number):
            return ev.PadEntered(entry, number, pad_hand_of(form))
    assert isinstance(form, stored.MatchStarted)
    return ev.MatchStarted(
        rule_set(form.rules),
        Seating(tuple(form.seats[_named(seat)] for seat in SEATS), Seat[form.owner]),
        form.seed,
        standing_of(form),
        form.preset,
        form.title,
        form.origin,
        form.known_deals,
        form.hosted,
        form.day,
        form.late,
    )


def line_of(form: stored.ScoreLine) -> ScoreLine:
    seat = None if form.seat is None else Seat[form.seat]
    return ScoreLine(Team[form.team], form.rule, form.points, seat)
