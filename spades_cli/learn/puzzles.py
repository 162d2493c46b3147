"""This module defines a practice puzzle, and supplies the ready-made ones.

A puzzle can be set up at once, without running the search engine.
"""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import msgspec

from spades_cli.coach.findings import ReviewedHand
from spades_cli.errors import SpadesError
from spades_cli.explain.technique_pages import puzzle_positions
from spades_cli.game.actions import Action
from spades_cli.game.cards import SUITS
from spades_cli.game.table import View
from spades_cli.learn.counting_puzzles import QUESTIONS, Question, questions
from spades_cli.learn.course import LEARNER
from spades_cli.learn.whole_hands import CHALLENGES, challenge_codes, hand_from
from spades_cli.records.formats.bot_protocol import read_position, write_position
from spades_cli.records.record import Record
from spades_cli.techniques.equal_cards import equals
from spades_cli.techniques.playbook import by_the_playbook

_SIDE_SUITS = "HDC"
_SWAPS = [str.maketrans(_SIDE_SUITS, "".join(each)) for each in permutations(_SIDE_SUITS)]
_CARD = re.compile(r'"[2-9TJQKA][HDC]"')


class Puzzle(NamedTuple):
    """A puzzle is a position with a best move to find, a question to answer, or a hand to play."""

    name: str
    """The user's attempts are saved under this name, from which the puzzle can be rebuilt.

    It is the position, as the player sees it, in JSON. For a card-counting question, the kind of
    question and the suit come first. For a whole hand, it is the challenge and the hand's code.
    """
    view: View
    idea: str
    """This is the id of the technique, the kind of question or the challenge that it practises."""
    question: Question | None = None
    hand: ReviewedHand | None = None
    """If the puzzle is one of the user's own mistakes, this is the hand that it comes from."""
    missed_before: bool = False
    whole_hand: Record | None = None
    """If the puzzle is to play a hand out, this is the hand as it starts."""

    @classmethod
    def named(cls, name: str) -> "Puzzle":
        """Rebuild a puzzle from its name, or raise `SpadesError` if the name is damaged."""
        if name.startswith("{"):
            view = read_position(name)
            return cls(name, view, by_the_playbook(view).technique)
        idea, _, rest = name.partition(" ")
        if idea in CHALLENGES:
            hand = hand_from(rest)
            return cls(name, hand.end.view(LEARNER), idea, whole_hand=hand)
        suit, _, position = rest.partition(" ")
        question = None
        if idea in QUESTIONS and suit in tuple(SUITS):
            question = QUESTIONS[idea].ask(read_position(position), suit)
        if question is None:
            raise SpadesError("This names no puzzle.")
        return cls(name, question.view, idea, question)

    def misses_the_idea(self, action: Action) -> bool:
        """Return whether the puzzle was chosen to practise a technique that gives another move."""
        if self.hand or self.missed_before:  # These may be the user's own positions.
            return False
        return by_the_playbook(self.view).action not in equals(self.view, action)


class _Cards(msgspec.Struct, frozen=True):
    """These fields of a position's JSON identify it: the player's cards, and the cards played."""

    hand: frozenset[str]
    plays: tuple[tuple[str, str], ...]


def identity(name: str) -> object:
    """Return a key by which to tell whether two saved puzzle names stand for the same position.

    A name contains the position as JSON. Different releases wrote the rules and the players
    differently, so only the cards are compared. For a blind bid, where no card is seen, and for a
    card-counting question, the key is the whole name.
    """
    try:
        return msgspec.json.decode(name, type=_Cards) if '"ask": "blind' not in name else name
    except msgspec.DecodeError:
        return name


def stock(idea: str, seed: int) -> Iterator[Puzzle]:
    """Yield the ready-made puzzles for one technique, kind of question or challenge.

    A technique's puzzles are stored positions in which the engine agreed with it. Card-counting
    questions are dealt from the seed, without end.
    """
    if idea in QUESTIONS:
        for each in questions(idea, seed):
            yield Puzzle(f"{idea} {each.suit} {write_position(each.view)}", each.view, idea, each)
    elif idea in CHALLENGES:
        yield from (Puzzle.named(f"{idea} {code}") for code in challenge_codes(idea))
    else:
        yield from (Puzzle(write_position(view), view, idea) for view in puzzle_positions(idea))


def disguises(puzzle: Puzzle) -> list[Puzzle]:
    """Return a technique's puzzle with hearts, diamonds and clubs exchanged in each way that works.

    They are for when the stock has run out. Any other puzzle is returned as it is.
    """
    if puzzle.question or puzzle.whole_hand:
        return [puzzle]
    swapped = (Puzzle.named(_swapped(puzzle.name, way)) for way in range(len(_SWAPS)))
    return [each for each in swapped if each.idea == puzzle.idea]  # Suits break some ties.


def _swapped(position: str, way: int) -> str:
    """Return a position's JSON with hearts, diamonds and clubs permuted in one of the six ways."""
    return _CARD.sub(lambda card: card[0].translate(_SWAPS[way]), position)
