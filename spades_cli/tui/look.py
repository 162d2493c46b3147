"""Colours and card styles, from the user's settings."""

from functools import cache
from typing import NamedTuple

from rich.style import Style
from rich.terminal_theme import TerminalTheme

from spades_cli.store.settings import Settings
from spades_cli.ui.streams import LETTERS


class Palette(NamedTuple):
    felt: str
    shade: str
    """A darker felt, for name plates."""
    chalk: str
    """Quiet writing on the felt."""
    rail: str = "#7a4f2a"
    bright: str = "#ffffff"
    room: str = "#14181c"
    panel: str = "#1e242a"
    text: str = "#dde3e8"
    quiet: str = "#8a96a0"
    accent: str = "#f2c14e"
    red: str = "#ffb3a7"
    """Hearts and diamonds, written on the felt."""


PALETTES = {
    "green": Palette("#17603c", "#0f472b", "#a5d6b9"),
    "blue": Palette("#1b4a7a", "#123457", "#aac8e8"),
    "red": Palette("#6e1f2a", "#4f141d", "#e6b3b9", rail="#3d2a1c"),
    "grey": Palette("#444c55", "#2f353c", "#bcc5ce"),
    "light": Palette(
        "#a9d3b5",
        "#8cbf9b",
        "#24523a",
        "#b98a55",
        "#0d2417",
        "#e4e0d6",
        "#f4f1ea",
        "#20262b",
        "#5d666e",
        "#8a4b00",
        "#9c0f1c",
    ),
}
INK = "#16181d"
_INKS = {"♠": INK, "♥": "#c8202f", "♦": "#c8202f", "♣": INK}
_FOUR_INKS = _INKS | {"♦": "#1558c0", "♣": "#12803a"}
FACE, DIM_FACE, GOLD, BACK = "#fbf8f0", "#858b92", "#ffe08a", "#2d4f8e"

# The shared renderables name plain terminal colours; these are their shades on a dark room.
_SHADES = [
    (0, 0, 0),
    (255, 123, 114),
    (110, 200, 140),
    (242, 193, 78),
    (120, 170, 240),
    (210, 150, 240),
    (110, 200, 210),
    (221, 227, 232),
]
DARK_SHADES = TerminalTheme((20, 24, 28), (221, 227, 232), _SHADES)


@cache
def style(ink: str | None = None, on: str | None = None, bold: bool = False) -> Style:
    return Style(color=ink, bgcolor=on, bold=bold or None)


class Look:
    def __init__(self, settings: Settings, colourless: bool) -> None:
        self.palette = PALETTES[settings["felt"]]
        self.cards, self.sort = settings["cards"], settings["sort"]
        self.colourless = colourless
        """Then cards are drawn in outline, since a white face would not show."""
        self.letters = str.maketrans(LETTERS if self.cards == "letters" else {})

    def ink(self, symbol: str, dim: bool = False) -> str:
        if dim:
            return "#6e1c24" if symbol in "♥♦" else "#2b2f35"
        return (_FOUR_INKS if self.cards == "four-colour" else _INKS).get(symbol, "#6b2fa3")

    def card_size(self, roomy: bool) -> tuple[int, int]:
        if self.cards == "compact":
            return 5, 1
        return (7, 5) if roomy else (5, 3)
