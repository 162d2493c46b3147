"""This module draws line charts, with axes."""

import plotext
from rich.text import Text

from spades_cli.present.panels import Chart

WIDEST, HEIGHT, MOST_TICKS = 72, 12, 10
_COLOURS = ("green", "magenta", "cyan")


def drawn_chart(chart: Chart, width: int, ascii_only: bool) -> Text:
    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(min(width, WIDEST), HEIGHT)
    for series, colour in zip(chart.series, _COLOURS, strict=False):
        marker = series.name[:1] or ("*" if ascii_only else "hd")
        across, up = [x for x, _ in series.points], [y for _, y in series.points]
        plotext.plot(across, up, marker=marker, color=colour)
    ticks = sorted({x for series in chart.series for x, _ in series.points})
    plotext.xticks(ticks[:: -(-len(ticks) // MOST_TICKS)])
    plotext.yticks([value for value, _ in chart.marks], [label for _, label in chart.marks])
    plotext.ylim(chart.marks[0][0], chart.marks[-1][0])
    return Text.from_ansi(plotext.build().rstrip("\n"), no_wrap=True)
