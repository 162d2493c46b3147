"""A score pad scores a match that is played with real cards, from its bids and tricks alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from spades_cli.game.form import Form
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, ScoreLine, Standing, match_result, score_hand
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.game.table import Phase, Table

MOST_HANDS = 200
Figures = tuple[int | None, ...]
"""This type has a bid or a count of tricks for each seat, or is empty until they are written.

Where one figure stands for a whole side, one partner has it and the other has None.
"""


class PadHand(NamedTuple):
    """This is all that is written on a score pad about one hand."""

    bids: Figures = ()
    blind: frozenset[Seat] = frozenset()
    took: Figures = ()
    reneges: tuple[Seat, ...] = ()
    adjustments: tuple[tuple[Side, int], ...] = ()
    """Each is a side, with the points that the table has agreed to add to its score."""

    def adjusted(self, side: Side, points: int) -> "PadHand":
        """Return the hand with these points added to any that the side has been given already."""
        given = dict(self.adjustments)
        given[side] = given.get(side, 0) + points
        return self._replace(adjustments=tuple((s, given[s]) for s in Side if given.get(s)))


class ScoredHand(NamedTuple):
    """This is a finished hand of a score pad, with what it scored."""

    number: int
    written: PadHand
    table: Table
    """This holds the dealer, the bids and the tricks, and the score from before the hand."""
    lines: tuple[ScoreLine, ...]
    standing: Standing
    result: tuple[Side, Rule] | None
    """If the hand ended the match, this is the winner and the rule that says so."""


@dataclass(frozen=True)
class Pad:
    """A pad holds the players' names and what was written of each hand. It never changes.

    Scores are worked out from the hands, so correcting one hand corrects all the later totals.

    >>> pad = Pad.new(RuleSet(), ["Ann", "Bo", "Cy", "Di"])
    >>> pad = pad.with_hand(1, PadHand(bids=(3, 4, 2, 0), took=(4, 5, 4, 0)))
    >>> pad.standing.score, pad.standing.bags
    ((53, 141), (3, 1))
    >>> pad.players[pad.dealer(pad.number)]
    'Ann'
    """

    rules: RuleSet
    players: tuple[str, ...]
    """These are the players' names, indexed by seat."""
    start: Standing
    first_dealer: Seat = Seat.W
    title: str = ""
    hands: tuple[PadHand, ...] = ()

    @classmethod
    def new(cls, rules: RuleSet, players: Sequence[str]) -> "Pad":
        """Return an empty pad for these players, who are named clockwise from the first to bid."""
        return cls(rules, rules.form.by_seat(players, ""), Standing.opening(rules))

    @property
    def form(self) -> Form:
        return self.rules.form

    @property
    def names(self) -> dict[Seat, str]:
        """These are the players' names, in the order in which they were given."""
        return {seat: self.players[seat] for seat in self.form.seats}

    @property
    def blank(self) -> "Pad":
        """This is the pad as it was before anything was written on it."""
        return replace(self, hands=())

    def hand(self, number: int) -> PadHand:
        """Return what is written of the hand with this number, which is nothing for a new one."""
        return self.hands[number - 1] if number <= len(self.hands) else PadHand()

    def with_hand(self, number: int, hand: PadHand) -> "Pad":
        """Return the pad with a hand added or replaced. Nothing is checked."""
        return replace(self, hands=(*self.hands[: number - 1], hand, *self.hands[number:]))

    def dealer(self, number: int) -> Seat:
        return self.form.clockwise(self.first_dealer, number - 1)

    @cached_property
    def scored(self) -> list[ScoredHand]:
        """These are the finished hands, as far as the one that ended the match.

        A correction may show that the match was over earlier. The hands after that do not count.
        """
        scored: list[ScoredHand] = []
        for number, hand in enumerate(self.hands, 1):
            if not hand.took or (scored and scored[-1].result):
                break
            scored.append(self._score(number, scored[-1].standing if scored else self.start))
        return scored

    def _score(self, number: int, before: Standing) -> ScoredHand:
        hand, dealer = self.hand(number), self.dealer(number)
        bids, taken = hand.bids or (None,) * 4, tuple([each or 0 for each in hand.took])
        results = [
            BidResult(bids[seat], taken[seat], seat in hand.blind, hand.reneges.count(seat))
            for seat in SEATS
        ]
        lines, after = score_hand(self.rules, before, results)
        lines += tuple(ScoreLine(side, Rule.ADJUSTMENT, n) for side, n in hand.adjustments)
        after = _adjusted(after, hand)
        table = Table(
            self.rules, before, dealer, dealer, Phase.FINISHED, bids, hand.blind, taken=taken
        )
        return ScoredHand(
            number, hand, table, lines, after, match_result(self.rules, after, results)
        )

    @property
    def winner(self) -> Side | None:
        result = self.scored[-1].result if self.scored else None
        return result[0] if result else None

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def number(self) -> int:
        """This is the number of the hand that is being played, or is next to be."""
        return len(self.scored) + 1

    @property
    def standing(self) -> Standing:
        """This holds the score now, with any adjustment made since the last hand was scored."""
        last = self.scored[-1].standing if self.scored else self.start
        return last if self.over else _adjusted(last, self.hand(self.number))

    def table_before(self, number: int) -> Table:
        """Return the table as it was dealt for this hand, which is `number` or an earlier one."""
        standing = self.scored[number - 2].standing if number > 1 else self.start
        table = Table.dealt(self.rules, standing, self.dealer(number))
        # An adjustment that was made before the bidding counts toward who may bid blind.
        is_open = number == self.number and not table.bids_itself
        return Table.dealt(self.rules, self.standing, table.dealer) if is_open else table


def _adjusted(standing: Standing, hand: PadHand) -> Standing:
    if not hand.adjustments:
        return standing
    score = list(standing.score)
    for side, points in hand.adjustments:
        score[side] += points
    return standing._replace(score=tuple(score))
