"""A match's raw events, less whatever is still hidden."""

import json

from spades_cli.game import events as ev
from spades_cli.game.seats import USER
from spades_cli.store.codec import Json
from spades_cli.store.log import Row
from spades_cli.store.timeline import Timeline


def redacted(timeline: Timeline, rows: list[Row]) -> list[Row]:
    """A hidden value becomes null."""
    if timeline.match.over:
        return rows
    hidden, played = timeline.hidden, timeline.open_cards()

    def masks(row: Row, data: Json) -> Json:
        hand = timeline.hand_of.get(row.seq)
        if row.type == ev.MatchStarted.name:
            return {"seed": None}
        if hand in hidden and row.type == ev.HandDealt.name:
            visible = [USER.name] if hand in timeline.shown else []
            return {
                "hands": {
                    seat: cards if seat in visible else None
                    for seat, cards in data["hands"].items()
                }
            }
        if hand in hidden and row.type == ev.CardPlayed.name and data["seat"] != USER.name:
            return {} if (hand, data["card"]) in played else {"card": None}
        return {}

    def masked(row: Row) -> Row:
        data = json.loads(row.data)
        return row._replace(data=json.dumps(data | masks(row, data), separators=(",", ":")))

    # Any later rows were written by another terminal just now, and are not in the timeline.
    return [masked(row) for row in rows[: timeline.seq]]
