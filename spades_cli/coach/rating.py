"""A rating, from the points that a player's first tries fall short of the best moves."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from spades_cli.coach.findings import FirstTry
from spades_cli.game.seating import Level

ENOUGH = 5  # hands, for a rating or any advice to be shown
FLAWLESS = 2000
A_POINT = 20  # of rating, for each point lost a hand
PLACES = {Level.EASY: 1100, Level.MEDIUM: 1500, Level.HARD: 1900, Level.EXPERT: 1950}
Hands = Sequence[Sequence[FirstTry]]


class Rating(NamedTuple):
    mean: int
    margin: int
    """Of 95%."""
    hands: int


def rated(hands: Hands) -> Hands:
    """Those in which the player made a move of their own."""
    return [tries for tries in hands if any(each.shortfall is not None for each in tries)]


def losses(hands: Hands, bidding: bool) -> list[float] | None:
    """Hand by hand, in the bidding or in the play. None if every such move was aided.

    Aided moves are taken to lose what the others do, and so the others' luck counts for more.
    """
    moves = [[each.shortfall for each in tries if each.bidding == bidding] for tries in hands]
    own, total = [x for hand in moves for x in hand if x is not None], sum(map(len, moves))
    if not own:
        return None if total else [0.0] * len(hands)
    usual, weight = fmean(own), total / len(own)
    return [sum(usual if x is None else usual + weight * (x - usual) for x in h) for h in moves]


def rating_of(hands: Hands) -> Rating | None:
    hands = rated(hands)
    bids, cards = losses(hands, bidding=True), losses(hands, bidding=False)
    if not (bids and cards):
        return None
    lost = [bid + card for bid, card in zip(bids, cards, strict=True)]
    return Rating(
        max(0, round(FLAWLESS - A_POINT * fmean(lost))), round(A_POINT * _margin(lost)), len(lost)
    )


def _margin(lost: list[float]) -> float:
    return 0
