"""This module makes Rich text that is never read as markup, and the console to print it on."""

import re
from collections.abc import Iterable
from functools import cache

from rich.console import Console
from rich.style import Style
from rich.table import Table as Grid
from rich.text import Span, Text

from spades_cli.explain.topics import title
from spades_cli.frontends.render.streams import inert

_PICKED_OUT = re.compile(r"((?:10|[2-9AKQJ])?[♥♦])|(?:10|[2-9AKQJ])[♠♣]|\b[BL]J\b|`[^`]+`")


def styled(text: str, style: str | Style = "") -> Text:
    """Return the text with its cards and its `commands` picked out."""
    text = inert(text)
    found = _PICKED_OUT.finditer(text)
    return Text(text, style, spans=[Span(*m.span(), "bold red" if m[1] else "bold") for m in found])


@cache
def link(topic: str) -> Style:
    """Return a style that makes a click on its text open the topic's page."""
    return Style.from_meta({"@click": f"app.explain('{topic}')", "topic": str(topic)})


def topic_names(topics: Iterable[str], full_screen: bool) -> Text:
    """Return the titles of these rules or techniques, as links on a full screen."""
    if not full_screen:
        return Text(f"[{', '.join(map(title, topics))}]", "dim not bold")
    look = Style(color="cyan", underline=True, bold=False)
    return Text(", ").join(Text(title(topic), look + link(topic)) for topic in topics)


def sheet(*headers: str, words: int = 1) -> Grid:
    """Return a table whose first `words` columns are text, and the rest figures."""
    grid = Grid(box=None, pad_edge=False)
    for column, header in enumerate(headers):
        grid.add_column(Text(header), justify="left" if column < words else "right")
    return grid


def console(plain: bool = False, stderr: bool = False) -> Console:
    return Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if plain else "auto",
    )
