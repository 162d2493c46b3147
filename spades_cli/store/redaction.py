"""This module blanks out hidden cards and the shuffle's seed, so saved events can be shown."""

import json
from typing import Any

from spades_cli.game import events as ev
from spades_cli.game.actions import Pass, Play
from spades_cli.game.seats import SEATS, Seat
from spades_cli.store.log import Row
from spades_cli.store.timeline import Timeline


def redacted(timeline: Timeline, rows: list[Row], viewer: Seat) -> list[Row]:
    """Return the rows with null in place of each value that the viewer may not see."""
    if timeline.match.over:
        return rows

    def masks(row: Row) -> dict[str, Any]:
        hand = timeline.hand_of.get(row.seq, 0)
        match row.event():
            case ev.MatchStarted():
                return {"seed": None}
            case ev.Aided(kind="warning"):
                return {"move": None}
            case ev.HandDealt(hands=hands) if hand in timeline.hidden:
                own = (
                    {viewer.name: " ".join(hands[viewer])} if hand in timeline.shown[viewer] else {}
                )
                return {"hands": dict.fromkeys(seat.name for seat in SEATS if hands[seat]) | own}
            case ev.CardPlayed(seat, card) if timeline.hides(hand, Play(seat, card), viewer):
                return {"card": None}
            case ev.CardsPassed(seat, cards) if timeline.hides(hand, Pass(seat, cards), viewer):
                return {"cards": None}
        return {}

    def masked(row: Row) -> Row:
        data = json.loads(row.data) | masks(row)
        return row._replace(data=json.dumps(data, separators=(",", ":")))

    # Any later rows were written by another terminal just now, and are not in the timeline.
    return [masked(row) for row in rows[: timeline.seq]]
