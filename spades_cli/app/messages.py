"""An activity speaks in messages. Each holds data, and a front end decides how that looks."""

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
    """A message's place says where a front end should show it."""

    NOTE = auto()
    """A note is one of the running notes on the play."""
    REPLY = auto()
    """A reply is a sentence or two in answer to what was typed."""
    ASIDE = auto()
    """An aside is read beside the table, which must stay in sight."""
    RESULT = auto()
    """A result is beside the table too, and is read before play goes on."""
    PAGE = auto()
    """A page is read in place of the table, before going on."""


class Listing(NamedTuple):
    """This content is a list of names, each with its description."""

    rows: dict[str, str]


class Help(NamedTuple):
    """This content is the words that can be typed, each with its meaning."""

    rows: dict[str, str]


class SettingsMenu(NamedTuple):
    """This content is the user's settings, which a full screen lets them change."""

    settings: dict[str, str]


class Topics(NamedTuple):
    """This content is the list of topics for `explain`, under these rules."""

    rules: RuleSet


class HouseRules(NamedTuple):
    """This content says how a rule set differs from standard."""

    rules: RuleSet


class HandScore(NamedTuple):
    """This content is the score of the hand that a step finished."""

    last: Commentary


class ScoreSheet(NamedTuple):
    """This content is the score of a match, hand by hand."""

    hands: list[tuple[int, Table, Standing]]
    """Each finished hand has its number, its last position and the standing after it."""


class OwnCards(NamedTuple):
    """This content is the cards that the reader holds."""

    view: View


class Dealt(NamedTuple):
    """This content is the cards that one seat was dealt, in a printed replay."""

    view: View


class CardsOut(NamedTuple):
    """This content is the cards that are still out, and who is out of what."""

    view: View


class TricksSoFar(NamedTuple):
    """This content is every trick of the hand so far."""

    table: Table


class Advice(NamedTuple):
    """This content is a hint for the seat to move."""

    view: View
    hint: Hint


class Judgement(NamedTuple):
    """This content is the coach's verdict on one move."""

    view: View
    verdict: Verdict[Action]
    really: Verdict[Action] | None = None
    """If the move is only being tried, this is the verdict on the one that was made."""


class Report(NamedTuple):
    """This content is the summary of a review."""

    review: Review
    every_move: bool = False


class Invitation(NamedTuple):
    """This content is a seat's link, with its QR code."""

    link: str


Content = (
    (str | Refusal | Listing | Help | SettingsMenu | Setup | Invitation)
    | (Page | Topics | HouseRules)
    | (Commentary | HandScore | ScoreSheet | OwnCards | Dealt | CardsOut | TricksSoFar)
    | (Advice | Judgement | Decision | Report)
)


class Message(NamedTuple):
    """A message is some content, and the place where it is to be shown."""

    place: Place
    content: Content
    title: str = ""
    seq: int = 0
    """For a note on a step of the match, this is the number of its event."""
    rewound_to: int | None = None
    """For a note on a rewind, this is the last event that still stands."""


class RunningNotes:
    """These are the latest notes on the play, less those on steps that were taken back."""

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
    """A reader is the person whom a message is for, with their seat and their settings."""

    you: Seat | None
    settings: dict[str, str]
    full_screen: bool = False
    """At a full screen the columns are narrow, and the name of a rule can be clicked."""


def reply(content: Content) -> Message:
    return Message(Place.REPLY, content)


def note(content: Content, seq: int = 0, rewound_to: int | None = None) -> Message:
    return Message(Place.NOTE, content, seq=seq, rewound_to=rewound_to)


def hand_score(said: Commentary) -> list[Message]:
    """Return the message with the hand's score, if the step finished a hand."""
    title = f"Score for hand {said.hand}"
    return [Message(Place.RESULT, HandScore(said), title)] if said.scored else []
