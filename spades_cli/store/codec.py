"""Events to and from the JSON in the log. These names and fields are a stored format."""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, assert_never

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import rule_set
from spades_cli.game.scoring import Promise, ScoreLine, Standing
from spades_cli.game.seats import SEATS, TEAMS, Seat, Team

VERSION = 1
Json = dict[str, Any]
T = TypeVar("T")


def by_seat(values: Sequence[T]) -> dict[str, T]:
    return {seat.name: values[seat] for seat in SEATS}


def standing_json(standing: Standing) -> Json:
    return {
        key: {team.name: pair[team] for team in TEAMS} for key, pair in standing._asdict().items()
    }


def line_json(line: ScoreLine) -> Json:
    seat = {} if line.seat is None else {"seat": line.seat.name}
    return {"team": line.team.name, "rule": line.rule.value, "points": line.points, **seat}


def encode(event: ev.Event) -> Json:
    match event:
        case ev.MatchStarted():
            plain = {k: v for k, v in vars(event).items() if k not in ("rules", "standing")}
            return {**plain, **standing_json(event.standing), "rules": event.rules.options()}
        case ev.HandDealt():
            return {
                "dealer": event.dealer.name,
                "hands": by_seat([" ".join(h) for h in event.hands]),
            }
        case ev.BlindNilDeclined() | ev.BidMade() | ev.CardPlayed() | ev.TrickWon():
            return {**vars(event), "seat": event.seat.name}
        case ev.HandScored():
            bids, tricks, blind = zip(*event.promises, strict=True)
            lines = [line_json(line) for line in event.lines]
            return {"bids": bids, "tricks": tricks, "blind": blind, "lines": lines} | standing_json(
                event.standing
            )
        case ev.MatchEnded():
            return {"winner": event.winner.name, "rule": event.rule.value}
        case ev.Rewound() | ev.Aided():
            return dict(vars(event))
        case _:
            assert_never(event)


def standing_from(data: Json) -> Standing:
    score, bags = data["score"], data["bags"]
    return Standing((score["NS"], score["EW"]), (bags["NS"], bags["EW"]))


def _started(data: Json) -> ev.MatchStarted:
    plain = {k: v for k, v in data.items() if k not in ("rules", "score", "bags")}
    return ev.MatchStarted(rule_set(data["rules"]), standing=standing_from(data), **plain)


def _scored(data: Json) -> ev.HandScored:
    lines = (
        ScoreLine(
            Team[x["team"]], Rule(x["rule"]), x["points"], Seat[x["seat"]] if "seat" in x else None
        )
        for x in data["lines"]
    )
    promises = map(Promise, data["bids"], data["tricks"], data["blind"])
    return ev.HandScored(tuple(promises), tuple(lines), standing_from(data))


_DECODERS: dict[str, Callable[[Json], ev.Event]] = {
    ev.MatchStarted.name: _started,
    ev.HandDealt.name: lambda d: ev.HandDealt(
        Seat[d["dealer"]], tuple(tuple(d["hands"][seat.name].split()) for seat in SEATS)
    ),
    ev.BlindNilDeclined.name: lambda d: ev.BlindNilDeclined(Seat[d["seat"]]),
    ev.BidMade.name: lambda d: ev.BidMade(Seat[d["seat"]], d["bid"], d["blind"]),
    ev.CardPlayed.name: lambda d: ev.CardPlayed(Seat[d["seat"]], d["card"]),
    ev.TrickWon.name: lambda d: ev.TrickWon(Seat[d["seat"]]),
    ev.HandScored.name: _scored,
    ev.MatchEnded.name: lambda d: ev.MatchEnded(Team[d["winner"]], Rule(d["rule"])),
    ev.Rewound.name: lambda d: ev.Rewound(d["to"]),
    ev.Aided.name: lambda d: ev.Aided(d["kind"]),
}

MALFORMED = (LookupError, TypeError, ValueError, AttributeError)
"""What reading an event raises when its data has the wrong shape."""


def parsed(name: str, version: int, text: str) -> Json:
    if not f"{name}{text}".isascii():  # as all that we write is
        raise SpadesError("Its text is garbled.")
    if name not in _DECODERS or version != VERSION:
        raise SpadesError(f"{name[:30]!r}, version {version}, is unknown to this release.")
    data: Json = json.loads(text)
    return data


def decode(name: str, version: int, text: str) -> ev.Event:
    data = parsed(name, version, text)
    return _DECODERS[name](data)
