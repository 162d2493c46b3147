"""A rating measures how many points a player's moves lose, compared with the best moves.

Its scale is checked against the results of eight computer players, by `make bench-rating`.
"""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from spades_cli.coach.findings import FirstTry
from spades_cli.game.seating import Level

ENOUGH = 5  # hands, for a rating or any advice to be shown
USEFUL_MARGIN = 200  # which is about half of the gap from `medium` to `easy` or to `hard`
A_NET_POINT = 20  # of rating, for each that a pair of such players gains in a hand
PLACES = {Level.EASY: 1090, Level.MEDIUM: 1480, Level.HARD: 1970, Level.EXPERT: 2060}
"""These are the ratings that the computer levels measure, in `make bench-rating`.

The place of `expert` is that of `hard`, plus its lead when both are judged in the same positions.
"""
NO_DEMERITS, A_DEMERIT = 1722, 164
FORGIVEN = 0.75
# A few hands seldom hold a player's worst, so their spread is pooled with the usual one.
USUAL_SPREAD, USUAL_HANDS = 4, 3
Hands = Sequence[Sequence[FirstTry]]


class Rating(NamedTuple):
    """A rating places a player on the scale of the computer levels."""

    mean: int
    margin: int
    """This is half the width of the rating's 95% interval."""
    hands: int

    @property
    def hands_wanted(self) -> int:
        """This is about how many more hands must be played before the rating is reliable."""
        return max(0, ceil(self.hands * (self.margin / USEFUL_MARGIN) ** 2) - self.hands)


def points_lost(tried: FirstTry) -> float:
    return tried.shortfall or 0


def demerit(tried: FirstTry) -> float:
    """Return how much one move counts against a rating.

    This is the square root of the points lost, so that one costly error does not dominate. To allow
    for hard positions, most of the same figure for an ordinary club player is subtracted.
    """
    return sqrt(points_lost(tried)) - FORGIVEN * sqrt(tried.par)


def rated(hands: Hands) -> Hands:
    """Return the hands that can be rated: those with a judged move that was made without help."""
    return [tries for tries in hands if any(each.shortfall is not None for each in tries)]


def counted_for_rating(hands: Hands) -> Hands:
    """Return consecutive hands as the rating counts them, so that asking for help cannot raise it.

    A player asks for help when they are likeliest to go wrong, so just leaving those moves out
    would flatter them. Instead the move counts as the worst one. After it, no move counts until the
    player has finished a hand with no help, so someone who is learning from hints is not rated.
    """
    counted: list[Sequence[FirstTry]] = []
    is_practising = bool(hands) and _first_help(hands[0]) is not None
    for tries in hands:
        place = _first_help(tries)
        if not is_practising:
            counted.append(tries if place is None else _charged_for_help(tries, place))
        is_practising = place is not None
    return rated(counted)


def _charged_for_help(tries: Sequence[FirstTry], place: int) -> list[FirstTry]:
    """Return a hand's moves, with this one counted as the worst and the later ones uncounted."""
    helped = tries[place]._replace(shortfall=tries[place].worst_loss)
    return [*tries[:place], helped, *(FirstTry(each.bidding) for each in tries[place + 1 :])]


def _first_help(tries: Sequence[FirstTry]) -> int | None:
    return next((place for place, each in enumerate(tries) if each.shortfall is None), None)


def by_hand(hands: Hands, bidding: bool, cost: Callable[[FirstTry], float]) -> list[float] | None:
    """Return the total cost of the player's bids, or of their card plays, in each hand.

    A move with no cost of its own is given the average cost of the others. Their distances from
    that average are scaled up, so that gaps do not make the rating look more certain. Return None
    if no move has a cost.
    """
    moves = [
        [
            None if each.shortfall is None else cost(each)
            for each in tries
            if each.bidding == bidding
        ]
        for tries in hands
    ]
    own, total = [x for hand in moves for x in hand if x is not None], sum(map(len, moves))
    if not own:
        return None if total else [0.0] * len(hands)
    usual, weight = fmean(own), total / len(own)
    return [sum(usual if x is None else usual + weight * (x - usual) for x in h) for h in moves]


def rating_of(hands: Hands) -> Rating | None:
    """Return the rating that consecutive hands give, or None if no bid or no card counts."""
    counted = counted_for_rating(hands)
    bids, cards = (by_hand(counted, bidding, demerit) for bidding in (True, False))
    if not (bids and cards):
        return None
    demerits, count = [bid + card for bid, card in zip(bids, cards, strict=True)], len(bids)
    squares = count * pvariance(demerits) + USUAL_HANDS * USUAL_SPREAD**2
    freedom = count - 1 + USUAL_HANDS
    margin = (1.96 + 2.6 / freedom) * sqrt(squares / freedom / count)  # close to Student's t
    mean = max(0, round(NO_DEMERITS - A_DEMERIT * fmean(demerits)))
    return Rating(mean, round(A_DEMERIT * margin), count)
