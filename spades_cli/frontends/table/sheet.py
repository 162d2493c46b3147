"""A sheet is the scrolling widget that shows all text to read, from notes to whole screens."""

from collections.abc import Iterable, Sequence

import msgspec
from rich.console import Group
from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from spades_cli.frontends.terminal.painter import CHOSEN, Painter
from spades_cli.present.panels import GAP, Block, Panel, paragraph, verbatim


class Clicked(Message):
    """This message says that a card, link or button was clicked, and what it stands for."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.words = words


def titled(panels: Iterable[Panel]) -> list[Block]:
    """Return the blocks of some panels, one after another, each under its title."""
    blocks: list[Block] = []
    for panel in panels:
        if panel.title:
            blocks += [GAP] if blocks else []
            blocks.append(paragraph(verbatim(panel.title), role="title"))
        blocks += panel.blocks
    return blocks


def _row_words(line: list[Segment]) -> str | None:
    return line[0].style.meta.get("row") if line and line[0].style else None


class Sheet(ScrollView, can_focus=False):
    """This widget shows paragraphs, grids and other blocks, and scrolls through them.

    The arrow keys can highlight any row that does something when it is chosen.
    """

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.blocks: Sequence[Block] = ()
        self.letters = self.follows_the_end = False
        self.chosen: str | None = None
        """This identifies the highlighted row, by the command that choosing it would send."""
        self._lines: list[Strip] = []
        self._row_words: list[str | None] = []
        """For each line, this has the command that its row sends, or None if there is none."""
        self._laid_out_for = 0
        self._drawn: dict[tuple[Painter, bytes], list[tuple[Strip, str | None]]] = {}

    def show(self, blocks: Sequence[Block], letters: bool, follows_the_end: bool = False) -> None:
        self.follows_the_end = follows_the_end
        if (blocks, letters) != (self.blocks, self.letters):
            self.blocks, self.letters = blocks, letters
            self._lay_out(self._laid_out_for)
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if (width := width - self.styles.scrollbar_size_vertical) != self._laid_out_for:
            self._lay_out(width)
        return len(self._lines)

    def on_resize(self) -> None:
        if (width := self.scrollable_content_region.width) != self._laid_out_for:
            self._lay_out(width)
        self._scroll_into_place()

    def _lay_out(self, width: int) -> None:
        """Wrap the blocks into lines of this width, reusing the lines of any unchanged block."""
        painter, console = Painter(width, True, self.letters), self.app.console
        self._laid_out_for, known, self._drawn = width, self._drawn, {}
        self._lines, self._row_words = [], []
        for block in self.blocks if width else ():
            key = painter, msgspec.json.encode(block)
            if key not in known:
                body = Group(*painter.blocks([block]))
                lines = console.render_lines(body, console.options.update_width(width), pad=False)
                known[key] = [(Strip(line), _row_words(line)) for line in lines]
            self._drawn[key] = known[key]
            self._lines += [strip for strip, _ in known[key]]
            self._row_words += [words for _, words in known[key]]
        self.virtual_size = Size(width, len(self._lines))
        self.call_after_refresh(self._scroll_into_place)

    def _scroll_into_place(self) -> None:
        """Scroll to the newest of the notes on the play, or else to the row marked as current."""
        styles = [next((segment.style for segment in line), None) for line in self._lines]
        marked = [y for y, style in enumerate(styles) if style and style.reverse]
        if self.follows_the_end:
            self.scroll_end(animate=False, immediate=True)
        elif marked:
            self.scroll_to(y=marked[0] - self.size.height // 2, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        y, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        line = self._lines[y] if y < len(self._lines) else Strip([])
        if self.chosen and y < len(self._lines) and self._row_words[y] == self.chosen:
            line = Strip([Segment(line.text, CHOSEN)])
        return line.apply_style(self.rich_style).adjust_cell_length(width, self.rich_style)

    def step(self, by: int) -> None:
        """Highlight the next row up or down. If that is well out of sight, scroll by a line."""
        rows = {words: y for y, words in reversed(list(enumerate(self._row_words))) if words}
        top, height = self.scroll_offset.y, self.size.height
        start = rows.get(self.chosen or "", top - 1 if by > 0 else top + height)
        near = [
            y for y in rows.values() if (y - start) * by > 0 and top - 2 <= y < top + height + 2
        ]
        if not near:
            self.scroll_relative(y=by, animate=False, immediate=True)
            return
        y = min(near) if by > 0 else max(near)
        self.choose(self._row_words[y])
        self.scroll_to(y=min(max(top, y - height + 1), y), animate=False, immediate=True)

    def choose(self, words: str | None) -> None:
        self.chosen = words
        self.refresh()

    def return_to(self, chosen: str | None, top: int) -> None:
        """Choose a row again, and scroll back to line `top` once the blocks are laid out."""
        self.choose(chosen)
        self.call_after_refresh(self.scroll_to, y=top, animate=False)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        y = offset.y + self.scroll_offset.y if offset is not None else len(self._lines)
        row = self._row_words[y] if y < len(self._lines) else None
        if words := event.style.meta.get("words") or row:
            event.stop()
            self.post_message(Clicked(words))
