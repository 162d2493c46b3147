"""The felt and the hand are painted cell by cell on a canvas."""

from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from spades_cli.frontends.table.look import Look, style
from spades_cli.frontends.table.sheet import Clicked
from spades_cli.present.scene import Scene


class Canvas:
    """A canvas is a grid of coloured cells, which remembers where each card was painted."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self.cells = [[(" ", style(on=look.palette.room))] * width for _ in range(height)]
        self.targets: dict[tuple[int, int], str] = {}
        """This maps the position of each cell that can be clicked to the code of its card."""

    def put(self, x: int, y: int, text: str, pen: Style, click: str | None = None) -> int:
        """Write text over the existing background colour, and return the column after it."""
        for letter in self.look.lettered(text):
            for part in (letter, "")[: cell_len(letter)]:
                if 0 <= x < self.width and 0 <= y < self.height:
                    self.cells[y][x] = part, self.cells[y][x][1].background_style + pen
                    if click is not None:
                        self.targets[x, y] = click
                x += 1
        return x

    def fill(self, x: int, y: int, width: int, ground: Style, letter: str = " ") -> None:
        self.cells[y][x : x + width] = [(letter, ground)] * width

    def centre(self, x: int, y: int, text: str, pen: Style, click: str | None = None) -> None:
        self.put(x - cell_len(text) // 2, y, text, pen, click)

    def strip(self, y: int) -> Strip:
        runs = groupby(self.cells[y], itemgetter(1))
        return Strip(
            Segment("".join(text for text, _ in run), pen) for pen, run in runs
        ).adjust_cell_length(self.width)


class Painted(Widget):
    """This is the base of the widgets that draw part of the card table on a canvas."""

    ALLOW_SELECT = False

    scene: Scene | None = None
    look: Look | None = None
    _canvas: Canvas | None = None

    def show(self, scene: Scene, look: Look) -> None:
        if (scene, look) != (self.scene, self.look):
            resized = look != self.look
            self.scene, self.look = scene, look
            self.repaint(layout=resized)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        raise NotImplementedError

    def repaint(self, layout: bool = False) -> None:
        self._canvas = None
        self.refresh(layout=layout)

    @property
    def canvas(self) -> Canvas:
        assert self.look and self.scene
        if not self._canvas or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size, self.look)
            self.paint(self._canvas, self.scene)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        if self.scene and y < self.canvas.height:
            return self.canvas.strip(y)
        return Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        if card := self.canvas.targets.get((event.x, event.y)):
            self.post_message(Clicked(card))
