"""The survey plays hands with every kind of player mixed at the tables.

It teaches the networks that a search needs: the one that guesses who holds each unseen card, the
quick imitations of the players, and the one that estimates the chance to win the match.
"""

import random
from collections import defaultdict
from typing import Any

import numpy as np

from spades_cli.engine.bid_inputs import CallBatch
from spades_cli.engine.features import card_features, inputs_of, reader_inputs
from spades_cli.engine.network import Inputs, Network
from spades_cli.engine.policy import StyledPlayers, call_scores, imitation_inputs, softmax
from spades_cli.engine.simulator import Array, CardChoices, TableBatch
from spades_cli.engine.styles import PURE_STYLES, Style
from spades_cli.engine.training.examples import (
    Examples,
    LabelledCalls,
    LabelledCards,
    LabelledExamples,
    joined,
)
from spades_cli.engine.training.hands import TrainingHands
from spades_cli.engine.values import card_values
from spades_cli.game.form import Form
from spades_cli.game.seating import Level, Levels

READ_SHARE, IMITATED_SHARE = 0.2, 0.7
"""These shares of the turns teach the reading of cards, and the quick imitation of their play."""
CARD_SHARPNESS, CALL_SHARPNESS = 3, 15
"""The value networks' scores are multiplied by these, to give the logits that are imitated.

So a move that is nearly as good as the best gets some of the chance, as it does from a person.
"""
_KINDS = Level.HARD, Level.MEDIUM, Level.EASY, None


def survey(
    net: Network, form_name: str, rng: np.random.Generator, count: int, bold_share: float
) -> Examples:
    """Play `count` hands, and return examples for each of those networks."""
    hands = TrainingHands(form_name, rng, count, mixed_levels, bold_share)
    players = RecordingPlayers(net, hands, rng)
    tables = hands.play(players)
    match = hands.match_examples(tables.margins_index, tables.by_seat_number(tables.taken), 3)
    return {name: joined(each) for name, each in players.examples.items()} | {"match": match}


def mixed_levels(py_rng: random.Random, form: Form) -> Levels:
    """Return random levels for the players, usually with the same level for one seat's opponents.

    That is because a person usually plays against computer players of one level.
    """
    *levels, usual = py_rng.choices(_KINDS, (4, 3, 2, 3), k=len(form.seats) + 1)
    own = form.side_of(py_rng.choice(form.seats)).seats if py_rng.random() < 0.7 else form.seats
    seated = zip(form.seats, levels, strict=True)
    return form.by_seat((level if seat in own else usual for seat, level in seated), None)


class RecordingPlayers(StyledPlayers):
    """This plays many training hands, each seat as its kind of player would, and keeps examples."""

    def __init__(self, net: Network, hands: TrainingHands, rng: np.random.Generator) -> None:
        styles, shares = (a.take(hands.start_of, 1) for a in (hands.styles, hands.network_shares))
        super().__init__(net, styles, shares, np.arange(len(hands)), rng, in_full=True)
        self.sampling_rng = rng
        self.dares_nil = hands.dares_nil
        self.examples = defaultdict[str, list[Any]](list)

    def call(self, index: Array, tables: TableBatch, asked: CallBatch) -> Array:
        strong = np.full(len(index), Style.NETWORK)
        logits = CALL_SHARPNESS * call_scores(self.net, asked, strong, in_full=True)
        chances = np.exp(logits - np.logaddexp.reduce(logits))
        self.examples["quick.bid"].append(LabelledCalls(asked.seen, asked.sound, chances))
        calls = super().call(index, tables, asked)
        return np.where(self.dares_nil(index, calls) & asked.legal[0], 0, calls)

    def card(self, index: Array, tables: TableBatch, choices: CardChoices) -> Array:
        luck = self.sampling_rng.random(len(index))
        if (read := (luck < READ_SHARE) & (tables.to_give == 0)).any() and tables.tricks_left > 1:
            some = tables.pick(np.flatnonzero(read))
            seen = reader_inputs(some, self.styles[:, index[read]])
            self.examples["reader"].append(LabelledExamples(seen, some.hands[1:]))
        if (imitated := (luck < IMITATED_SHARE) & (np.bincount(choices.table) > 1)).any():
            some, own = tables.pick(np.flatnonzero(imitated)), choices.at(imitated)[1]
            seen, cards = inputs_of(some), card_features(some, own)
            chances = softmax(self._logits(seen, cards, own), own)
            self.examples["quick.play"].append(LabelledCards(seen, cards, own, chances))
        return super().card(index, tables, choices)

    def _logits(self, seen: Inputs, cards: Array, choices: CardChoices) -> Array:
        """Return the full networks' logits for these cards, indexed by pure style and card."""
        net = self.net
        logits = [CARD_SHARPNESS * card_values(net, seen, cards, choices).score]
        for style in PURE_STYLES[1:]:
            inputs = imitation_inputs(seen, np.full(seen.table.shape[-1], style))
            logits.append(net.card_outputs("book.play", inputs, cards, choices)[:, 0])
        return np.array(list(map(net.to_array, logits)))
