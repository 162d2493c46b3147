"""A round of hands for training: dealt, played by the given players, and scored."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

import numpy as np

from spades_cli.engine.auction import Opening, Players, play_a_card, question_at
from spades_cli.engine.network import Network
from spades_cli.engine.simulator import Array
from spades_cli.engine.stakes import Ending, Margins, Stakes, ending
from spades_cli.engine.training.curriculum import dealt, some_holders, some_standing, some_table
from spades_cli.engine.training.examples import Labelled
from spades_cli.engine.win_model import standing_features
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import Standing, match_result, near_end, score_hand
from spades_cli.game.seating import PEOPLE, Levels
from spades_cli.game.seats import Team
from spades_cli.game.table import Table

TIE_BREAK = 0.1  # more than in play, so that a match which is all but decided still teaches
DEALS = 16  # at each table, since a new standing costs more to set up than a hand does to play
NUDGE = 15  # points by which a standing may differ, and its hand be played the same


@cache
def _far_from_the_end(rules: RuleSet) -> Stakes:
    return Stakes(rules, Standing(), PEOPLE)


class Hands:
    def __init__(
        self,
        net: Network,
        rng: np.random.Generator,
        count: int,
        seated: Callable[[random.Random], Levels],
        home_rules: float = 0,
    ) -> None:
        self.dice = random.Random(int(rng.integers(2**62)))
        # The match is judged a few standings at a time, at which NumPy is the quicker.
        self.net = Network({name: net.numbers(each) for name, each in net.weights.items()})
        self.at = np.arange(count) // DEALS
        self.starts = [
            some_table(self.dice, seated(self.dice), home_rules) for _ in range(self.at[-1] + 1)
        ]
        self.tables = [self.starts[n] for n in self.at]
        self.holders = np.array([some_holders(rng, table.rules) for table in self.tables])
        self.endings: list[Ending] = []
        self._stakes: dict[object, Stakes] = {}

    def stakes(self, table: Table) -> Stakes:
        if not near_end(table.rules, table.standing):
            return _far_from_the_end(table.rules)
        if (key := (table.rules, table.standing, table.levels)) not in self._stakes:
            self._stakes[key] = Stakes(*key, self.net, TIE_BREAK)
        return self._stakes[key]

    def margins(self, table: Table) -> Margins:
        return self.stakes(table).margins(table)

    def play(self, players: Players) -> None:
        """Afterwards `tables` have their bids, and `endings` say how each went."""
        hands, questions = dealt(self.tables, self.holders), list(map(question_at, self.starts))
        opening = Opening(questions, self.at, hands, np.zeros_like(hands), self.margins)
        tables = opening.finish(players)
        while not tables.finished:
            play_a_card(tables, players)
        self.tables = [opening.questions[n].table for n in opening.at]
        taken = tables.by_real_seat(tables.taken).T.tolist()
        self.endings = list(map(ending, self.tables, taken))

    def judged(self) -> Array:
        """[worth, net points or chance to win; hand] for North-South."""
        return np.hstack([self.stakes(table).judged(ends) for table, ends in self._by_table()])

    def _by_table(self) -> list[tuple[Table, list[Ending]]]:
        return [(t, self.endings[n * DEALS : (n + 1) * DEALS]) for n, t in enumerate(self.starts)]

    def match_examples(self, copies: int) -> Labelled:
        """One step of solving the match backward: a standing is worth what follows it.

        Each hand is scored from other standings too, at which it would have been played alike.
        """
        features, results = [], []
        for table, endings in self._by_table():
            rules, befores = table.rules, [each.standing for each in self._alike(table, copies)]
            pairs = list(product(befores, endings))
            afters = [score_hand(rules, *pair)[1] for pair in pairs]
            both = standing_features(rules, table.levels, [*befores, *afters])
            before, after = np.split(both, [len(befores)], -1)
            features.append((before.repeat(len(endings), -1), after))
            results += [match_result(rules, s, e) for s, (_, e) in zip(afters, pairs, strict=True)]
        before, after = (np.concatenate(each, -1) for each in zip(*features, strict=True))
        chance = 0.5 + 0.5 * np.tanh(self.net.numbers(self.net.match_scores(after)) / 2)
        labels = [r[0] == Team.NS if r else c for r, c in zip(results, chance, strict=True)]
        return Labelled(before, np.array(labels, np.float32))

    def _alike(self, table: Table, copies: int) -> Sequence[Table]:
        def kind(each: Table) -> tuple[bool, ...]:
            over = match_result(each.rules, each.standing) is not None
            return over, each.bids_itself, *map(each.trails, Team)

        others = []
        for _ in range(copies - 1):
            ns, ew = (each + self.dice.randint(-NUDGE, NUDGE) for each in table.standing.score)
            bags = some_standing(self.dice, table.rules).bags
            others.append(
                table._replace(standing=table.standing._replace(score=(ns, ew), bags=bags))
            )
        return [table, *(each for each in others if kind(each) == kind(table))]
