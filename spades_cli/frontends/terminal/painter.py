"""This module turns blocks into Rich's renderables. No text is ever read as markup."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple, assert_never

from rich.cells import cell_len
from rich.console import RenderableType
from rich.style import Style
from rich.text import Text

from spades_cli.button import Button
from spades_cli.frontends.terminal.safe_text import LETTERS, inert, one_line
from spades_cli.frontends.terminal.shell import worded
from spades_cli.present.panels import (
    Block,
    Chart,
    Copyable,
    Download,
    Field,
    Form,
    Grid,
    Paragraph,
    Picker,
    Prose,
    QrCode,
    Role,
    Row,
    Span,
    Upload,
    prose,
    row,
    verbatim,
)

GAP = 2  # columns between a grid's cells
LONGEST_WRAPPED = 200  # rows; Rich takes a millisecond to wrap each
CHOSEN = Style(color="yellow", reverse=True, bold=True)
_STYLES: dict[Role, str] = {
    "title": "bold yellow",
    "strong": "bold",
    "quiet": "dim",
    "announced": "italic",
    "coaching": "green",
    "card": "bold",
    "red": "red",
    "typed": "bold",
    "topic": "dim",
    "good": "bold green",
    "inaccuracy": "bold",
    "mistake": "bold magenta",
    "blunder": "bold red",
}
_LINK = Style(color="cyan", underline=True, dim=False)
_LETTERED = str.maketrans(LETTERS)


class Painter(NamedTuple):
    """A painter turns paragraphs, grids and other blocks into Rich text of a given width.

    On the full screen, text that can be clicked carries its command in its style's metadata. The
    key is `words` for a link, and `row` for a whole row that the arrow keys can reach.
    """

    width: int
    full_screen: bool = False
    letters: bool = False
    """This is true if suits are to be written as letters."""
    ascii_only: bool = False

    def text(self, spans: Prose) -> Text:
        text = Text()
        for are_topics, run in groupby(spans, lambda span: "topic" in span.roles):
            parts = [(self._spelled(span), self._style(span.roles, span.words)) for span in run]
            if are_topics and not self.full_screen:
                parts = [("[", parts[0][1]), *parts, ("]", parts[0][1])]
            text.append_tokens(parts)
        return text

    def _spelled(self, span: Span) -> str:
        text = inert(span.text).translate(_LETTERED) if self.letters else inert(span.text)
        return f"`{text}`" if "typed" in span.roles and not self.full_screen else text

    def _style(self, roles: tuple[Role, ...], words: str) -> Style:
        if not self.full_screen:
            return _style_of(roles)
        style = _style_of(roles) + (_LINK if "topic" in roles else None)
        return style + sending("words", words) if words else style

    def blocks(self, blocks: Iterable[Block]) -> Iterator[RenderableType]:
        for block in blocks:
            match block:
                case Paragraph(spans, indented):
                    yield from self._indented(self.text(spans)) if indented else [self.text(spans)]
                case Grid():
                    yield from self._grid(block)
                case Form(fields):
                    yield from self._grid(Grid([self._field(each) for each in fields]))
                case Button():
                    yield self._button(block)
                case Chart():
                    from spades_cli.frontends.terminal.chart import caption, drawn_chart  # slow

                    yield Text(inert(caption(block)), "bold")
                    yield drawn_chart(block, self.width, self.ascii_only)
                case QrCode(link):
                    from spades_cli.frontends.terminal.qr_code import DrawnCode

                    yield from (DrawnCode(link), Text(one_line(link)))
                case Download(text=text) | Copyable(text=text):
                    yield Text(inert(text))
                case Picker() | Upload():  # In a terminal, cards and files are typed.
                    pass
                case _:
                    assert_never(block)

    def _indented(self, text: Text) -> Iterator[RenderableType]:
        if text.cell_len + GAP <= self.width:
            yield Text(" " * GAP) + text
        else:
            from rich.padding import Padding

            yield Padding(text, (0, 0, 0, GAP), expand=False)

    def _button(self, button: Button) -> Text:
        text = self.text(prose(worded(button)))
        if self.full_screen and button.works_here:
            text.stylize(_LINK, 0, len(button.label))
            text.style = sending("row", button.words)
        return text

    def _field(self, field: Field) -> Row:
        if not self.full_screen:
            choices = prose(f" ({', '.join(field.choices)})" if field.choices else "", role="quiet")
            value = prose(verbatim(field.value), role="strong")
            return row(field.label, value, prose(field.meaning, choices))
        value = verbatim(f"‹ {field.value} ›" if field.choices else field.value)
        remark = prose(f"  ({field.remark})" if field.remark else "", role="quiet")
        return row(field.label, value + remark, words=field.words)

    def _grid(self, grid: Grid) -> Iterator[RenderableType]:
        headers = [row(*map(verbatim, grid.headers), role="strong")] if grid.headers else []
        rows = [(each, [self.text(cell) for cell in each.cells]) for each in (*headers, *grid.rows)]
        columns = zip(*(cells for _, cells in rows), strict=True)
        widths = [max(cell_len(cell.plain) for cell in column) for column in columns]
        if sum(widths) + GAP * (len(widths) - 1) > self.width and len(rows) <= LONGEST_WRAPPED:
            yield self._wrapped(grid, rows)
            return
        # Rich's tables are slow to load and to lay out, and a grid that fits needs only padding.
        for each, cells in rows:
            for column, (cell, width) in enumerate(zip(cells, widths, strict=True)):
                cell.align("right" if column in grid.figures else "left", width)
            (line := Text(" " * GAP, self._row_style(each)).join(cells)).rstrip()
            yield line
            if each.detail:
                yield self.text([Span(" " * (widths[0] + GAP)), *verbatim(each.detail)])

    def _wrapped(self, grid: Grid, rows: list[tuple[Row, list[Text]]]) -> RenderableType:
        from rich.table import Table

        table = Table.grid(padding=(0, 1 if self.full_screen else GAP))
        for column in range(len(rows[0][1])):
            table.add_column(justify="right" if column in grid.figures else "left", overflow="fold")
        for each, cells in rows:
            table.add_row(*cells, style=self._row_style(each))
            if each.detail:
                table.add_row("", self.text(verbatim(each.detail)))
        return table

    def _row_style(self, each: Row) -> Style:
        if not (self.full_screen and each.words):
            return Style.null()
        return sending("row", each.words) + (CHOSEN if each.current else None)


@cache
def _style_of(roles: tuple[Role, ...]) -> Style:
    return Style.parse(" ".join(_STYLES[role] for role in roles) or "none")


@cache
def sending(kind: str, words: str) -> Style:
    """Return a style that makes text send `words` when it is clicked.

    `kind` is "words" for a link, or "row" for a whole row.
    """
    return Style.from_meta({kind: words})
