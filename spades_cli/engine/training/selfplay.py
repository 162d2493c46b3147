"""Plays a batch of hands and turns them into examples for the networks."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import torch

from spades_cli.engine.bidder import OUTCOMES, bid_table, bid_values, situation
from spades_cli.engine.features import (
    Inputs,
    bidding_inputs,
    card_features,
    inputs_of,
    rule_features,
    scaled_margins,
)
from spades_cli.engine.positions import masks, rule_flags, spots
from spades_cli.engine.simulator import Array, Batch, Playable, best_of
from spades_cli.engine.stakes import Stakes
from spades_cli.engine.training.curriculum import RULE_SETS, situations
from spades_cli.engine.training.model import TorchNetwork, critic_inputs
from spades_cli.engine.training.stages import Stage
from spades_cli.game.scoring import Promise

OBVIOUS = 0.1  # a card starts to be obvious when its rivals have less chance than this
ODD_TABLES = 0.1  # the share of tables with a careless seat, since a real partner is a person


class CardExamples(NamedTuple):
    """One column for each real choice of card."""

    seen: Inputs
    cards: Array
    choices: Playable
    chosen: Array  # among the choices, one-hot
    log_chance: Array
    advantage: Array  # zero for a careless seat
    others: Array  # [seat, suit] who really held the unseen cards

    def pick(self, index: Array) -> "CardExamples":
        """`index` must be in rising order."""
        kept = np.flatnonzero(np.isin(self.choices.table, index, kind="table"))
        table, suit, place = self.choices.pick(kept)
        return CardExamples(
            columns(self.seen, index),
            columns(self.cards, kept),
            Playable(np.searchsorted(index, table), suit, place),
            self.chosen[kept],
            *(columns(each, index) for each in (self.log_chance, self.advantage, self.others)),
        )


class BidExamples(NamedTuple):
    seen: Inputs
    bid: Array
    advantage: Array


class Labelled(NamedTuple):
    seen: Inputs
    label: Array


class Examples(NamedTuple):
    cards: CardExamples
    bids: BidExamples
    forecasts: Labelled
    values: Labelled


class Turn(NamedTuple):
    """What is kept of one turn at every table that had a choice, until the hands are scored."""

    table: Array
    sign: Array  # +1 where North-South moved
    counts: Array  # whether the mover was playing properly
    value: Array  # the critic's, for the mover
    everything: Inputs


def numbers(tensor: torch.Tensor) -> Array:
    return tensor.float().numpy()


def joined(parts: list[Any]) -> Any:
    """Arrays, or named tuples of them, end to end along the last axis."""
    if isinstance(parts[0], tuple):
        return type(parts[0])(*(joined(list(field)) for field in zip(*parts, strict=True)))
    return np.concatenate(parts, -1)


def columns(whole: Any, index: Array) -> Any:
    if isinstance(whole, tuple):
        return type(whole)(*(columns(field, index) for field in whole))
    return whole.take(index, -1)


@cache
def _rule_tables() -> tuple[Array, Array]:
    rule_inputs = np.stack([rule_features(rules) for rules in RULE_SETS], -1)
    return rule_inputs, np.stack([bid_table(rules) for rules in RULE_SETS])


@lru_cache(maxsize=50_000)
def _terms(stakes: Stakes, bids: tuple[int, ...]) -> tuple[Array, float, float]:
    """The network's margins, their unit, and the worth of everyone making their bid exactly."""
    par = [Promise(bid, bid) for bid in bids]
    return *scaled_margins(stakes, par), stakes.worth(par)


class SelfPlay:
    def __init__(
        self, net: TorchNetwork, rng: np.random.Generator, stage: Stage, progress: float
    ) -> None:
        self.net, self.rng, self.stage, self.progress = net, rng, stage, progress
        self.lot, hands = rng.spawn(1)[0], stage.hands
        self.rule_set, self.stakes = situations(rng, hands)
        self.rule_inputs = _rule_tables()[0][:, self.rule_set]
        self.odd_seat = np.where(rng.random(hands) < ODD_TABLES, rng.integers(4, size=hands), -1)
        self.tables = joined_batches(
            [self._deal(*each) for each in enumerate(np.bincount(self.rule_set))]
        )

    def _deal(self, rule_set: int, hands: int) -> Batch:
        rules = RULE_SETS[rule_set]
        holders = self.rng.permuted(np.tile(np.arange(52) % 4, (hands, 1)), axis=1)
        dealt = masks(list(spots(rules.deck, rules.deck.cards).values()), holders)
        return Batch.dealt(dealt, np.zeros(hands, int), **rule_flags(rules, hands))

    def _decision(self, index: Array, tables: Batch, seen: Inputs) -> Turn:
        everything = critic_inputs(tables, seen, self.rule_inputs[:, index])
        value = numbers(self.net.head("critic", everything))[:, 0]
        sign = 1 - 2 * (tables.turn & 1)
        return Turn(index, sign, self.odd_seat[index] != tables.turn, value, everything)

    def _bid(self) -> tuple[Turn, BidExamples]:
        tables, rng, size = self.tables, self.rng, len(self.tables)
        seen = bidding_inputs(tables, self.rule_inputs)
        decision = self._decision(np.arange(size), tables, inputs_of(tables))
        values = numbers(bid_values(self.net, seen))
        temperature = np.where(decision.counts, 0.05 - 0.025 * self.progress, 0.15)
        scores = values + rng.gumbel(size=values.shape) * temperature[:, None]
        # Left alone, a learner gives up nil before it has learnt to play one.
        weak = values[:, 1:].argmax(1) < 2
        forced = 0.003 + weak * max(0.02, self.stage.forced_nils - 2 * self.progress)
        scores[rng.random(size) < forced, 0] = np.inf
        legal = _rule_tables()[1][self.rule_set, *situation(tables)]
        bids = np.where(legal, scores, -np.inf).argmax(1)
        tables.bid(bids)
        return decision, BidExamples(seen, bids, np.zeros(size))

    def _play(self) -> tuple[Turn, CardExamples] | None:
        every = self.tables.playable()
        chosen, example = every.starts(), None
        index = np.flatnonzero(np.bincount(every.table) > 1)
        if len(index):
            tables = self.tables.pick(index)
            seen, choices = inputs_of(tables), tables.playable()
            cards, starts = card_features(tables, choices), choices.starts()
            scores = numbers(self.net.card_scores(self.net.trunk("play", seen), cards, choices))
            log_chances = scores - np.logaddexp.reduceat(scores, starts)[choices.table]
            doubt = 1 - np.exp(np.maximum.reduceat(log_chances, starts))
            studied = self.lot.random(len(index)) < self.stage.obvious_studied + doubt / OBVIOUS
            # A slip that makes no example would only add noise to the others.
            noise = np.where(self.odd_seat[index] == tables.turn, 2.5, studied)[choices.table]
            best = best_of(scores + noise * self.rng.gumbel(size=len(scores)), choices)
            chosen[index] += best - starts
            if len(some := np.flatnonzero(studied)):
                one_hot = np.isin(np.arange(len(scores)), best, kind="table")
                blank, others = np.zeros(len(index)), tables.hands[1:]
                made = CardExamples(
                    seen, cards, choices, one_hot, log_chances[best], blank, others
                ).pick(some)
                example = self._decision(index[some], tables.pick(some), made.seen), made
        self.tables.play(every.suit[chosen], every.place[chosen])
        return example

    def examples(self) -> Examples:
        tables = self.tables
        bidding = [self._bid() for _ in range(4)]
        forecasts = []
        for _ in range(4):
            forecasts.append(bidding_inputs(tables, self.rule_inputs))
            tables.pass_turn()
        bids = tables.bids.copy()  # North leads at every table, so these are by real seat
        terms = [_terms(s, tuple(b)) for s, b in zip(self.stakes, bids.T.tolist(), strict=True)]
        margins, unit, par = map(np.array, zip(*terms, strict=True))
        tables.margins = np.ascontiguousarray(margins.transpose(1, 2, 0))
        playing = [turn for _ in range(52) if (turn := self._play())]
        taken = tables.by_real_seat(tables.taken)
        worth = [
            stakes.worth(list(map(Promise, bid, took)))
            for stakes, bid, took in zip(
                self.stakes, bids.T.tolist(), taken.T.tolist(), strict=True
            )
        ]
        outcome = ((worth - par) / unit).clip(-4, 4)
        values = _judge(playing, outcome, self.stage.trace)
        # Bids are learnt in plain points, so only away from the end of a match.
        early = np.array([not stakes.near_end for stakes in self.stakes])
        bid_targets = _judge(bidding, (par + unit * outcome) / 100, self.stage.trace)
        failed = (bids == 0) & tables.has_nil & (taken > 0)
        failed, tricks = failed[:2] | failed[2:], taken[:2] + taken[2:]
        labels = [
            np.ravel_multi_index((tricks[t], failed[t], failed[1 - t]), OUTCOMES) for t in (0, 1)
        ]
        offset = 0
        for decision, example in playing:
            example.choices.table[:] += offset
            offset += len(decision.table)
        return Examples(
            joined([example for _, example in playing]),
            joined([columns(example, np.flatnonzero(early & d.counts)) for d, example in bidding]),
            joined([Labelled(*each) for each in zip(forecasts[2:], labels, strict=True)]),
            joined(values + [columns(each, np.flatnonzero(early)) for each in bid_targets]),
        )


def _judge(turns: list[tuple[Turn, Any]], outcome: Array, trace: float) -> list[Labelled]:
    """Fill in each example's advantage, last turn first, and carry `outcome` back to the first."""
    targets = []
    for decision, example in reversed(turns):
        target = outcome[decision.table] * decision.sign
        example.advantage[:] = (target - decision.value) * decision.counts
        outcome[decision.table] = (trace * target + (1 - trace) * decision.value) * decision.sign
        targets.append(Labelled(decision.everything, target))
    return targets


def joined_batches(parts: list[Batch]) -> Batch:
    arrays = [name for name in vars(parts[0]) if name != "played"]
    return Batch(**{name: joined([getattr(part, name) for part in parts]) for name in arrays})
