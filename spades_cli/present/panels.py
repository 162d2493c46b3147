"""A panel is something to read. It is made of blocks: paragraphs, grids, charts, forms and buttons.

Text says what each piece of it is, such as a card or the name of a rule, and never how it looks.
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from spades_cli.button import Button

Role = Literal[
    "title", "strong", "quiet", "announced", "coaching", "card", "red", "typed", "topic",
    "good", "inaccuracy", "mistake", "blunder",
]  # fmt: skip
"""A role says what a piece of text is.

`red` is a heart or a diamond, `typed` is something that the user can type, and `topic` is the
title of a rule or a technique. The last four are the coach's grades.
"""
_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_MARKED = re.compile(
    rf"({_OPEN}[^{_CLOSE}]*{_CLOSE}|(?:10|[2-9AKQJ])?[♥♦]|(?:10|[2-9AKQJ])[♠♣]|\b[BL]J\b|`[^`]+`)"
)


class Span(Struct, omit_defaults=True):
    """A span is a stretch of text that has the same roles throughout."""

    text: str
    roles: tuple[Role, ...] = ()
    words: str = ""
    """Clicking the span has the effect of typing this."""


Prose = list[Span]


class Paragraph(Struct, tag=True):
    """A paragraph is prose that starts on a new line. An empty one is a gap."""

    prose: Prose
    indented: bool = False


class Row(Struct):
    """A row is one line of a grid."""

    cells: list[Prose]
    words: str = ""
    """If the row can be chosen, choosing it has the effect of typing this."""
    current: bool = False
    detail: str = ""
    """This goes on a line of its own, under the cells."""


class Grid(Struct, tag=True):
    """A grid sets text out in columns."""

    rows: list[Row]
    headers: list[str] = []
    figures: tuple[int, ...] = ()
    """These columns, counted from 0, hold figures, and so are lined up on the right."""


class Series(Struct):
    """A series is one line of a chart."""

    points: list[tuple[int, float]]
    letter: str = ""
    """The line is drawn with this letter, where lines must be told apart without colour."""


class Chart(Struct, tag=True):
    """A chart shows how one or more figures change from hand to hand."""

    title: str
    series: list[Series]
    marks: list[tuple[int, str]]
    """These are the labels up the side, in order. The first and the last are the limits."""


class Field(Struct):
    """A field is one value that the user can change, like a setting.

    To change it, a front end sends `words` and then the new value. In place of a value, `>` means
    the next of the choices, and `<` the one before.
    """

    label: str
    words: str
    value: str = ""
    meaning: str = ""
    choices: Sequence[str] = ()
    takes_text: bool = False
    """This is true if a value that is none of the choices may be typed."""
    remark: str = ""


class Form(Struct, tag=True):
    """A form is a list of fields."""

    fields: list[Field]


class QrCode(Struct, tag=True):
    """This block is a link, with a code for a phone to scan."""

    link: str
    image: str
    """This is the code as a picture, in a `data:` address."""


class Download(Struct, tag=True):
    """This block is a text file for a browser to save."""

    name: str
    text: str


Block = Paragraph | Grid | Chart | Form | QrCode | Download | Button


class Place(StrEnum):
    """A panel's place says where it is shown, when it comes as a message."""

    NOTE = "note"
    """A note tells of the latest moves in full, for line mode and for screen readers."""
    REPLY = "reply"
    """A reply is a sentence or two in answer to what was typed."""
    ASIDE = "aside"
    """An aside is read beside the table, which must stay in sight."""
    RESULT = "result"
    """A result is beside the table too, and is read before play goes on."""
    PAGE = "page"
    """A page is read in place of the table, before going on."""


class Panel(Struct):
    """A panel is some blocks that are read together, under a title if it has one."""

    blocks: list[Block]
    title: str = ""
    place: Place = Place.ASIDE


GAP = Paragraph([])


def prose(*parts: str | Prose, role: Role | None = None, words: str = "") -> Prose:
    """Join the parts into styled text.

    All of it gets the role, and the words that a click sends, if those are given. In a string,
    cards are picked out, and so is anything to type if it is between backticks.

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
    """Return a user's own text, such as a title, on one line and with nothing picked out."""
    return [Span(text.replace("\n", "\\n"))]


def literal(text: str) -> str:
    """Mark a user's own text within a longer string, so that `prose` picks nothing out of it.

    >>> prose(f"Waiting for {literal('`Al` K♥')}")[-1]
    Span(text='`Al` K♥', roles=(), words='')
    """
    return f"{_OPEN}{text}{_CLOSE}"


def plain(spans: Prose) -> str:
    return "".join(span.text for span in spans)


def paragraph(*parts: str | Prose, role: Role | None = None) -> Paragraph:
    return Paragraph(prose(*parts, role=role))


def row(*cells: str | Prose, role: Role | None = None, words: str = "") -> Row:
    return Row([prose(cell, role=role) for cell in cells], words)


def panel(*blocks: str | Block, title: str = "", place: Place = Place.ASIDE) -> Panel:
    """Return a panel of these blocks. A string among them becomes a paragraph."""
    return Panel([paragraph(b) if isinstance(b, str) else b for b in blocks], title, place)
