"""The pages of the techniques, their chapters, and the positions that the engine has confirmed."""

from functools import cache
from typing import NamedTuple

from spades_cli.explain.content import unwrapped, written
from spades_cli.game.match import Step
from spades_cli.game.table import View
from spades_cli.home import bundled
from spades_cli.records.formats.hand_code import read_code
from spades_cli.records.formats.saved_hand import FORMAT, read_saved
from spades_cli.techniques.technique import Family

CONFIRMED = bundled("rules") / "strategy" / "confirmed.toml"
PUZZLES = CONFIRMED.with_name("puzzles.toml")
"""Both are written by `make playbook`."""


class Chapter(NamedTuple):
    title: str
    brief: str
    text: str
    techniques: list[str]


class Technique(NamedTuple):
    id: str
    title: str
    brief: str
    text: str
    maxim: str
    """An old saying that it corrects, if there is one."""
    says: dict[str, str]
    """The coach's sentences, each under the conditions in which it is true."""


@cache
def technique(name: str) -> Technique:
    page = written("techniques", f"{name}.toml")
    title, brief, text, maxim = (unwrapped(page.get(k, "")) for k in Technique._fields[1:5])
    return Technique(name, title, brief, text, maxim, page.get("says", {}))


def chapter(family: Family) -> Chapter:
    page = written("strategy", "chapters.toml")[family]
    title, brief, text = (unwrapped(page[key]) for key in ("title", "brief", "text"))
    return Chapter(title, brief, text, page["order"])


def borne_out(name: str) -> tuple[int, int]:
    """Return in how many positions the engine agreed with a technique, and how many were tried."""
    figures = written("strategy", CONFIRMED.name)[name]
    return figures["borne_out"], figures["tried"]


@cache
def positions(name: str) -> list[Step]:
    """Each as the step that brings South's turn."""
    saved = written("strategy", CONFIRMED.name)[name]["positions"]
    return [read_saved({"format": FORMAT} | position).steps[-1] for position in saved]


def puzzle_positions(name: str) -> list[View]:
    """Those kept for drills, and then the course's."""
    records = (read_saved(read_code(code)) for code in written("strategy", PUZZLES.name)[name])
    return [*(each.end.mover for each in records), *(s.after.mover for s in positions(name))]
