"""This module formats the user's rating, where they lose points, and the puzzles to practise."""

from collections.abc import Callable, Iterator
from math import ceil, floor
from statistics import fmean

from spades_cli.button import Button
from spades_cli.coach.progress import Progress
from spades_cli.coach.rating import ENOUGH, PLACES, Hands, by_hand, points_lost, rating_of
from spades_cli.explain.progress_text import pending_advice, rating_text, work_on_advice
from spades_cli.explain.technique_pages import chapter
from spades_cli.learn.drill_themes import IDEAS, THEMES, idea_title
from spades_cli.present.panels import GAP, Block, Chart, Grid, Panel, Series, panel, paragraph, row
from spades_cli.techniques.technique import COURSE_FAMILIES

WINDOW = 20  # hands behind each point of a chart


def progress_panel(progress: Progress) -> Panel:
    blocks: list[Block] = [paragraph(rating_text(progress), role="strong")]
    if progress.rating:
        places = ", ".join(f"{level} {place}" for level, place in PLACES.items())
        blocks += [paragraph(f"The computers: {places}.", role="quiet"), GAP]
        blocks += _rating_chart(progress.fresh_hands)
    if len(progress.hands) >= ENOUGH:
        blocks += [*_losses(progress.hands), GAP, _families(progress), GAP]
    return panel(*blocks, *pending_advice(progress), *work_on_advice(progress, in_full=True))


def _over_time(hands: Hands, figure: Callable[[Hands], float | None]) -> list[tuple[int, float]]:
    ends = range(ENOUGH, len(hands) + 1)
    found = ((end, figure(hands[max(0, end - WINDOW) : end])) for end in ends)
    return [(end, value) for end, value in found if value is not None]


def _lost(hands: Hands, bidding: bool) -> float | None:
    return fmean(lost) if (lost := by_hand(hands, bidding, points_lost)) else None


def _rating_chart(hands: Hands) -> Iterator[Block]:
    ratings = _over_time(hands, lambda some: (rating := rating_of(some)) and rating.mean)
    if len(ratings) > 1:
        reach = [*PLACES.values(), *(rating for _, rating in ratings)]
        limits = floor(min(reach) / 100) * 100, ceil(max(reach) / 100) * 100
        marks = {each: str(each) for each in limits}
        marks |= {place: f"{level} {place}" for level, place in PLACES.items()}
        title = f"Rating by hand, each over the last {WINDOW}"
        yield Chart(title, [Series(ratings)], sorted(marks.items()))


def _losses(hands: Hands) -> Iterator[Block]:
    if len(hands) > ENOUGH:
        bids = _over_time(hands, lambda some: _lost(some, bidding=True))
        cards = _over_time(hands, lambda some: _lost(some, bidding=False))
        step = ceil(max([1, *(lost for _, lost in bids + cards)]) / 4)
        yield Chart(
            "Points lost a hand",
            [Series(bids, "bidding"), Series(cards, "play")],
            [(n * step, str(n * step)) for n in range(5)],
        )
    bidding, play = (_lost(hands, bidding) or 0 for bidding in (True, False))
    yield paragraph(f"You lose {bidding:.1f} points a hand in bidding, and {play:.1f} in play.")


def _families(progress: Progress) -> Grid:
    found, rows = progress.families(), []
    for family, (chances, right, lost) in found.items():
        title = chapter(family).title if family else "Other decisions"
        cost = lost / len(progress.hands)
        rows.append(row(title, str(chances), f"{right / chances:.0%}", f"{cost:.1f}"))
    rows += [
        row(chapter(f).title, "0", "-", "-", role="quiet")
        for f in COURSE_FAMILIES
        if f not in found
    ]
    return Grid(rows, ["Techniques", "Chances", "Right", "Points lost a hand"], (1, 2, 3))


def themes_panel() -> Panel:
    """Return the list of puzzle themes for display, each as a link to its puzzles."""
    rows = []
    for family in COURSE_FAMILIES:
        rows.append(row(family, chapter(family).title, role="strong", words=f"drill {family}"))
        ideas = (each for each in IDEAS if IDEAS[each] is family)
        rows += [row(f"  {idea}", idea_title(idea), words=f"drill {idea}") for idea in ideas]
    others = ", ".join(
        name.replace(" ", "-") for name in THEMES if name not in set(COURSE_FAMILIES)
    )
    return panel(Grid(rows), GAP, f"Also: {others}.", Button("For example", "drill bags"))


def theme_buttons() -> list[Panel]:
    """Return the puzzle themes as a page shows them, with each family of techniques folded away."""
    mixed = "Ten of them, on what costs you most."
    panels = [
        panel(
            Button("Start the puzzles", "drill", detail=mixed, icon="puzzle", is_main=True),
            Button("Whole hands", "drill whole hands", detail="Make a contract, or bust a nil."),
            Button("Counting cards", "drill counting cards", detail="Remember what has gone."),
            paragraph("Or choose a theme", role="title"),
        )
    ]
    for family in COURSE_FAMILIES:
        ideas = (Button(idea_title(i), f"drill {i}") for i in IDEAS if IDEAS[i] is family)
        every = Button("All of these", f"drill {family}", is_main=True)
        panels.append(Panel([every, *ideas], chapter(family).title, folded=True))
    return panels
