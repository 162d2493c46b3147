"""This module draws a seat's link, with its QR code."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest

import segno
from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.style import Style
from rich.text import Text

QUIET_ZONE = 2  # modules
SPARE_LINES = 5  # for a code's label, its link and what is said of them
GAP = 4  # columns between codes
_SHADES = ("#ffffff", "#000000")  # by whether a module is dark


@dataclass
class DrawnCode:
    """This QR code is drawn in background colours, so that its squares have no gaps between them.

    A character cell usually holds two squares, and needs a half-block character if they differ.
    macOS Terminal leaves gaps around those, so there each square gets whole cells if there is room.
    """

    link: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self.drawn_for(console)

    def drawn_for(self, console: Console) -> Text:
        code = segno.make(self.link, micro=False, boost_error=False)
        rows = [list(row) for row in code.matrix_iter(border=QUIET_ZONE)]
        coloured = bool(console.color_system) and not console.no_color
        roomy = len(rows) + SPARE_LINES <= console.height and 2 * len(rows) + GAP <= console.width
        if coloured and roomy and os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
            lines = [[_cell(dark, dark) for dark in row for _ in range(2)] for row in rows]
        else:
            cell = _cell if coloured else _character
            pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
            lines = [list(map(cell, upper, lower)) for upper, lower in pairs]
        return Text("\n", no_wrap=True).join(Text.assemble(*line) for line in lines)


def _cell(upper: int, lower: int) -> tuple[str, Style]:
    """Return the character and colours that draw two squares of a QR code, one above the other.

    A terminal's gap is mostly above a character, so the character draws the lower square.
    """
    return " " if upper == lower else "▄", Style(color=_SHADES[lower], bgcolor=_SHADES[upper])


def _character(upper: int, lower: int) -> tuple[str, Style]:
    """Return the character that draws two squares of a QR code on a dark, colourless terminal."""
    return "█▀▄ "[2 * upper + lower], Style()


def screens_of_codes(links: Mapping[str, str], console: Console) -> Iterator[Group]:
    """Yield the seats' QR codes in groups that fit side by side, with their links beneath."""
    codes = {
        label: Text.assemble(f"{label}:\n", DrawnCode(link).drawn_for(console), no_wrap=True)
        for label, link in links.items()
    }
    widest = max(console.measure(code).maximum for code in codes.values())
    across, labels = max(1, (console.width + GAP) // (widest + GAP)), list(links)
    for some in (labels[start : start + across] for start in range(0, len(labels), across)):
        lines = (Text(f"{label} {links[label]}", overflow="ignore", no_wrap=True) for label in some)
        yield Group(Columns([codes[label] for label in some], padding=(0, GAP)), *lines)
