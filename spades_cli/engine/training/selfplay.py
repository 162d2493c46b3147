"""In self-play the network plays all four seats, and each choice is judged by what followed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spades_cli.engine.bid_inputs import BLIND, LOOK, CallBatch, call_outputs
from spades_cli.engine.features import Inputs, card_features, inputs_of
from spades_cli.engine.network import Network
from spades_cli.engine.policy import call_scores
from spades_cli.engine.simulator import Array, CardChoices, TableBatch, best_of
from spades_cli.engine.styles import Style
from spades_cli.engine.training.examples import (
    CallExamples,
    CardExamples,
    Examples,
    LabelledExamples,
    joined,
    picked,
)
from spades_cli.engine.training.hands import TIE_BREAK, TrainingHands
from spades_cli.engine.training.torch_network import critic_inputs
from spades_cli.game.seating import Level
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Table

OBVIOUS = 0.1
"""A choice of card is obvious if the network gives all the other cards less chance than this.

The more obvious a choice is, the more often it may be left out of the training examples.
"""
CARELESS_SHARE = 0.1
"""In this share of the training hands, one seat is made to play erratically.

The network thus learns to cope with a human partner's mistakes.
"""
BIDS_TIE_BREAK = 0.02
BLIND_TRY_SHARE = 0.05
"""This share of the chances to bid blind is taken, whatever the bid seems to be worth."""
BOLD_BID_SHARE = 0.15
"""This share of the bids over five is pushed upward, to learn what a rare hand is worth."""


@dataclass(frozen=True)
class SelfPlay:
    """This holds the settings for one stage of training in which the network plays against itself.

    Call it like a function to play a batch of hands and get training examples.
    """

    forced_nils: float
    """This share of weak hands is made to bid nil at first, so the network learns to play one.

    The share falls as the stage of training goes on.
    """
    obvious_studied: float
    """Of the card choices that the network is sure of, this share is kept as training examples."""
    trace: float
    """This is the lambda of generalised advantage estimation.

    At 1, a move is judged only by the hand's final result. At 0, it is judged only by the result
    that is predicted at the next recorded turn.
    """
    home_rules: float = 0
    """This share of the training hands uses a popular house rule, such as playing with jokers."""
    playbook_bidders: float = 0
    """This share of the seats bids as `medium` does."""
    tens: float = 0
    """Where a team bid of ten scores 200, this share of team bids of 8 or 9 is raised to ten."""

    def __call__(self, net: Network, rng: np.random.Generator, count: int, done: float) -> Examples:
        hands = TrainingHands(net, rng, count, lambda _: (Level.HARD,) * 4, self.home_rules)
        learner = ExploringPlayers(net, rng, hands.tables, self, done)
        hands.play(learner)
        return learner.examples(hands) | {"match": hands.match_examples(copies=1)}


class RecordedTurn(NamedTuple):
    """This keeps one turn from many training hands, so it can be judged once they are scored."""

    table: Array
    seat: Array
    careful: Array
    """This is false where the player was one that training makes play erratically on purpose."""
    value: Array
    """This is the hand's result for the player to move, as predicted by the critic network."""
    critic_seen: Inputs
    """These inputs show all four hands to the critic, the network that predicts the result."""


class ExploringPlayers:
    """This plays every seat of many training hands, and records the moves as examples.

    It mostly follows the network, but adds randomness so that other moves get tried.
    """

    def __init__(
        self,
        net: Network,
        rng: np.random.Generator,
        tables: list[Table],
        settings: SelfPlay,
        done: float,
    ) -> None:
        self.net = net
        self.rng = rng
        self.settings = settings
        self.done = done
        count = len(tables)
        seat_rng = rng.spawn(1)[0]
        self.careless_seat = np.where(
            rng.random(count) < CARELESS_SHARE, rng.integers(4, size=count), -1
        )
        self.by_playbook = seat_rng.random((count, 4)) < settings.playbook_bidders
        self.stretches = seat_rng.random(count) < [
            settings.tens * t.rules.ten_for_200 for t in tables
        ]
        self.calls: list[tuple[RecordedTurn, CallExamples]] = []
        self.cards: list[tuple[RecordedTurn, CardExamples]] = []

    def _turn(self, critic: str, index: Array, tables: TableBatch, seen: Inputs) -> RecordedTurn:
        """Return a record of this turn, with a network's prediction of the hand's result."""
        critic_seen = critic_inputs(tables, seen)
        value = self.net.to_array(self.net.head(critic, critic_seen))[:, 0]
        return RecordedTurn(
            index, tables.turn, self.careless_seat[index] != tables.turn, value, critic_seen
        )

    def call(self, index: Array, tables: TableBatch, asked: CallBatch) -> Array:
        turn = self._turn("critic.bid", index, tables, asked.seen)
        rng = self.rng
        size = len(index)
        values = self.net.to_array(call_outputs(self.net, asked.seen)[0]).T
        temperature = np.where(turn.careful, 0.05 - 0.025 * self.done, 0.15)
        scores = values + rng.gumbel(size=values.shape) * temperature
        usual = 1 + values[1:LOOK].argmax(0)
        # Left alone, a learner gives up nil before it has learnt to play one.
        forced = 0.003 + (usual <= 2) * max(0.02, self.settings.forced_nils - 2 * self.done)
        scores[0, rng.random(size) < forced] = np.inf
        scores[:LOOK] += (
            0.2 * np.arange(LOOK)[:, None] * (rng.random(size) < BOLD_BID_SHARE * (usual > 5))
        )
        to_ten = 10 - tables.bids[2]
        stretched = self.stretches[index] & (tables.bids[2] >= 0) & np.isin(to_ten - usual, (1, 2))
        scores[to_ten[stretched], stretched] = np.inf
        tries = rng.random(size) < BLIND_TRY_SHARE
        scores[BLIND:] += tries * (100 + 0.25 * rng.gumbel(size=scores[BLIND:].shape))
        calls = np.where(asked.sound, scores, -np.inf).argmax(0)
        if self.by_playbook.any():
            playbook_scores = call_scores(
                self.net, asked._replace(style=np.full(size, Style.PLAYBOOK))
            )
            calls = np.where(self.by_playbook[index, tables.turn], playbook_scores.argmax(0), calls)
        self.calls.append(
            (turn, CallExamples(asked.seen, asked.sound, calls, *np.zeros((2, size))))
        )
        return np.asarray(calls)

    def card(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        chosen = choices.starts()
        has_choice = np.bincount(choices.table) > 1
        if has_choice.any():
            where, theirs = choices.at(has_choice)
            some = has_choice.nonzero()[0]
            chosen[some] = where[self._choose(index[some], tables.pick(some), theirs)]
        return chosen

    def _choose(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        """Choose a card at each table and return its index, keeping some as training examples."""
        seen = inputs_of(tables)
        cards = card_features(tables, choices)
        starts = choices.starts()
        scores = self.net.to_array(self.net.card_scores("play", seen, cards, choices))
        log_chances = scores - np.logaddexp.reduceat(scores, starts)[choices.table]
        uncertainty = 1 - np.exp(np.maximum.reduceat(log_chances, starts)) + (tables.to_give > 0)
        studied = (
            self.rng.random(len(index)) < self.settings.obvious_studied + uncertainty / OBVIOUS
        )
        # A slip that makes no example would only add noise to the others.
        noise = np.where(self.careless_seat[index] == tables.turn, 2.5, studied)[choices.table]
        best = best_of(scores + noise * self.rng.gumbel(size=len(scores)), choices)
        if len(some := np.flatnonzero(studied)):
            one_hot = np.isin(np.arange(len(scores)), best, kind="table")
            made = CardExamples(seen, cards, choices, one_hot, log_chances[best], 0.0 * index)
            made = picked(made, some)
            self.cards.append(
                (self._turn("critic", index[some], tables.pick(some), made.seen), made)
            )
        return best

    def examples(self, hands: TrainingHands) -> Examples:
        """Return the training examples from the hands, once they have all been played.

        They are for the card and bidding networks, and for the two that predict a hand's result.
        """
        worth, points, _ = hands.evaluate()
        unit, par = np.array([hands.margins(table)[1:] for table in hands.tables]).T
        returns = ((worth - par) / unit).clip(-4, 4)
        values = _estimate_advantages(self.cards, returns, self.settings.trace)
        # A desperate bid gives up many points, which must not hide what it does for the match.
        late = np.array([hands.stakes(table).near_end for table in hands.tables])
        for_bids = par + unit * returns - late * (TIE_BREAK - BIDS_TIE_BREAK) * points
        bid_values = _estimate_advantages(self.calls, for_bids / 100, self.settings.trace)
        taken = np.array([[end[seat].tricks for seat in SEATS] for end in hands.outcomes]).T
        for turn, example in self.calls:
            own, partners = taken[turn.seat, turn.table], taken[turn.seat ^ 2, turn.table]
            example.tricks[:] = own + partners * (example.call > BLIND)
        return {
            "play": joined([example for _, example in self.cards]),
            "bid": joined(
                [picked(each, np.flatnonzero(turn.careful)) for turn, each in self.calls]
            ),
            "critic": values,
            "critic.bid": bid_values,
        }


def _estimate_advantages(
    turns: list[tuple[RecordedTurn, CardExamples]] | list[tuple[RecordedTurn, CallExamples]],
    returns: Array,
    trace: float,
) -> LabelledExamples:
    """Record in each example how much better than predicted its move turned out.

    Return the examples for the critic, the network that made the predictions. This is generalised
    advantage estimation, from the last turn back to the first. `returns` starts as each hand's
    result for North-South, and is changed in place into the lambda-return.
    """
    targets = []
    for turn, example in turns[::-1]:
        sign = 1 - 2 * (turn.seat & 1)
        target = returns[turn.table] * sign
        example.advantage[:] = (target - turn.value) * turn.careful
        returns[turn.table] = (trace * target + (1 - trace) * turn.value) * sign
        targets.append(LabelledExamples(turn.critic_seen, target))
    return LabelledExamples(*joined(targets))
