"""What an activity has to say. A message holds data, and each front end decides how it looks."""

from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from spades_cli.app.setup import Setup
from spades_cli.coach.findings import Hint, Verdict
from spades_cli.coach.review import Decision, Review
from spades_cli.explain.commentary import Commentary
from spades_cli.explain.rulebook import Page
from spades_cli.game.actions import Action
from spades_cli.game.rule_ids import Refusal
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View


class Place(Enum):
    NOTE = auto()
    """One of the running notes on the play."""
    REPLY = auto()
    """A sentence or two in answer to what was typed."""
    ASIDE = auto()
    """To be read beside the table, which must stay in sight."""
    RESULT = auto()
    """Beside the table too, and to be read before play goes on."""
    PAGE = auto()
    """To be read before going on, in place of the table."""


class Listing(NamedTuple):
    rows: dict[str, str]


class Help(NamedTuple):
    rows: dict[str, str]


class SettingsMenu(NamedTuple):
    settings: dict[str, str]


class Topics(NamedTuple):
    rules: RuleSet


class HouseRules(NamedTuple):
    """How a rule set differs from standard."""

    rules: RuleSet


class HandScore(NamedTuple):
    last: Commentary


class ScoreSheet(NamedTuple):
    hands: list[tuple[int, Table, Standing]]
    """Each finished one, with its number and the standing after it."""


class OwnCards(NamedTuple):
    view: View


class Dealt(NamedTuple):
    view: View


class CardsOut(NamedTuple):
    view: View


class TricksSoFar(NamedTuple):
    table: Table


class Advice(NamedTuple):
    view: View
    hint: Hint


class Judgement(NamedTuple):
    view: View
    verdict: Verdict[Action]
    really: Verdict[Action] | None = None
    """On the move that was really made, if this one is only being tried."""


class Report(NamedTuple):
    review: Review
    every_move: bool = False


class Invitation(NamedTuple):
    link: str


Content = (
    (str | Refusal | Listing | Help | SettingsMenu | Setup | Invitation)
    | (Page | Topics | HouseRules)
    | (Commentary | HandScore | ScoreSheet | OwnCards | Dealt | CardsOut | TricksSoFar)
    | (Advice | Judgement | Decision | Report)
)


class Message(NamedTuple):
    place: Place
    content: Content
    title: str = ""
    seq: int = 0
    """For a note on a step of the match, the number of its event."""
    rewound_to: int | None = None
    """For a note on a rewind, the last event that still stands."""


class RunningNotes:
    """The latest notes on the play, less those on steps that have been taken back."""

    def __init__(self, most: int) -> None:
        self._notes: deque[Message] = deque(maxlen=most)

    def __iter__(self) -> Iterator[Content]:
        return (message.content for message in self._notes)

    def add(self, messages: Iterable[Message]) -> None:
        """Take in those of the messages that are notes."""
        for message in messages:
            if message.rewound_to is not None:
                standing = [each for each in self._notes if each.seq <= message.rewound_to]
                self._notes = deque(standing, self._notes.maxlen)
            if message.place is Place.NOTE:
                self._notes.append(message)

    def clear(self) -> None:
        self._notes.clear()


class Reader(NamedTuple):
    """Whom a message is for."""

    you: Seat | None
    settings: dict[str, str]
    full_screen: bool = False
    """Then columns are narrow, and the name of a rule can be clicked."""


def reply(content: Content) -> Message:
    return Message(Place.REPLY, content)


def note(content: Content, seq: int = 0, rewound_to: int | None = None) -> Message:
    return Message(Place.NOTE, content, seq=seq, rewound_to=rewound_to)


def hand_score(said: Commentary) -> list[Message]:
    """If the step finished a hand."""
    title = f"Score for hand {said.hand}"
    return [Message(Place.RESULT, HandScore(said), title)] if said.scored else []
