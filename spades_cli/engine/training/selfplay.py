"""The network plays itself, and each of its choices is judged by what followed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spades_cli.engine.bidder import BLIND, LOOK, Asked, outputs
from spades_cli.engine.features import Inputs, card_features, inputs_of
from spades_cli.engine.network import Network
from spades_cli.engine.policy import call_scores
from spades_cli.engine.simulator import Array, Batch, Playable, best_of
from spades_cli.engine.styles import Style
from spades_cli.engine.training.examples import (
    CallExamples,
    CardExamples,
    Examples,
    Labelled,
    joined,
    picked,
)
from spades_cli.engine.training.hands import TIE_BREAK, Hands
from spades_cli.engine.training.model import critic_inputs
from spades_cli.game.seating import Level
from spades_cli.game.seats import SEATS
from spades_cli.game.table import Table

OBVIOUS = 0.1  # a card starts to be obvious when its rivals have less chance than this
ODD_TABLES = 0.1  # the share of tables with a careless seat, since a real partner is a person
BIDS_TIE_BREAK = 0.02
TRIES = 0.05  # the share of blind bids that are made whatever they seem to be worth
BOLD = 0.15  # the share of bids over five that are raised, to learn what a rare hand is worth


@dataclass(frozen=True)
class Practice:
    forced_nils: float  # the share of weak hands that must bid nil
    obvious_studied: float  # the share of obvious cards that become examples
    trace: float  # how far an example is judged by what followed, and not by the critic
    home_rules: float = 0  # the share of tables that are given one of the common ones
    book_bidders: float = 0  # the share of seats that bid as `medium` does
    tens: float = 0  # the share of eights and nines that are stretched, where ten scores 200

    def __call__(self, net: Network, rng: np.random.Generator, count: int, done: float) -> Examples:
        hands = Hands(net, rng, count, lambda _: (Level.HARD,) * 4, self.home_rules)
        hands.play(learner := Learner(net, rng, hands.tables, self, done))
        return learner.examples(hands) | {"match": hands.match_examples(copies=1)}


class Turn(NamedTuple):
    """What is kept of one turn at every table that had a choice, until the hands are scored."""

    table: Array
    seat: Array
    counts: Array  # whether the mover was playing properly
    value: Array  # the critic's, for the mover
    everything: Inputs


class Learner:
    def __init__(
        self,
        net: Network,
        rng: np.random.Generator,
        tables: list[Table],
        practice: Practice,
        done: float,
    ) -> None:
        self.net, self.rng, self.practice, self.done = net, rng, practice, done
        count, lots = len(tables), rng.spawn(1)[0]
        self.odd_seat = np.where(rng.random(count) < ODD_TABLES, rng.integers(4, size=count), -1)
        self.by_book = lots.random((count, 4)) < practice.book_bidders
        self.stretches = lots.random(count) < [practice.tens * t.rules.ten_for_200 for t in tables]
        self.calls: list[tuple[Turn, CallExamples]] = []
        self.cards: list[tuple[Turn, CardExamples]] = []

    def _turn(self, critic: str, index: Array, tables: Batch, seen: Inputs) -> Turn:
        everything = critic_inputs(tables, seen)
        value = self.net.numbers(self.net.head(critic, everything))[:, 0]
        return Turn(index, tables.turn, self.odd_seat[index] != tables.turn, value, everything)

    def call(self, index: Array, tables: Batch, asked: Asked) -> Array:
        turn, rng, size = self._turn("critic.bid", index, tables, asked.seen), self.rng, len(index)
        values = self.net.numbers(outputs(self.net, asked.seen)[0]).T
        temperature = np.where(turn.counts, 0.05 - 0.025 * self.done, 0.15)
        scores = values + rng.gumbel(size=values.shape) * temperature
        usual = 1 + values[1:LOOK].argmax(0)
        # Left alone, a learner gives up nil before it has learnt to play one.
        forced = 0.003 + (usual <= 2) * max(0.02, self.practice.forced_nils - 2 * self.done)
        scores[0, rng.random(size) < forced] = np.inf
        scores[:LOOK] += 0.2 * np.arange(LOOK)[:, None] * (rng.random(size) < BOLD * (usual > 5))
        to_ten = 10 - tables.bids[2]
        stretched = self.stretches[index] & (tables.bids[2] >= 0) & np.isin(to_ten - usual, (1, 2))
        scores[to_ten[stretched], stretched] = np.inf
        tries = rng.random(size) < TRIES
        scores[BLIND:] += tries * (100 + 0.25 * rng.gumbel(size=scores[BLIND:].shape))
        calls = np.where(asked.sound, scores, -np.inf).argmax(0)
        if self.by_book.any():
            books = call_scores(self.net, asked._replace(style=np.full(size, Style.BOOK)))
            calls = np.where(self.by_book[index, tables.turn], books.argmax(0), calls)
        self.calls.append(
            (turn, CallExamples(asked.seen, asked.sound, calls, *np.zeros((2, size))))
        )
        return np.asarray(calls)

    def card(self, index: Array, tables: Batch, choices: Playable) -> Array:
        chosen, has_choice = choices.starts(), np.bincount(choices.table) > 1
        if has_choice.any():
            (where, theirs), some = choices.at(has_choice), has_choice.nonzero()[0]
            chosen[some] = where[self._choose(index[some], tables.pick(some), theirs)]
        return chosen

    def _choose(self, index: Array, tables: Batch, choices: Playable) -> Array:
        seen, cards, starts = inputs_of(tables), card_features(tables, choices), choices.starts()
        scores = self.net.numbers(self.net.card_scores("play", seen, cards, choices))
        log_chances = scores - np.logaddexp.reduceat(scores, starts)[choices.table]
        doubt = 1 - np.exp(np.maximum.reduceat(log_chances, starts)) + (tables.to_give > 0)
        studied = self.rng.random(len(index)) < self.practice.obvious_studied + doubt / OBVIOUS
        # A slip that makes no example would only add noise to the others.
        noise = np.where(self.odd_seat[index] == tables.turn, 2.5, studied)[choices.table]
        best = best_of(scores + noise * self.rng.gumbel(size=len(scores)), choices)
        if len(some := np.flatnonzero(studied)):
            one_hot = np.isin(np.arange(len(scores)), best, kind="table")
            made = CardExamples(seen, cards, choices, one_hot, log_chances[best], 0.0 * index)
            made = picked(made, some)
            self.cards.append(
                (self._turn("critic", index[some], tables.pick(some), made.seen), made)
            )
        return best

    def examples(self, hands: Hands) -> Examples:
        worth, points, _ = hands.judged()
        unit, par = np.array([hands.margins(table)[1:] for table in hands.tables]).T
        outcome = ((worth - par) / unit).clip(-4, 4)
        values = _judge(self.cards, outcome, self.practice.trace)
        # A desperate bid gives up many points, which must not hide what it does for the match.
        late = np.array([hands.stakes(table).near_end for table in hands.tables])
        for_bids = par + unit * outcome - late * (TIE_BREAK - BIDS_TIE_BREAK) * points
        bid_values = _judge(self.calls, for_bids / 100, self.practice.trace)
        taken = np.array([[end[seat].tricks for seat in SEATS] for end in hands.endings]).T
        for turn, example in self.calls:
            own, partners = taken[turn.seat, turn.table], taken[turn.seat ^ 2, turn.table]
            example.tricks[:] = own + partners * (example.call > BLIND)
        return {
            "play": joined([example for _, example in self.cards]),
            "bid": joined([picked(each, np.flatnonzero(turn.counts)) for turn, each in self.calls]),
            "critic": values,
            "critic.bid": bid_values,
        }


def _judge(
    turns: list[tuple[Turn, CardExamples]] | list[tuple[Turn, CallExamples]],
    outcome: Array,
    trace: float,
) -> Labelled:
    """Fill in each example's advantage, last turn first, and carry `outcome` back to the first."""
    targets = []
    for turn, example in turns[::-1]:
        sign = 1 - 2 * (turn.seat & 1)
        target = outcome[turn.table] * sign
        example.advantage[:] = (target - turn.value) * turn.counts
        outcome[turn.table] = (trace * target + (1 - trace) * turn.value) * sign
        targets.append(Labelled(turn.everything, target))
    return Labelled(*joined(targets))
