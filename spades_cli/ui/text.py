"""Rich text that is never read as markup, and the console to print it on."""

import re

from rich.console import Console
from rich.text import Span, Text

from spades_cli.ui.streams import inert

_PICKED_OUT = re.compile(r"((?:10|[2-9AKQJ])?[♥♦])|(?:10|[2-9AKQJ])[♠♣]|\b[BL]J\b|`[^`]+`")


def styled(text: str, style: str = "") -> Text:
    """Cards are picked out, and so are `commands`."""
    text = inert(text)
    found = _PICKED_OUT.finditer(text)
    return Text(text, style, spans=[Span(*m.span(), "bold red" if m[1] else "bold") for m in found])


def console(plain: bool = False, stderr: bool = False) -> Console:
    return Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if plain else "auto",
    )
