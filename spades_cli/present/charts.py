"""This module makes line charts whose axis fits their figures."""

from itertools import count
from math import ceil, floor

from spades_cli.present.panels import Chart, Series

MOST_MARKS = 8


def chart_from_zero(title: str, series: list[Series], least_step: int = 50) -> Chart:
    """Return a chart whose axis takes in 0 and every point, and is marked at round numbers."""
    values = [0, least_step, *(value for line in series for _, value in line.points)]
    round_steps = (least_step * times * 10**power for power in count() for times in (1, 2, 4))
    step = next(each for each in round_steps if max(values) - min(values) <= MOST_MARKS * each)
    steps = range(floor(min(values) / step), ceil(max(values) / step) + 1)
    return Chart(title, series, [(n * step, str(n * step)) for n in steps])
