"""Attempts at lessons and drills. They are events too, in a table of their own."""

import json
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.store.codec import MALFORMED, VERSION
from spades_cli.store.database import explained, writing
from spades_cli.store.log import Log, now

LESSON, DRILL = "lesson_attempted", "drill_attempted"


class Attempt(NamedTuple):
    type: str
    at: str
    name: str
    """Of the lesson or puzzle."""
    answer: str
    right: bool


def record_attempt(log: Log, kind: str, name: str, answer: str, right: bool) -> None:
    data = json.dumps({"name": name, "answer": answer, "right": right})
    with explained(log.path), writing(log.db):
        ((seq,),) = log.query("SELECT coalesce(max(seq), 0) + 1 FROM practice")
        log.db.table("practice").insert(
            {"seq": seq, "type": kind, "version": VERSION, "at": now(), "data": data}
        )


def attempts(log: Log, kind: str | None = None) -> list[Attempt]:
    """Oldest first."""
    found = []
    for seq, name, version, at, data in log.query("SELECT * FROM practice ORDER BY seq"):
        try:
            if name not in (LESSON, DRILL) or version != VERSION:
                raise ValueError(name)
            found.append(Attempt(name, at, **json.loads(data)))
        except MALFORMED as error:
            raise SpadesError(
                f"Practice event {seq} is damaged, or from a newer release."
            ) from error
    return [attempt for attempt in found if kind in (None, attempt.type)]
