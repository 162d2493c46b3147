"""This module turns what the terminal would draw into data for the page. None of it is HTML."""

from typing import Any

import segno
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.app.messages import Content, Invitation, Reader
from spades_cli.frontends.render.content import rendered
from spades_cli.frontends.render.plot import Plot

Json = dict[str, Any]
_CONSOLE = Console(color_system="standard")
_LOOKS = ("bold", "dim", "italic")


def content_blocks(content: Content, reader: Reader) -> list[Json]:
    if isinstance(content, Invitation):
        image = segno.make(content.link, micro=False).svg_data_uri(light="white", scale=6)
        return [{"image": image}, {"address": content.link}]
    return blocks(rendered(content, reader))


def blocks(body: RenderableType) -> list[Json]:
    match body:
        case Group():
            return [block for part in body.renderables for block in blocks(part)]
        case Padding():
            return blocks(body.renderable)
        case Grid():
            rows = zip(*(column.cells for column in body.columns), strict=True)
            heads = [blocks(column.header) for column in body.columns] if body.show_header else []
            return [{"heads": heads, "rows": [[blocks(cell) for cell in row] for row in rows]}]
        case Plot(title, [line, *_], marks):
            points, scale = list(line.points.items()), list(marks.items())
            return [{"plot": title, "points": points, "marks": scale}]
    assert isinstance(body, str | Text)
    return [{"text": spans(Text(body) if isinstance(body, str) else body)}]


def spans(text: Text) -> list[Json]:
    found = []
    for words, style, _ in Text.assemble(text).render(_CONSOLE):
        looks = [look for look in _LOOKS if getattr(style, look, False)]
        colour = [style.color.name] if style and style.color else []
        topic = style.meta.get("topic") if style else None
        found.append({"words": words.replace("`", ""), "looks": looks + colour, "topic": topic})
    return found
