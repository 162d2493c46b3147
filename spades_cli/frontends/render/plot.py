"""This module draws line charts, with axes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

WIDEST, HEIGHT, MOST_TICKS = 72, 12, 10


class Line(NamedTuple):
    """A line is one series of a chart."""

    points: Mapping[int, float]
    colour: str
    letter: str = ""
    """The line is drawn with this letter, where lines must be told apart without colour."""


class Plot(NamedTuple):
    """A plot is a chart of one or more lines, which Rich can print."""

    title: str
    lines: Sequence[Line]
    marks: Mapping[int, str]
    """These are the labels up the side. The first and the last are the plot's limits."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        import plotext  # which is slow to load, and seldom needed

        plotext.clear_figure()
        plotext.theme("clear")
        plotext.limit_size(False, False)
        plotext.plot_size(min(options.max_width, WIDEST), HEIGHT)
        for points, colour, letter in self.lines:
            marker = letter or ("*" if options.ascii_only else "hd")
            plotext.plot(list(points), list(points.values()), marker=marker, color=colour)
        across = list(self.lines[0].points)
        plotext.xticks(across[:: -(-len(across) // MOST_TICKS)])
        plotext.yticks(list(self.marks), list(self.marks.values()))
        plotext.ylim(min(self.marks), max(self.marks))
        yield Text(self.title, "bold")
        yield Text.from_ansi(plotext.build().rstrip("\n"), no_wrap=True)
