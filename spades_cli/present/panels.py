"""This module defines the content that the program displays: text, tables, charts and forms.

A `Panel` is a group of such items that are read together. Text is tagged with what it is, such as a
card or the name of a rule, and the terminal or browser decides how each tag looks.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from spades_cli.button import Button
from spades_cli.game.seats import Seat
from spades_cli.present.scene import CardFace

Role = Literal[
    "title", "strong", "quiet", "announced", "coaching", "card", "red", "typed", "topic",
    "good", "inaccuracy", "mistake", "blunder",
]  # fmt: skip
"""A role is a tag that says what a piece of text is, so that it can be styled to suit.

`red` is a heart or a diamond, `typed` is something that the user can type, and `topic` is the title
of a rule or a technique. The last four are the grades that the coach gives to moves.
"""
_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_MARKED = re.compile(
    rf"({_OPEN}[^{_CLOSE}]*{_CLOSE}|(?:10|[2-9AKQJ])?[♥♦]|(?:10|[2-9AKQJ])[♠♣]|\b[BL]J\b|`[^`]+`)"
)


class Span(Struct, omit_defaults=True):
    """A span is a piece of text in a single style, which its tags in `roles` decide."""

    text: str
    roles: tuple[Role, ...] = ()
    words: str = ""
    """This is the command to run when the text is clicked, or is empty if it is not a link."""


Prose = list[Span]


class Paragraph(Struct, tag=True):
    """A paragraph is styled text that starts on a new line. An empty one is a blank line."""

    prose: Prose
    indented: bool = False


class Row(Struct):
    """A row is one line of a `Grid`, which is a table of text."""

    cells: list[Prose]
    words: str = ""
    """This is the command to run when the row is chosen, or is empty if it cannot be chosen."""
    current: bool = False
    detail: str = ""
    """This is extra text, such as a match's title, shown on its own line under the row's cells."""


class Grid(Struct, tag=True):
    """A grid is a table of text, in rows and columns."""

    rows: list[Row]
    headers: list[str] = []
    figures: tuple[int, ...] = ()
    """These are the indexes, from 0, of the columns that hold numbers and so are right-aligned."""


class Series(Struct):
    """A series is the data for one line on a chart."""

    points: list[tuple[int, float]]
    name: str = ""
    """This tells the line from the others on its chart. A terminal plots with its first letter."""


class Chart(Struct, tag=True):
    """A chart is a line graph of how one or more numbers change from hand to hand."""

    title: str
    series: list[Series]
    marks: list[tuple[int, str]]
    """These are the ticks on the vertical axis, as (value, label) pairs from lowest to highest.

    The first and the last set the range of the axis.
    """


class Field(Struct):
    """A field is one value on a form that the user can change, such as a setting.

    Its `words` attribute is the start of the command that changes it, like "settings felt". The
    terminal or browser adds the new value, and sends "settings felt blue". In place of a value, `>`
    means the next of the choices, and `<` the one before.
    """

    label: str
    words: str
    value: str = ""
    meaning: str = ""
    choices: Sequence[str] = ()
    takes_text: bool = False
    """This is true if the user may type a value of their own, besides the listed choices."""
    remark: str = ""
    title: str = ""
    """A page shows this in place of `label`, which is the name that is typed in a terminal."""
    names: Mapping[str, str] = {}
    """This gives the words in which a page offers each choice that would not be plain as typed."""


class Form(Struct, tag=True):
    """A form is a list of values that the user can change, such as the settings."""

    fields: list[Field]


class QrCode(Struct, tag=True):
    """This is a web link to display, together with a QR code of it for a phone to scan."""

    link: str
    image: str
    """This is the QR code as an SVG image, in a `data:` URL."""


class Download(Struct, tag=True):
    """This is a text file that a browser offers the user to save."""

    name: str
    text: str


class Copyable(Struct, tag=True):
    """This is text to be pasted elsewhere, such as a hand's code."""

    text: str


class Upload(Struct, tag=True):
    """This lets the user of a page choose a file, whose contents are sent to the open screen."""

    label: str


class PickerCard(Struct):
    """This is one card of a `Picker`."""

    card: CardFace
    words: str
    """This is the command to run when the card is tapped, or is empty if it cannot be."""
    mark: str = ""
    """This says in a word what the card has been picked as, or is empty if it has not been."""


class Picker(Struct, tag=True):
    """A picker lays out the whole deck on a page, a suit to a row, so that cards need no typing."""

    suits: list[list[PickerCard]]


Block = Paragraph | Grid | Chart | Form | QrCode | Download | Copyable | Upload | Picker | Button


class Place(StrEnum):
    """This is the kind of a message, which decides where on the screen the message is shown."""

    NOTE = "note"
    """This kind of message describes the latest moves in full.

    It is for screen readers, and for the plain terminal mode that prints line by line.
    """
    REPLY = "reply"
    """This kind of message is a sentence or two in answer to what the user typed."""
    ASIDE = "aside"
    """This kind of message, such as a hint, is shown beside the card table without hiding it."""
    RESULT = "result"
    """This kind of message, such as a hand's score, is shown beside the table and pauses play."""
    PAGE = "page"
    """This kind of message, such as a help page, covers the card table until it is dismissed."""


class Panel(Struct):
    """A panel is a group of paragraphs, tables, buttons and so on, with an optional title."""

    blocks: list[Block]
    title: str = ""
    place: Place = Place.ASIDE
    folded: bool = False
    """This is true if a page shows only the title, until the user asks for the rest."""


GAP = Paragraph([])


def prose(*parts: str | Prose, role: Role | None = None, words: str = "") -> Prose:
    """Join strings and already styled text into one piece of styled text.

    `role` is a style tag, such as "strong", to add to all of the text. `words` is a command to run
    when the text is clicked. Within a string, each card is tagged as a card, and anything between
    backticks is tagged as something to type.

    >>> [(span.text, span.roles) for span in prose("Play Q♥, or type `hint`") if span.roles]
    [('Q♥', ('card', 'red')), ('hint', ('typed',))]
    """
    spans = [span for part in parts for span in (_marked(part) if isinstance(part, str) else part)]
    if not (role or words):
        return spans
    added = (role,) if role else ()
    return [Span(span.text, added + span.roles, span.words or words) for span in spans]


def _marked(text: str) -> Iterable[Span]:
    for number, piece in enumerate(_MARKED.split(text)):
        if number % 2 == 0:  # `split` puts what it found at the odd places.
            yield from [Span(piece)] if piece else []
        elif piece.startswith(_OPEN):
            yield Span(piece[1:-1])
        elif piece.startswith("`"):
            yield Span(piece.strip("`"), ("typed",))
        else:
            yield Span(piece, ("card", "red") if piece[-1] in "♥♦" else ("card",))


def verbatim(text: str) -> Prose:
    """Return text that a user wrote, such as a title, on one line and with no styling applied."""
    return [Span(text.replace("\n", "\\n"))]


def literal(text: str) -> str:
    """Wrap text that a user wrote, such as a name, so that it is not styled in a longer string.

    Without this, `prose` would style any card or backticks that the text happened to contain.

    >>> prose(f"Waiting for {literal('`Al` K♥')}")[-1]
    Span(text='`Al` K♥', roles=(), words='')
    """
    return f"{_OPEN}{text}{_CLOSE}"


def literal_names(people: Mapping[Seat, str]) -> dict[Seat, str]:
    """Return the names that people have given, each wrapped by `literal`."""
    return {seat: literal(name) for seat, name in people.items() if name}


def plain(spans: Prose) -> str:
    return "".join(span.text for span in spans)


def paragraph(*parts: str | Prose, role: Role | None = None) -> Paragraph:
    return Paragraph(prose(*parts, role=role))


def row(*cells: str | Prose, role: Role | None = None, words: str = "") -> Row:
    return Row([prose(cell, role=role) for cell in cells], words)


def panel(*blocks: str | Block, title: str = "", place: Place = Place.ASIDE) -> Panel:
    """Return the items grouped as a `Panel` for display, with each string made a paragraph."""
    return Panel([paragraph(b) if isinstance(b, str) else b for b in blocks], title, place)
