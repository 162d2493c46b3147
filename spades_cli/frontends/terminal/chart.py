"""This module draws line charts, with axes."""

import plotext
from rich.text import Text

from spades_cli.present.panels import Chart

WIDEST, HEIGHT, MOST_TICKS = 72, 12, 10
_COLOURS = ("green", "magenta", "cyan", "yellow")


def _markers(chart: Chart) -> list[str]:
    """Return the character that plots each line: its initial, or else its number. Unnamed, none."""
    initials = [line.name[:1] for line in chart.series]
    are_clear = len(set(initials)) == len(initials) and "".join(initials).isascii()
    return initials if are_clear else [str(number) for number, _ in enumerate(initials, 1)]


def caption(chart: Chart) -> str:
    named = zip(_markers(chart), chart.series, strict=True)
    keys = ", ".join(f"{marker} is {line.name}" for marker, line in named if line.name)
    return f"{chart.title} ({keys})" if keys else chart.title


def drawn_chart(chart: Chart, width: int, ascii_only: bool) -> Text:
    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(min(width, WIDEST), HEIGHT)
    for series, letter, colour in zip(chart.series, _markers(chart), _COLOURS, strict=False):
        marker = letter if series.name else "*" if ascii_only else "hd"
        across, up = [x for x, _ in series.points], [y for _, y in series.points]
        plotext.plot(across, up, marker=marker, color=colour)
    ticks = sorted({x for series in chart.series for x, _ in series.points})
    plotext.xticks(ticks[:: -(-len(ticks) // MOST_TICKS)])
    plotext.yticks([value for value, _ in chart.marks], [label for _, label in chart.marks])
    plotext.ylim(chart.marks[0][0], chart.marks[-1][0])
    return Text.from_ansi(plotext.build().rstrip("\n"), no_wrap=True)
