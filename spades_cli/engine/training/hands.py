"""Each round of training deals a batch of hands, has them played, and scores them."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from spades_cli.engine.bidding_simulator import Auction, BatchPlayers, call_turn_at, play_a_card
from spades_cli.engine.margins import Margins, margins_under
from spades_cli.engine.objective import nearness_to_end
from spades_cli.engine.simulator import Array, TableBatch
from spades_cli.engine.stakes import Stakes, distinct_outcomes, outcome
from spades_cli.engine.standings import Standings
from spades_cli.engine.styles import styles_of, usual_habits
from spades_cli.engine.training.curriculum import (
    hand_masks,
    random_holders,
    random_rule_sets,
    random_table,
)
from spades_cli.engine.training.examples import LabelledExamples, joined, picked
from spades_cli.engine.win_model import standing_features, win_chances
from spades_cli.game.form import Form
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.table import Table

T = TypeVar("T")
TIE_BREAK = 0.02
"""Near the end of a match, training gives points this weight beside the chance to win.

It is more than in real play, so that the networks still learn from a match that is all but decided.
"""
DEALS_PER_TABLE = 32
"""This many training hands in a row share the same rules, players and match score.

Setting those up takes longer than playing a hand.
"""
SCORE_JITTER = 15
"""To get more examples, a hand is reused with each side's score moved by up to this many points.

So small a change is assumed not to alter how the hand is played.
"""
BOLD_NIL_TRICKS = 3
"""At a bold table, whoever would bid this many tricks or fewer bids nil instead."""
Seated = Callable[[random.Random, Form], Levels]
"""Such a function picks the levels of the players at a table."""


@lru_cache(maxsize=32)
def far_from_the_end(rules: RuleSet) -> Stakes:
    """Return stakes that serve for any score at which only points count."""
    return Stakes(rules, Standing.opening(rules), PEOPLE)


class TrainingHands:
    """These are the `count` random hands of one round of training, in one form of the game.

    `auction` starts with a table for each hand, and self-play adds copies of them. `bold_share` of
    the tables are *bold*: weak hands bid nil there, as a person's may.
    """

    def __init__(
        self,
        form_name: str,
        rng: np.random.Generator,
        count: int,
        seated: Seated,
        bold_share: float = 0,
    ) -> None:
        self.rng = rng
        self.py_rng = random.Random(int(rng.integers(2**62)))
        rule_sets = random_rule_sets(self.py_rng, form_name, count // DEALS_PER_TABLE)
        self.form = form = rule_sets[0].form
        self.starts = [random_table(self.py_rng, r, seated(self.py_rng, form)) for r in rule_sets]
        self.start_of = np.arange(len(self.starts)).repeat(DEALS_PER_TABLE)
        """This says which of `starts` each hand was dealt at."""
        self.bold_starts = round(bold_share * len(self.starts))
        """This many of `starts`, from the first, are bold."""
        deals = [random_holders(rng, rules, DEALS_PER_TABLE) for rules in rule_sets]
        self.holders = np.concatenate(deals)
        self.styles = np.array([styles_of(form, table.levels) for table in self.starts]).T
        """These are the players' styles, indexed by seat number and start."""
        hands = np.concatenate(list(map(hand_masks, rule_sets, deals)), -1)
        call_turns = list(map(call_turn_at, self.starts))
        self.auction = Auction(call_turns, self.start_of, hands, np.zeros_like(hands), self.margins)
        self._stakes: dict[object, Stakes] = {}

    def __len__(self) -> int:
        return len(self.start_of)

    @property
    def network_shares(self) -> Array:
        """These are the shares of moves made as the network would, by seat number and start."""
        return np.array([usual_habits(self.form, t.levels).network_share for t in self.starts]).T

    @property
    def tables(self) -> list[Table]:
        """These are the distinct positions that the auction has reached."""
        return [call_turn.table for call_turn in self.auction.call_turns]

    def dares_nil(self, hand: Array | int, bid: Array | int) -> Array:
        """Return whether this bid is to be changed to nil, in the hand with this number."""
        return np.asarray((self.start_of[hand] < self.bold_starts) & (bid <= BOLD_NIL_TRICKS))

    def margins(self, tables: Sequence[Table]) -> list[Margins]:
        return self._by_stakes(
            tables, lambda stakes, index: margins_under(stakes, [tables[n] for n in index])
        )

    def play(self, players: BatchPlayers) -> TableBatch:
        """Play every hand, and return the finished tables."""
        tables = self.auction.finish(players)
        while tables.tricks_left:
            play_a_card(tables, players)
        return tables

    def worth(self, at: Array, taken: Array) -> Array:
        """Return what finished hands are worth, indexed by side and hand.

        `at` says which of `tables` has each hand's bids, and `taken` has its tricks by seat number.
        """
        tables, outcomes, index = distinct_outcomes(self.tables, at, taken)

        def worths(stakes: Stakes, some: list[int]) -> list[Array]:
            return list(stakes.worth(stakes.after([outcomes[n] for n in some])).T)

        return np.array(self._by_stakes(tables, worths)).T.take(index, 1)

    def _by_stakes(
        self, tables: Sequence[Table], work: Callable[[Stakes, list[int]], list[T]]
    ) -> list[T]:
        """Return a result for each table, by giving `work` the indices of those that are alike."""
        groups = defaultdict[Stakes, list[int]](list)
        for n, table in enumerate(tables):
            groups[self._stakes_at(table)].append(n)
        results: dict[int, T] = {}
        for stakes, index in groups.items():
            results.update(zip(index, work(stakes, index), strict=True))
        return [results[n] for n in range(len(tables))]

    def _stakes_at(self, table: Table) -> Stakes:
        rules = table.rules
        if (key := (id(rules), table.standing, table.levels)) not in self._stakes:
            self._stakes[key] = (
                Stakes(rules, table.standing, table.levels, TIE_BREAK)
                if nearness_to_end(rules, table.standing)
                else far_from_the_end(rules)
            )
        return self._stakes[key]

    def match_examples(self, at: Array, taken: Array, copies: int) -> LabelledExamples:
        """Return training examples for the network that estimates the chance to win the match.

        Each is the match score before a hand, labelled with the estimated chances after it. This is
        one step of fitted value iteration. Each hand is used `copies` times, from starting scores
        so close together that it would have been played the same. Bold tables are left out, since
        their nils are not the players' own.
        """
        tables = self.tables
        outcomes = list(map(outcome, [tables[n] for n in at], taken.T.tolist()))
        examples = []
        for number, start in list(enumerate(self.starts))[self.bold_starts :]:
            own = outcomes[number * DEALS_PER_TABLE :][:DEALS_PER_TABLE] * copies
            after = Standings.after_outcomes(start.rules, start.standing, own)
            moved = self.rng.integers(-SCORE_JITTER, SCORE_JITTER + 1, after.score.shape)
            before, after = (
                each._replace(score=each.score + moved)
                for each in (Standings.of(start.rules, start.standing), after)
            )
            has_won = after.winners()
            chances = np.where(has_won.any(0), has_won, win_chances(after, start.levels))
            every = LabelledExamples(standing_features(before, start.levels), chances)
            examples.append(picked(every, np.flatnonzero(~before.winners().any(0))))
        return LabelledExamples(*joined(examples))
