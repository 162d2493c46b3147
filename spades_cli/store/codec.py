"""Events to and from their present stored forms."""

import json
from typing import Any, assert_never

import msgspec

from spades_cli.game import events as ev
from spades_cli.game.scoring import Promise, ScoreLine, Standing
from spades_cli.game.seating import Seating
from spades_cli.game.seats import SEATS, Seat, Team
from spades_cli.records.options import rule_set
from spades_cli.store import forms

_NAMES = {form: name_and_version for name_and_version, form in forms.FORMS.items()}


def encode(event: ev.Event) -> tuple[str, int, str]:
    """The type, version and data of its row."""
    form = _form(event)
    return *_NAMES[type(form)], json.dumps(msgspec.to_builtins(form), separators=(",", ":"))


def _named(seat_or_team: Seat | Team) -> Any:
    return seat_or_team.name


def _standing(standing: Standing) -> dict[str, Any]:
    score, bags, sets = (forms.ByTeam(*pair) for pair in standing[:3])
    running = sets if any(standing.sets) else None
    return {"score": score, "bags": bags, "sets": running, "played": standing.played}


def line_form(line: ScoreLine) -> forms.ScoreLine:
    seat = None if line.seat is None else _named(line.seat)
    return forms.ScoreLine(_named(line.team), line.rule, line.points, seat)


def _form(event: ev.Event) -> forms.Form:
    match event:
        case ev.CardPlayed(seat, card):
            return forms.CardPlayed(_named(seat), card)
        case ev.TrickWon(seat):
            return forms.TrickWon(_named(seat))
        case ev.BidMade(seat, bid, blind):
            return forms.BidMade(_named(seat), bid, blind)
        case ev.BlindNilDeclined(seat):
            return forms.BlindNilDeclined(_named(seat))
        case ev.BlindBidDeclined(seat):
            return forms.BlindBidDeclined(_named(seat))
        case ev.CardsPassed(seat, cards):
            return forms.CardsPassed(_named(seat), " ".join(cards))
        case ev.Claimed(seat):
            return forms.Claimed(_named(seat))
        case ev.Resigned(seat):
            return forms.Resigned(_named(seat))
        case ev.HandDealt(dealer, hands, thrown_in):
            held = {_named(seat): " ".join(hands[seat]) for seat in SEATS}
            return forms.HandDealt(_named(dealer), held, tuple(map(_named, thrown_in)))
        case ev.HandScored(promises, lines, standing):
            bids, tricks, blinds = zip(*promises, strict=True)
            stored = tuple(map(line_form, lines))
            return forms.HandScored(bids, tricks, blinds, stored, **_standing(standing))
        case ev.MatchEnded(winner, rule):
            return forms.MatchEnded(_named(winner), rule)
        case ev.Rewound(to):
            return forms.Rewound(to)
        case ev.Aided(kind, seat, move):
            return forms.Aided(kind, _named(seat), move)
        case ev.SeatTaken(seat, occupant):
            return forms.SeatTaken(_named(seat), occupant)
        case ev.MatchStarted(seating=seating):
            return forms.MatchStarted(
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
            )
        case _:
            assert_never(event)


def standing_of(form: forms.MatchStarted | forms.HandScored) -> Standing:
    sets = (form.sets.NS, form.sets.EW) if form.sets else (0, 0)
    return Standing((form.score.NS, form.score.EW), (form.bags.NS, form.bags.EW), sets, form.played)


def decode(form: forms.Form) -> ev.Event:
    match form:
        case forms.CardPlayed(seat, card):
            return ev.CardPlayed(Seat[seat], card)
        case forms.TrickWon(seat):
            return ev.TrickWon(Seat[seat])
        case forms.BidMade(seat, bid, blind):
            return ev.BidMade(Seat[seat], bid, blind)
        case forms.BlindNilDeclined(seat):
            return ev.BlindNilDeclined(Seat[seat])
        case forms.BlindBidDeclined(seat):
            return ev.BlindBidDeclined(Seat[seat])
        case forms.CardsPassed(seat, cards):
            return ev.CardsPassed(Seat[seat], tuple(cards.split()))
        case forms.Claimed(seat):
            return ev.Claimed(Seat[seat])
        case forms.Resigned(seat):
            return ev.Resigned(Seat[seat])
        case forms.HandDealt(dealer, hands, thrown_in):
            held = tuple(tuple(hands[_named(seat)].split()) for seat in SEATS)
            return ev.HandDealt(Seat[dealer], held, tuple(Seat[seat] for seat in thrown_in))
        case forms.HandScored(bids, tricks, blinds, lines):
            promises = tuple(map(Promise, bids, tricks, blinds))
            return ev.HandScored(promises, tuple(map(_line, lines)), standing_of(form))
        case forms.MatchEnded(winner, rule):
            return ev.MatchEnded(Team[winner], rule)
        case forms.Rewound(to):
            return ev.Rewound(to)
        case forms.Aided(kind, seat, move):
            return ev.Aided(kind, Seat[seat], move)
        case forms.SeatTaken(seat, occupant):
            return ev.SeatTaken(Seat[seat], occupant)
    assert isinstance(form, forms.MatchStarted)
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
    )


def _line(form: forms.ScoreLine) -> ScoreLine:
    seat = None if form.seat is None else Seat[form.seat]
    return ScoreLine(Team[form.team], form.rule, form.points, seat)
