"""This module saves the user's answers to lessons and drills, and reads them back."""

import json
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import msgspec

from spades_cli.store.log import Log
from spades_cli.store.stored_events import MALFORMED, StoredEvent

LESSON, DRILL = "lesson_attempted", "drill_attempted"
VERSION = 1


class _Attempted(StoredEvent, frozen=True):
    """This is the JSON that is saved for one answer to a lesson or a drill."""

    name: str
    answer: str
    right: bool


class Attempt(NamedTuple):
    """An attempt is one answer that the user gave in a lesson or a drill."""

    type: str
    at: datetime
    name: str
    """This names the lesson or the puzzle."""
    answer: str
    right: bool


def record_attempt(log: Log, kind: str, name: str, answer: str, right: bool) -> None:
    data = json.dumps(msgspec.to_builtins(_Attempted(name, answer, right)))
    with log.transaction():
        log.add_row("practice", type=kind, version=VERSION, data=data)


def attempts(log: Log, kind: str) -> list[Attempt]:
    """Return the user's saved answers to either lessons or drills, oldest first.

    An answer whose row in the database is damaged is left out.
    """
    return [attempt for attempt in _attempts(log).values() if attempt and attempt.type == kind]


def damaged_attempts(log: Log) -> list[int]:
    return [seq for seq, attempt in _attempts(log).items() if attempt is None]


def _attempts(log: Log) -> dict[int, Attempt | None]:
    found: dict[int, Attempt | None] = {}
    for seq, kind, version, at, data in log.query("SELECT * FROM practice ORDER BY seq"):
        found[seq] = None
        with suppress(*MALFORMED):
            if kind in (LESSON, DRILL) and version == VERSION and data.isascii():
                form = msgspec.json.decode(data, type=_Attempted)
                found[seq] = Attempt(
                    kind, datetime.fromisoformat(at), form.name, form.answer, form.right
                )
    return found
