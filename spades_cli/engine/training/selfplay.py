"""In self-play the network learns what its moves are worth, by trying others on the same deal.

At each turn the network makes its best move. It may also *branch*: copy the table, and make another
move there. Both tables play on until the next trick is over. The gap between the
critic's verdicts is then an example of how much better or worse the other move is.
"""

import random
from typing import NamedTuple

import numpy as np

from spades_cli.engine.bid_inputs import CallBatch
from spades_cli.engine.features import card_features, inputs_of
from spades_cli.engine.network import Network
from spades_cli.engine.policy import call_scores, card_scores
from spades_cli.engine.simulator import Array, CardChoices, TableBatch, best_of, side_of
from spades_cli.engine.styles import Style
from spades_cli.engine.training.critic import (
    TRICK_UNIT,
    Verdict,
    critic_examples,
    critic_inputs,
    rotated,
)
from spades_cli.engine.training.examples import (
    CallExamples,
    CardExamples,
    Examples,
    joined,
    picked,
)
from spades_cli.engine.training.hands import TrainingHands
from spades_cli.engine.values import CALL_UNIT, CARD_UNIT, Values, call_values, card_values
from spades_cli.game.form import Form
from spades_cli.game.seating import Level, Levels

MIXED_TABLES, PLAYBOOK_SEATS = 0.5, 0.5
"""At this share of the tables, each seat has this chance of playing as `medium` does.

Left to themselves, networks come to bid and play in a code that no person could read. With no
partners every table is mixed, since there it matters more how the opponents really play.
"""
CURIOSITY = 0.25
"""A move is tried e times less often for each such share of its spread by which it trails the best.

So a gamble, such as a nil or a bid of ten for 200, is tried more than a move that surely loses.
"""
CARD_TRIES, CALL_TRIES = (1.0, 0.01), (0.5, 0.002)
"""These are the chances of trying a move that seems as good as the best, and a hopeless one."""
FOLLOWED_CARDS, FOLLOWED_CALLS = 0.06, 0.25
"""The hand goes on from this share of the branches, so that mistakes are met in training too."""
MOST_UNITS = 8
"""A result counts as no further from par than this many `Margins.unit`s."""


def self_play(net: Network, form_name: str, rng: np.random.Generator, count: int) -> Examples:
    """Play `count` hands, and return examples for the values of moves and for the critic."""
    return Explorer(net, rng, TrainingHands(form_name, rng, count, _random_levels)).play()


def _random_levels(py_rng: random.Random, form: Form) -> Levels:
    chance = PLAYBOOK_SEATS * (py_rng.random() < MIXED_TABLES or not form.has_partners)
    levels = (Level.MEDIUM if py_rng.random() < chance else Level.HARD for _ in form.seats)
    return form.by_seat(levels, None)


class Branches(NamedTuple):
    """These are the branches that were made at one turn, which await the critic's verdict."""

    tables: Array
    side: Array
    """This is the side that chose."""
    gains: Array
    """The verdict on each branch is to be written into this array of some examples."""
    places: Array | tuple[Array, ...]
    """It is to be written at these indices."""
    is_call: bool


class Explorer:
    """This plays one round of self-play, and collects its examples.

    The first tables are the hands themselves, and any after those are branches.
    """

    def __init__(self, net: Network, rng: np.random.Generator, hands: TrainingHands) -> None:
        self.net = net
        self.rng = rng
        self.hands = hands
        self.sides = len(hands.form.sides)
        self.hand_of = np.arange(len(hands))
        """This says which hand each table is, or is a branch of."""
        self.waiting: list[Branches] = []
        self.calls: list[CallExamples] = []
        self.cards: list[CardExamples] = []

    def play(self) -> Examples:
        """Play the hands to their end, and return the examples for each network."""
        hands = self.hands
        tables = hands.auction.finish(self)
        margins = hands.margins(hands.tables)
        self.units, self.pars = np.array([each[1:] for each in margins]).transpose(1, 2, 0)
        steps = []
        tables = self._play_a_trick(tables)
        while not tables.on_last_trick:
            verdict = self._verdict(tables)
            kept = self._tables_to_go_on_from()
            self._judge_branches(tables, verdict.expected)
            of_best_play = verdict.expected[:, : len(hands)]
            steps.append((picked(verdict, kept), of_best_play, kept < len(hands)))
            tables = self._play_a_trick(tables.pick(kept))
        taken = tables.by_seat_number(tables.taken_after_last_trick())
        at = tables.margins_index
        worth = (hands.worth(at, taken) - self.pars[:, at]) / self.units[:, at]
        final = np.vstack([worth.clip(-MOST_UNITS, MOST_UNITS), taken / TRICK_UNIT])
        self._judge_branches(tables, final)
        own = slice(len(hands))
        return {
            "play": joined(self.cards),
            "bid": joined(self.calls),
            "critic": critic_examples(steps, final[:, own], self.sides),
            "match": hands.match_examples(at[own], taken[:, own], copies=1),
        }

    def call(self, index: Array, tables: TableBatch, asked: CallBatch) -> Array:
        style = self._styles(index)[tables.turn, np.arange(len(index))]
        calls = call_scores(self.net, asked, style, in_full=True).argmax(0)
        own = np.flatnonzero((style == Style.NETWORK) & (index < len(self.hands)))
        if not len(own):
            return np.asarray(calls)
        seen, _, sound = picked(asked, own)
        values = Values(*map(self.net.to_array, call_values(self.net, seen)))
        best = Values(*(each[calls[own], np.arange(len(own))] for each in values))
        tried = self._is_tried(values, best, CALL_TRIES) & sound
        tried[calls[own], np.arange(len(own))] = False
        studied = np.flatnonzero(tried.any(0))
        gains = np.zeros(tried.shape, np.float32)
        self.calls.append(picked(CallExamples(seen, tried, calls[own], gains), studied))
        places = self.calls[-1].tried.nonzero()
        parents = own[studied][places[1]]
        self._note_branches(index[parents], tables.turn[parents], self.calls[-1].gain, places, True)
        self.hands.auction.call(self.hands.auction.copy(index[parents]), places[0])
        return np.asarray(calls)

    def card(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        """Choose a card to pass at each table, and pass others in new branches."""
        best, others = self._choose(index, tables, choices)
        if len(others):
            branches = self.hands.auction.copy(index[choices.table[others]])
            self.hands.auction.give(branches, choices.pick(others).as_masks())
        return best

    def _play_a_trick(self, tables: TableBatch) -> TableBatch:
        """Play a trick at each table, with other cards in new branches, and return them all."""
        for _ in range(tables.seats):
            choices = tables.playable()
            best, others = self._choose(np.arange(len(tables)), tables, choices)
            made = choices.pick(np.concatenate([best, others]))
            tables = tables.pick(made.table)
            tables.play_as_people_do(made.suit, made.place)
        return tables

    def _choose(
        self, index: Array, tables: TableBatch, choices: CardChoices
    ) -> tuple[Array, Array]:
        """Return the indices in `choices` of each table's best card, and of the others to try."""
        style = self._styles(index)[tables.turn, np.arange(len(index))]
        may_branch = (style == Style.NETWORK) & (index < len(self.hands))
        may_branch &= np.bincount(choices.table) > 1
        scores = np.zeros(len(choices.table), np.float32)
        if not may_branch.all():
            rest, theirs = choices.at(~may_branch)
            others = np.flatnonzero(~may_branch)
            scores[rest] = card_scores(self.net, tables.pick(others), theirs, style[others])
        if not may_branch.any():
            return best_of(scores, choices), np.zeros(0, int)
        where, own = choices.at(may_branch)
        some = tables.pick(np.flatnonzero(may_branch))
        seen, cards = inputs_of(some), card_features(some, own)
        values = Values(*map(self.net.to_array, card_values(self.net, seen, cards, own)))
        scores[where] = values.score
        best = best_of(values.score, own)
        tried = self._is_tried(values, Values(*(v[best][own.table] for v in values)), CARD_TRIES)
        tried[best] = False
        studied = np.bincount(own.table, tried) > 0
        kept = tried.copy()
        kept[best[studied]] = True
        kept = np.flatnonzero(kept)
        renumbered = own.pick(kept).at(studied)[1]
        gains = np.zeros(len(kept), np.float32)
        seen = picked(seen, np.flatnonzero(studied))
        self.cards.append(CardExamples(seen, cards.take(kept, 1), renumbered, ~tried[kept], gains))
        parents = choices.table[where[tried]]
        self._note_branches(index[parents], tables.turn[parents], gains, tried[kept], False)
        return best_of(scores, choices), where[tried]

    def _is_tried(self, values: Values, best: Values, chances: tuple[float, float]) -> Array:
        """Decide at random which moves to try beside the best one."""
        spread = np.hypot(np.exp(values.log_spread), np.exp(best.log_spread))
        closeness = np.exp(-np.abs(best.score - values.score) / (CURIOSITY * spread))
        chance = chances[0] * closeness * spread / (spread + 1) + chances[1]
        return np.asarray(self.rng.random(chance.shape) < chance)

    def _styles(self, index: Array) -> Array:
        """Return the players' styles at these tables, indexed by seat number and table."""
        return self.hands.styles.take(self.hands.start_of[self.hand_of[index]], 1)

    def _note_branches(
        self, hands: Array, seat: Array, gains: Array, places: Array | tuple[Array, ...], call: bool
    ) -> None:
        """Record that a branch of each of these hands is being added after the other tables."""
        tables = len(self.hand_of) + np.arange(len(hands))
        self.waiting.append(Branches(tables, side_of(self.hands.form, seat), gains, places, call))
        self.hand_of = np.concatenate([self.hand_of, hands])

    def _verdict(self, tables: TableBatch) -> Verdict:
        """Return what the critic expects of each table."""
        seen = critic_inputs(tables, self._styles(np.arange(len(tables))))
        outputs = self.net.to_array(self.net.head("critic", seen)).T
        expected = rotated(outputs, self.sides, -tables.turn)
        taken = tables.by_seat_number(tables.taken) / TRICK_UNIT
        expected[self.sides :] += taken
        return Verdict(seen, tables.turn, taken, expected)

    def _judge_branches(self, tables: TableBatch, expected: Array) -> None:
        """Write into the examples how much better each branch stands than its hand, and drop it."""
        units, pars = (each[:, tables.margins_index] for each in (self.units, self.pars))
        worth = pars + units * expected[: self.sides]
        for branch, side, gains, places, is_call in self.waiting:
            hand = self.hand_of[branch]
            unit = CALL_UNIT if is_call else CARD_UNIT * units[side, hand]
            gains[places] = (worth[side, branch] - worth[side, hand]) / unit
        self.waiting = []
        self.hand_of = np.arange(len(self.hands))

    def _tables_to_go_on_from(self) -> Array:
        """Return a table for each hand, which is now and then one of its branches."""
        kept = np.arange(len(self.hands))
        for each in self.waiting:
            share = FOLLOWED_CALLS if each.is_call else FOLLOWED_CARDS
            followed = self.rng.permutation(each.tables[self.rng.random(len(each.tables)) < share])
            kept[self.hand_of[followed]] = followed
        return kept
