"""A small column chart of percentages."""

from collections.abc import Sequence

from rich.text import Text

WIDTH, HEIGHT = 60, 5


def plot(values: Sequence[float], caption: str) -> Text:
    """Values from 0 to 100. More than fit are averaged, neighbour with neighbour."""
    group = -(-len(values) // WIDTH)
    groups = [values[start : start + group] for start in range(0, len(values), group)]
    columns = [sum(each) / len(each) for each in groups]
    width = min(5, WIDTH // len(columns))
    chart = Text()
    for row in reversed(range(HEIGHT)):
        halves = (min(2, max(0, round(value * HEIGHT / 50) - 2 * row)) for value in columns)
        chart.append({HEIGHT - 1: "100% ", 0: "  0% "}.get(row, "     "), "dim")
        chart.append(
            "".join((" ▄█"[n] * max(1, width - 1)).ljust(width) for n in halves).rstrip() + "\n",
            "green",
        )
    if width >= 4:
        chart.append(
            "     "
            + "".join(f"{value:.0f}".center(width - 1) + " " for value in columns).rstrip()
            + "\n"
        )
    return chart.append(f"     {caption}", "dim")
