"""This module lays out the arena's report."""

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from spades_cli.frontends.render.stats import share
from spades_cli.frontends.render.streams import one_line
from spades_cli.frontends.render.text import sheet


def _interval(figure: dict[str, Any], form: str) -> str:
    margin = "" if figure["margin"] is None else f" +- {figure['margin']:{form}}"
    return f"{figure['mean']:{'' if '%' in form else '+'}{form}}{margin}"


def arena_shown(report: dict[str, Any]) -> RenderableType:
    sides = report["sides"]
    grid = sheet("", *(one_line(side["name"]) for side in sides))
    grid.add_row("Points a hand", *(f"{side['points_a_hand']:.1f}" for side in sides))
    grid.add_row(
        "Contracts made", *(share(side["contracts_made"], side["contracts"]) for side in sides)
    )
    grid.add_row("Nils made", *(share(side["nils_made"], side["nils"]) for side in sides))
    grid.add_row("Bags a hand", *(f"{side['bags_a_hand']:.2f}" for side in sides))
    grid.add_row("ms a move", *(f"{side['ms_a_move']:.2f}" for side in sides))
    grid.add_row("  95% within", *(f"{side['ms_95th_percentile']:.2f}" for side in sides))
    played = f"{report['matches']} matches" if report["won"] else f"{report['deals']} deals"
    lines = [
        f"\n{one_line(sides[0]['name'])} over {played}, with 95% intervals:",
        f"  Points a hand  {_interval(report['points'], '.1f')}",
        f"  Net            {_interval(report['net'], '.1f')}  (each bag charged its share)",
    ]
    if report["won"]:
        lines.append(f"  Matches won    {_interval(report['won'], '.1%')}")
    return Group(grid, Text("\n".join(lines)))
