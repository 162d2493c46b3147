"""The table's colours and card styles follow the user's settings."""

from functools import cache
from typing import NamedTuple

from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual.theme import Theme

from spades_cli.frontends.terminal.safe_text import LETTERS

Size = tuple[int, int]


class Palette(NamedTuple):
    """A palette has the colours that go with one colour of felt."""

    felt: str
    shade: str
    """This is a darker shade of the felt, for the background of the players' names."""
    chalk: str
    """This is the colour of less important text on the felt."""
    rail: str = "#7a4f2a"
    bright: str = "#ffffff"
    room: str = "#14181c"
    panel: str = "#1e242a"
    text: str = "#dde3e8"
    accent: str = "#f2c14e"
    red: str = "#ffb3a7"
    """This is for hearts and diamonds that are written on the felt."""


PALETTES = {
    "green": Palette("#17603c", "#0f472b", "#a5d6b9"),
    "blue": Palette("#1b4a7a", "#123457", "#aac8e8"),
    "red": Palette("#781f2a", "#4f141d", "#e6b3b9"),
    "grey": Palette("#444c55", "#2f353c", "#bcc5ce"),
    "light": Palette(
        felt="#a9d3b5",
        shade="#8cbf9b",
        chalk="#24523a",
        rail="#b98a55",
        bright="#0d2417",
        room="#e4e0d6",
        panel="#f4f1ea",
        text="#20262b",
        accent="#8a4b00",
        red="#9c0f1c",
    ),
}
THEMES = [
    Theme(
        name,
        primary=palette.accent,
        accent=palette.accent,
        foreground=palette.text,
        background=palette.room,
        surface=palette.panel,
        panel=palette.panel,
        dark=name != "light",
    )
    for name, palette in PALETTES.items()
]
INK = "#16181d"
_INKS = {"♠": INK, "♥": "#c8202f", "♦": "#c8202f", "♣": INK}
_FOUR_INKS = _INKS | {"♦": "#1558c0", "♣": "#12803a"}
FACE, DIM_FACE, GOLD, BACK = "#fbf8f0", "#858b92", "#ffe08a", "#2d4f8e"

# The shared renderables name plain terminal colours; these are their shades in each room.
DARK_SHADES = TerminalTheme(
    (20, 24, 28),
    (221, 227, 232),
    [
        *((0, 0, 0), (255, 123, 114), (110, 200, 140), (242, 193, 78)),
        *((120, 170, 240), (210, 150, 240), (110, 200, 210), (221, 227, 232)),
    ],
)
LIGHT_SHADES = TerminalTheme(
    (228, 224, 214),
    (32, 38, 43),
    [
        *((0, 0, 0), (176, 20, 36), (20, 110, 56), (138, 75, 0)),
        *((20, 80, 170), (130, 40, 160), (0, 96, 120), (32, 38, 43)),
    ],
)
_CARD_SIZES: dict[Size, Size] = {(132, 42): (9, 7), (108, 34): (7, 5), (0, 0): (5, 3)}
"""Each size of card is listed under the smallest window that has room for it."""


@cache
def style(ink: str | None = None, on: str | None = None, bold: bool = False) -> Style:
    return Style(color=ink, bgcolor=on, bold=bold or None)


class Look(NamedTuple):
    """A look is how the table is drawn, given the settings and the size of the window."""

    felt: str
    cards: str
    card_size: Size
    colourless: bool
    """With no colour, cards are drawn in outline, since a white face would not show."""

    @classmethod
    def of(cls, felt: str, cards: str, window: Size, colourless: bool) -> "Look":
        fit = (card for (w, h), card in _CARD_SIZES.items() if window[0] >= w and window[1] >= h)
        size = (5, 1) if cards == "compact" else next(fit)
        return cls(felt, cards, size, colourless)

    @property
    def palette(self) -> Palette:
        return PALETTES[self.felt]

    def lettered(self, text: str) -> str:
        return text.translate(_LETTERED) if self.cards == "letters" else text

    def ink(self, symbol: str, dim: bool = False) -> str:
        if dim:
            return "#6e1c24" if symbol in "♥♦" else "#2b2f35"
        return (_FOUR_INKS if self.cards == "four-colour" else _INKS).get(symbol, "#6b2fa3")


_LETTERED = str.maketrans(LETTERS)
