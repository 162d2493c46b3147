"""One puzzle, and the stock that they are drawn from. None takes any search to set."""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import msgspec

from spades_cli.coach.findings import ReviewedHand
from spades_cli.errors import SpadesError
from spades_cli.explain.technique_pages import puzzle_positions
from spades_cli.game.cards import SUITS
from spades_cli.game.table import View
from spades_cli.learn.counting_puzzles import QUESTIONS, Question, questions
from spades_cli.records.formats.bot_protocol import read_position, write_position
from spades_cli.techniques.playbook import by_the_playbook

_SIDE_SUITS = "HDC"
_SWAPS = [str.maketrans(_SIDE_SUITS, "".join(each)) for each in permutations(_SIDE_SUITS)]
_CARD = re.compile(r'"[2-9TJQKA][HDC]"')


class Puzzle(NamedTuple):
    name: str
    """Under which attempts are kept: what the seat could see, after any question about it."""
    view: View
    idea: str
    question: Question | None = None
    hand: ReviewedHand | None = None
    """If it is the user's own mistake."""
    missed_before: bool = False

    @classmethod
    def named(cls, name: str) -> "Puzzle":
        if name.startswith("{"):
            return cls(name, view := read_position(name), by_the_playbook(view).technique)
        idea, suit, position = (*name.split(" ", 2), "", "")[:3]
        known = idea in QUESTIONS and suit in tuple(SUITS)
        if not (question := known and QUESTIONS[idea].ask(read_position(position), suit)):
            raise SpadesError("This names no puzzle.")
        return cls(name, question.view, idea, question)


class _Cards(msgspec.Struct, frozen=True):
    hand: frozenset[str]
    plays: tuple[tuple[str, str], ...]


def identity(name: str) -> object:
    """A position is the same one, however a release words its rules and players."""
    try:
        return msgspec.json.decode(name, type=_Cards) if '"ask": "blind' not in name else name
    except msgspec.DecodeError:
        return name


def stock(idea: str, seed: int) -> Iterator[Puzzle]:
    """A technique's confirmed positions, with the side suits swapped every way. Questions have
    no end."""
    if idea in QUESTIONS:
        for each in questions(idea, seed):
            yield Puzzle(f"{idea} {each.suit} {write_position(each.view)}", each.view, idea, each)
    else:
        positions = [write_position(view) for view in puzzle_positions(idea)]
        for turn in range(len(_SWAPS)):
            for place, position in enumerate(positions):
                puzzle = Puzzle.named(_swapped(position, (turn + place) % len(_SWAPS)))
                if puzzle.idea == idea:  # the playbook breaks some ties by suit
                    yield puzzle


def _swapped(position: str, way: int) -> str:
    return _CARD.sub(lambda card: card[0].translate(_SWAPS[way]), position)
