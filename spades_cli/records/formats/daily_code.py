"""A daily code is one person's result for a day, with every move, as a line to paste.

It holds no card. Each move is written as its place among the moves that were legal, so it means
something only beside that day's deal.
"""

import re
from contextlib import suppress
from datetime import date
from itertools import accumulate
from typing import NamedTuple

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game import daily
from spades_cli.game.actions import Claim
from spades_cli.game.cards import Card
from spades_cli.game.legality import legal_bids, legal_cards
from spades_cli.game.match import IllegalMove, Match, Step, step
from spades_cli.records.formats.sealed_text import sealed, unsealed

PREFIX = "daily1"
LONGEST = 1000
"""Of the text that a code is pasted with, only this many characters are read."""
_MISTYPED = "This daily code is mistyped or cut short. Copy the whole line again."


class DailyHand(NamedTuple):
    """This is how one person played one hand of a daily deal."""

    steps: list[Step]
    aided: bool
    par: tuple[int, ...]
    """These are what North-South and East-West scored with `expert` in that person's seat."""

    @property
    def points(self) -> tuple[int, ...]:
        return self.steps[-1].after.standing.score

    @property
    def against_par(self) -> int:
        return daily.margin(self.points) - daily.margin(self.par)


class DailyResult(NamedTuple):
    """This is how one person played the hands of a daily deal."""

    day: date
    hands: list[DailyHand]

    @property
    def against_par(self) -> int:
        return sum(hand.against_par for hand in self.hands)


class _PackedHand(msgspec.Struct, array_like=True):
    """These are the fields of one hand in a code. Their order is part of the format."""

    moves: bytes
    claimed_at: int
    """The rest were claimed after this many moves, or never if it is 0."""
    aided: bool
    par: tuple[int, int]


def _choices(match: Match) -> list[int] | list[Card]:
    """Return the legal bids or cards, in an order that no release may change."""
    view = match.mover
    return sorted(legal_bids(view)) if match.table.bidding else sorted(legal_cards(view))


def write_daily_code(result: DailyResult) -> str:
    hands = [_packed(hand) for hand in result.hands]
    return PREFIX + sealed(msgspec.msgpack.encode([result.day.toordinal(), hands]))


def _packed(hand: DailyHand) -> _PackedHand:
    """Pack a hand's moves as the digits of one number, each in the base of its count of choices."""
    number, moves = 0, [each for each in hand.steps if each.move]
    for made, move in reversed(list(zip(moves, daily.moves_in(moves), strict=True))):
        choices: list[object] = list(_choices(made.before))
        number = number * len(choices) + choices.index(move)
    claims = (s.before.table.moves_made for s in hand.steps if isinstance(s.command, Claim))
    packed = number.to_bytes((number.bit_length() + 7) // 8)
    return _PackedHand(
        packed, next(claims, 0), hand.aided, (hand.par[daily.US], hand.par[daily.THEM])
    )


def read_daily_code(pasted: str) -> DailyResult:
    """Return the result in a code, which may come with the rest of its message, or be wrapped."""
    if not (found := re.search(r"daily(\d)([a-z0-9\s]*)", pasted[:LONGEST].lower())):
        raise SpadesError(f"Give a friend's daily code, which is a long line that begins {PREFIX}.")
    if f"daily{found[1]}" != PREFIX:
        raise SpadesError("This daily code is mistyped, or from a newer release of spades.")
    for letters in accumulate(found[2].split()):
        with suppress(ValueError, OverflowError, IllegalMove):
            form = tuple[int, list[_PackedHand]]
            ordinal, hands = msgspec.msgpack.decode(unsealed(letters), type=form)
            if len(hands) == daily.HANDS:
                day = date.fromordinal(ordinal)
                return DailyResult(day, [_unpacked(day, *each) for each in enumerate(hands, 1)])
    raise SpadesError(_MISTYPED)


def _unpacked(day: date, hand: int, packed: _PackedHand) -> DailyHand:
    number, steps = int.from_bytes(packed.moves), [daily.dealt(day, hand)]
    while (match := steps[-1].after).in_play:
        if 0 < packed.claimed_at == match.table.moves_made and not match.table.claimed:
            steps.append(step(match, Claim(match.table.turn)))
        else:
            number, place = divmod(number, len(choices := _choices(match)))
            steps.append(step(match, daily.action_for(match, choices[place])))
    return DailyHand(steps, packed.aided, packed.par)
