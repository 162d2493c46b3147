"""This module loads the teaching text and the example positions for each playing technique."""

from functools import cache
from typing import NamedTuple

from spades_cli.explain.page_files import unwrapped, written
from spades_cli.game.match import Step
from spades_cli.game.table import View
from spades_cli.paths import bundled
from spades_cli.records.formats.hand_code import read_code
from spades_cli.records.formats.saved_hand import FORMAT, read_saved
from spades_cli.techniques.technique import Family

CONFIRMED = bundled("rules") / "strategy" / "confirmed.toml"
"""This file holds each technique's course positions, and how often the engine agreed with it.

`make playbook` writes it.
"""
PUZZLES = CONFIRMED.with_name("puzzles.toml")
"""This file holds the positions used as puzzles on each technique. `make playbook` writes it."""


class Chapter(NamedTuple):
    """A chapter of the strategy course introduces one group of techniques, such as bidding."""

    title: str
    brief: str
    text: str
    techniques: list[str]
    """These are the ids of its techniques, in the order in which they are taught."""


class TechniquePage(NamedTuple):
    """This holds all that is written about one technique, from its file in `rules/techniques`."""

    id: str
    title: str
    brief: str
    """This states the technique in a sentence or two."""
    text: str
    maxim: str
    """This is an old saying that the technique corrects. It is empty if there is none."""
    says: dict[str, str]
    """These are the sentences with which the coach explains a move that follows this technique.

    Each is keyed by the conditions that the position must meet for the sentence to be true.
    """


@cache
def technique(name: str) -> TechniquePage:
    """Return what is written about the technique that has this id."""
    page = written("techniques", f"{name}.toml")
    keys = ("title", "brief", "text", "maxim")
    title, brief, text, maxim = (unwrapped(page.get(key, "")) for key in keys)
    return TechniquePage(name, title, brief, text, maxim, page.get("says", {}))


def chapter(family: Family) -> Chapter:
    page = written("strategy", "chapters.toml")[family]
    title, brief, text = (unwrapped(page[key]) for key in ("title", "brief", "text"))
    return Chapter(title, brief, text, page["order"])


def borne_out(name: str) -> tuple[int, int]:
    """Return in how many test positions the engine agreed with a technique, out of how many."""
    figures = written("strategy", CONFIRMED.name)[name]
    return figures["borne_out"], figures["tried"]


@cache
def positions(name: str) -> list[Step]:
    """Return the positions in which the strategy course has South practise a technique.

    Each is given as the last recorded move or deal before South's turn.
    """
    saved = written("strategy", CONFIRMED.name)[name]["positions"]
    return [read_saved({"format": FORMAT} | position).steps[-1] for position in saved]


def example(name: str) -> View:
    """Return the position on a technique's page: its own, if it has one, or else the course's."""
    if code := written("techniques", f"{name}.toml").get("example"):
        return read_saved(read_code(code)).end.mover
    return positions(name)[0].after.mover


def puzzle_positions(name: str) -> list[View]:
    """Return the positions used as puzzles on a technique, then any that the course has spare."""
    records = (read_saved(read_code(code)) for code in written("strategy", PUZZLES.name)[name])
    return [*(each.end.mover for each in records), positions(name)[1].after.mover]
