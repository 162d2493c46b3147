"""Each round of training deals a batch of hands, has them played, and scores them."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

import numpy as np

from spades_cli.engine.auction import Auction, BatchPlayers, call_turn_at, play_a_card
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
from spades_cli.game.seats import Team
from spades_cli.game.table import Table

TIE_BREAK = 0.1
"""Points weigh more here than in play, so that a match which is all but decided still teaches."""
DEALS_PER_TABLE = 16
"""This many hands share each starting table, since a new standing costs more to set up than a hand
does to play."""
SCORE_JITTER = 15
"""A hand is taken to be played the same from a standing that differs by up to this many points."""


@cache
def _far_from_the_end(rules: RuleSet) -> Stakes:
    return Stakes(rules, Standing(), PEOPLE)


class TrainingHands:
    """These are the `count` random hands of one round of training.

    `seated` draws the levels of the players at each starting table. Call `play` first, and then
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
        """Return three rows for North-South: each hand's worth, net points and chance to win."""
        return np.hstack([self.stakes(table).evaluate(ends) for table, ends in self._by_table()])

    def _by_table(self) -> list[tuple[Table, list[Outcome]]]:
        """Return each starting table with the outcomes of the hands that were dealt at it."""
        return [
            (t, self.outcomes[n * DEALS_PER_TABLE : (n + 1) * DEALS_PER_TABLE])
            for n, t in enumerate(self.starts)
        ]

    def match_examples(self, copies: int) -> LabelledExamples:
        """Return examples for the win model, each labelled with the chance to win after its hand.

        This is one step of fitted value iteration: a standing is worth what follows it. Each hand
        is scored from up to `copies` standings, at all of which it would have been played alike.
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
        labels = [r[0] == Team.NS if r else c for r, c in zip(results, chance, strict=True)]
        return LabelledExamples(before, np.array(labels, np.float32))

    def _similar_tables(self, table: Table, copies: int) -> Sequence[Table]:
        """Return the table, and up to `copies - 1` more whose standings differ a little."""

        def kind(each: Table) -> tuple[bool, ...]:
            over = match_result(each.rules, each.standing) is not None
            return over, each.bids_itself, *map(each.trails, Team)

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
