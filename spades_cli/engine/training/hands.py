"""Each round of training deals a batch of hands, has them played, and scores them."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

import numpy as np

from spades_cli.engine.bidding_simulator import Auction, BatchPlayers, call_turn_at, play_a_card
from spades_cli.engine.network import Network
from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import Margins, Outcome, Stakes, outcome
from spades_cli.engine.training.curriculum import (
    hand_masks,
    random_holders,
    random_standing,
    random_table,
)
from spades_cli.engine.training.examples import LabelledExamples
from spades_cli.engine.win_model import standing_features
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, match_result, near_end, score_hand
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.seats import TEAMS, Side
from spades_cli.game.table import Table

TIE_BREAK = 0.1
"""Near the end of a match, training gives points this weight beside the chance to win.

It is more than in real play, so that the networks still learn from a match that is all but decided.
"""
DEALS_PER_TABLE = 16
"""This many training hands in a row share the same rules, players and match score.

Setting those up takes longer than playing a hand.
"""
SCORE_JITTER = 15
"""To get more examples, a hand is reused with each side's score moved by up to this many points.

So small a change is assumed not to alter how the hand is played.
"""


@cache
def _far_from_the_end(rules: RuleSet) -> Stakes:
    return Stakes(rules, Standing(), PEOPLE)


class TrainingHands:
    """These are the `count` random hands of one round of training.

    `seated` is a function that picks the levels of the four players. Call `play` first, and then
    `evaluate` or `match_examples`.
    """

    def __init__(
        self,
        net: Network,
        rng: np.random.Generator,
        count: int,
        seated: Callable[[random.Random], Levels],
        home_rules: float = 0,
    ) -> None:
        self.py_rng = random.Random(int(rng.integers(2**62)))
        # The win model is run on a few standings at a time, for which NumPy beats PyTorch.
        self.net = Network({name: net.to_array(each) for name, each in net.weights.items()})
        self.at = np.arange(count) // DEALS_PER_TABLE
        self.starts = [
            random_table(self.py_rng, seated(self.py_rng), home_rules)
            for _ in range(self.at[-1] + 1)
        ]
        self.tables = [self.starts[n] for n in self.at]
        self.holders = np.array([random_holders(rng, table.rules) for table in self.tables])
        self.outcomes: list[Outcome] = []
        self._stakes: dict[object, Stakes] = {}

    def stakes(self, table: Table) -> Stakes:
        if not near_end(table.rules, table.standing):
            return _far_from_the_end(table.rules)
        if (key := (table.rules, table.standing, table.levels)) not in self._stakes:
            self._stakes[key] = Stakes(*key, self.net, TIE_BREAK)
        return self._stakes[key]

    def margins(self, table: Table) -> Margins:
        return self.stakes(table).margins(table)

    def play(self, players: BatchPlayers) -> None:
        """Play every hand, leaving the bids in `tables` and the results in `outcomes`."""
        hands = hand_masks(self.tables, self.holders)
        call_turns = list(map(call_turn_at, self.starts))
        auction = Auction(call_turns, self.at, hands, np.zeros_like(hands), self.margins)
        tables = auction.finish(players)
        while not tables.finished:
            play_a_card(tables, players)
        self.tables = [auction.call_turns[n].table for n in auction.at]
        taken = tables.by_real_seat(tables.taken).T.tolist()
        self.outcomes = list(map(outcome, self.tables, taken))

    def evaluate(self) -> Array:
        """Return how well each hand went for North-South, as three rows.

        They hold the value that training maximises, the points gained on East-West, and the chance
        to win the match.
        """
        return np.hstack([self.stakes(table).evaluate(ends) for table, ends in self._by_table()])

    def _by_table(self) -> list[tuple[Table, list[Outcome]]]:
        """Return the hands' results in groups, each with the table (rules and score) they share."""
        return [
            (t, self.outcomes[n * DEALS_PER_TABLE : (n + 1) * DEALS_PER_TABLE])
            for n, t in enumerate(self.starts)
        ]

    def match_examples(self, copies: int) -> LabelledExamples:
        """Return training examples for the network that estimates the chance to win the match.

        Each is the match score before a hand, labelled with the estimated chance to win after it.
        This is one step of fitted value iteration. Each hand is reused with up to `copies` starting
        scores, so close together that it would have been played the same.
        """
        features, results = [], []
        for table, outcomes in self._by_table():
            rules = table.rules
            befores = [each.standing for each in self._similar_tables(table, copies)]
            pairs = list(product(befores, outcomes))
            afters = [score_hand(rules, *pair)[1] for pair in pairs]
            both = standing_features(rules, table.levels, [*befores, *afters])
            before, after = np.split(both, [len(befores)], -1)
            features.append((before.repeat(len(outcomes), -1), after))
            results += [match_result(rules, s, e) for s, (_, e) in zip(afters, pairs, strict=True)]
        before, after = (np.concatenate(each, -1) for each in zip(*features, strict=True))
        chance = 0.5 + 0.5 * np.tanh(self.net.to_array(self.net.match_scores(after)) / 2)
        labels = [r[0] == Side.NS if r else c for r, c in zip(results, chance, strict=True)]
        return LabelledExamples(before, np.array(labels, np.float32))

    def _similar_tables(self, table: Table, copies: int) -> Sequence[Table]:
        """Return the table, and up to `copies - 1` copies with nearby scores and random bags."""

        def kind(each: Table) -> tuple[bool, ...]:
            over = match_result(each.rules, each.standing) is not None
            return over, each.bids_itself, *map(each.trails, TEAMS)

        others = []
        for _ in range(copies - 1):
            ns, ew = (
                each + self.py_rng.randint(-SCORE_JITTER, SCORE_JITTER)
                for each in table.standing.score
            )
            bags = random_standing(self.py_rng, table.rules).bags
            others.append(
                table._replace(standing=table.standing._replace(score=(ns, ew), bags=bags))
            )
        return [table, *(each for each in others if kind(each) == kind(table))]
