"""This module lays out the user's progress, and what there is to practise."""

from collections.abc import Callable, Iterator
from math import ceil, floor
from statistics import fmean

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import ENOUGH, PLACES, Hands, by_hand, points_lost, rating_of
from spades_cli.explain.progress_text import pending_text, rating_text, work_on_text
from spades_cli.explain.technique_pages import chapter
from spades_cli.frontends.render.plot import Line, Plot
from spades_cli.frontends.render.text import sheet, styled
from spades_cli.learn.themes import IDEAS, THEMES, idea_title
from spades_cli.techniques.technique import Family

WINDOW = 20  # hands behind each point of a plot


def progress_shown(progress: Progress) -> RenderableType:
    parts: list[RenderableType] = [Text(rating_text(progress), "bold")]
    if progress.rating:
        places = ", ".join(f"{level} {place}" for level, place in PLACES.items())
        parts += [Text(f"The computers: {places}.", "dim"), Text()]
        parts += [*_plots(progress.hands), _families(progress), Text()]
    lines = filter(None, [pending_text(progress), work_on_text(progress, in_full=True)])
    return Group(*parts, *map(styled, lines))


def _over_time(hands: Hands, figure: Callable[[Hands], float | None]) -> dict[int, float]:
    ends = range(ENOUGH, len(hands) + 1)
    found = {end: figure(hands[max(0, end - WINDOW) : end]) for end in ends}
    return {end: value for end, value in found.items() if value is not None}


def _lost(hands: Hands, bidding: bool) -> float | None:
    return fmean(lost) if (lost := by_hand(hands, bidding, points_lost)) else None


def _plots(hands: Hands) -> Iterator[RenderableType]:
    ratings = _over_time(hands, lambda some: (rating := rating_of(some)) and rating.mean)
    if len(ratings) > 1:
        reach = [*PLACES.values(), *ratings.values()]
        limits = floor(min(reach) / 100) * 100, ceil(max(reach) / 100) * 100
        marks = {each: str(each) for each in limits}
        marks |= {place: f"{level} {place}" for level, place in PLACES.items()}
        yield Plot(f"Rating by hand, each over the last {WINDOW}", [Line(ratings, "green")], marks)
        bids = _over_time(hands, lambda some: _lost(some, bidding=True))
        cards = _over_time(hands, lambda some: _lost(some, bidding=False))
        step = ceil(max(1, *bids.values(), *cards.values()) / 4)
        lines = Line(bids, "magenta", "b"), Line(cards, "cyan", "p")
        marks = {n * step: str(n * step) for n in range(5)}
        yield Plot("Points lost a hand, in bidding (b) and play (p)", lines, marks)
    bidding, play = (_lost(hands, bidding) or 0 for bidding in (True, False))
    yield Text(f"You lose {bidding:.1f} points a hand in bidding, and {play:.1f} in play.\n")


def _families(progress: Progress) -> Grid:
    grid, found = sheet("Techniques", "Chances", "Right", "Points lost a hand"), progress.families()
    for family, (chances, right, lost) in found.items():
        title = chapter(family).title if family else "Exceptions to the playbook"
        grid.add_row(
            title, str(chances), f"{right / chances:.0%}", f"{lost / len(progress.hands):.1f}"
        )
    for family in (each for each in Family if each not in found):
        grid.add_row(chapter(family).title, "0", "-", "-", style="dim")
    return grid


def theme_list() -> RenderableType:
    grid = Grid.grid(padding=(0, 2))
    for family in Family:
        grid.add_row(str(family), chapter(family).title, style="bold")
        for idea in (each for each in IDEAS if IDEAS[each] is family):
            grid.add_row(f"  {idea}", idea_title(idea))
    others = ", ".join(name.replace(" ", "-") for name in THEMES if name not in set(Family))
    return Group(
        grid, Text(f"\nAlso: {others}."), styled("Type, say, `spades drill --theme bags`.")
    )
