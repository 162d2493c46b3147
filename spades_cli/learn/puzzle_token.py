"""This module packs a puzzle into one word, so that a page can come back to it after a restart."""

import zlib
from base64 import b32decode, b32encode

import msgspec

from spades_cli.coach.progress import Progress
from spades_cli.errors import SpadesError
from spades_cli.learn.drill_themes import IDEAS
from spades_cli.learn.puzzles import Puzzle
from spades_cli.learn.scheduler import is_hidden
from spades_cli.store.log import Log


class _Packed(msgspec.Struct, array_like=True):
    """These are a puzzle's name, and what the name alone does not tell."""

    name: str
    idea: str
    missed_before: bool
    own_hand: tuple[int, int] | None
    """If the puzzle is one of the user's own mistakes, these number its match and its hand."""


def token_of(puzzle: Puzzle) -> str:
    own_hand = puzzle.hand and (puzzle.hand.match, puzzle.hand.hand)
    packed = _Packed(puzzle.name, puzzle.idea, puzzle.missed_before, own_hand)
    return b32encode(zlib.compress(msgspec.json.encode(packed))).decode()


def puzzle_from(token: str, log: Log) -> Puzzle:
    """Return the puzzle in a token, or raise an error if it can no longer be shown."""
    gone = SpadesError("That puzzle cannot be found.")
    try:
        packed = msgspec.json.decode(zlib.decompress(b32decode(token.upper())), type=_Packed)
    except (ValueError, zlib.error, msgspec.DecodeError):
        raise gone from None
    puzzle = Puzzle.named(packed.name)
    if packed.idea not in IDEAS or is_hidden(puzzle, log):
        raise gone
    reviewed = Progress.of(log).reviewed if packed.own_hand else []
    hand = next((each for each in reviewed if (each.match, each.hand) == packed.own_hand), None)
    return puzzle._replace(idea=packed.idea, missed_before=packed.missed_before, hand=hand)
