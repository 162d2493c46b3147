"""In self-play the network plays all four seats, and each choice is judged by what followed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spades_cli.engine.bidder import BLIND, LOOK, CallBatch, call_outputs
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
from spades_cli.engine.training.model import critic_inputs
from spades_cli.game.seating import Level
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Table

OBVIOUS = 0.1
"""A card starts to count as obvious when its rivals together have less chance than this."""
CARELESS_SHARE = 0.1
"""This share of the tables has a careless seat, since a real partner is a person."""
BIDS_TIE_BREAK = 0.02
BLIND_TRY_SHARE = 0.05
"""This share of the chances to bid blind is taken, whatever the bid seems to be worth."""
BOLD_BID_SHARE = 0.15
"""This share of the bids over five is pushed upward, to learn what a rare hand is worth."""


@dataclass(frozen=True)
class SelfPlay:
    """These are the settings of a self-play stage. Call them to play a round and get examples."""

    forced_nils: float
    """This share of weak hands must bid nil at the start of the stage."""
    obvious_studied: float
    """This share of the obvious cards becomes examples."""
    trace: float
    """This is the lambda of generalised advantage estimation: how far an example is judged by what
    followed, and not by the critic."""
    home_rules: float = 0
    """This share of the tables is given one of the common home rule sets."""
    playbook_bidders: float = 0
    """This share of the seats bids as `medium` does."""
    tens: float = 0
    """Where ten scores 200, this share of the contracts of eight or nine is stretched to ten."""

    def __call__(self, net: Network, rng: np.random.Generator, count: int, done: float) -> Examples:
        hands = TrainingHands(net, rng, count, lambda _: (Level.HARD,) * 4, self.home_rules)
        learner = ExploringPlayers(net, rng, hands.tables, self, done)
        hands.play(learner)
        return learner.examples(hands) | {"match": hands.match_examples(copies=1)}


class RecordedTurn(NamedTuple):
    """This records one turn at every table that had a choice, until the hands are scored."""

    table: Array
    seat: Array
    careful: Array
    """This says whether the mover was playing properly, and was not the careless seat."""
    value: Array
    """This is the critic's estimate of the position, for the mover."""
    critic_seen: Inputs
    """These are the critic's inputs, which show all four hands."""


class ExploringPlayers:
    """These batch players follow the network with some exploration, and record their choices."""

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
        """Return the record of this turn, with the named critic's estimate."""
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
        """Return the index of the choice made at each table, and record some as examples."""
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
        """Return the examples for the card and bid networks and their critics, after play."""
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
    """Fill in each example's advantage, and return the examples for the critic.

    This is generalised advantage estimation, from the last turn back to the first. `returns` starts
    as each hand's result for North-South, and is changed in place into the lambda-return.
    """
    targets = []
    for turn, example in turns[::-1]:
        sign = 1 - 2 * (turn.seat & 1)
        target = returns[turn.table] * sign
        example.advantage[:] = (target - turn.value) * turn.careful
        returns[turn.table] = (trace * target + (1 - trace) * turn.value) * sign
        targets.append(LabelledExamples(turn.critic_seen, target))
    return LabelledExamples(*joined(targets))
