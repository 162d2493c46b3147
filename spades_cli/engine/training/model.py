"""The networks in PyTorch, with the critic that only training uses."""

from math import prod

import numpy as np
import torch
from torch import Tensor

from spades_cli.engine.bidder import OUTCOMES
from spades_cli.engine.features import (
    Inputs,
    bidding_inputs,
    card_features,
    count,
    holding,
    inputs_of,
    rule_features,
    stack,
    steps,
)
from spades_cli.engine.network import PLACES, Network
from spades_cli.engine.positions import batch_at
from spades_cli.engine.simulator import Array, Batch
from spades_cli.game.bidding import BIDS
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table, View

SUIT_WIDTH, CARD_WIDTH = 64, 64
TABLE_WIDTH = {"play": 192, "bid": 128, "critic": 256}


class TorchNetwork(Network):
    def given(self, features: Array) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(features.T)).float()

    def relu(self, values: Tensor) -> Tensor:
        return values.relu_()

    def rows(self, values: Tensor, index: Array) -> Tensor:
        return values.index_select(0, torch.from_numpy(index))

    def join(self, parts: list[Tensor], axis: int) -> Tensor:
        return torch.cat(parts, axis)


def critic_inputs(tables: Batch, seen: Inputs, rule_inputs: Array) -> Inputs:
    """All four hands, beside what the mover sees of the table."""
    hands = tables.hands
    size = count(np.bitwise_or.reduce(hands))
    parts = [
        *holding(hands, size, top=9, bottom=4, longest=7),
        steps(count(hands & tables.beats), 1, 3),
        (hands & ~tables.beats) != 0,
        tables.led,
    ]
    stakes = np.concatenate([seen.stakes, rule_inputs])
    return Inputs(stack(parts, 4, len(tables)), seen.table, stakes)


def fresh_weights(seed: int) -> dict[str, Tensor]:
    view = View(Table.dealt(STANDARD, Standing(), Seat.W), Seat.N, STANDARD.deck.cards[::4])
    tables, rule_inputs = batch_at(view), rule_features(STANDARD)[:, None]
    inputs_by_net = {
        "play": inputs_of(tables),
        "bid": bidding_inputs(tables, rule_inputs),
        "critic": critic_inputs(tables, inputs_of(tables), rule_inputs),
    }
    shapes = {
        "card.suit": (SUIT_WIDTH, CARD_WIDTH),
        "card.table": (TABLE_WIDTH["play"], CARD_WIDTH),
        "card.own": (len(card_features(tables, tables.playable())), CARD_WIDTH),
        "card.deep": (CARD_WIDTH, 32),
        "card.score": (32, 1),
        "holder.suit": (SUIT_WIDTH, 48),
        "holder.table": (TABLE_WIDTH["play"], 48),
        "holder.score": (48, PLACES * 3),
        "bid.out": (TABLE_WIDTH["bid"], len(BIDS) + prod(OUTCOMES)),
        "critic.out": (TABLE_WIDTH["critic"], 1),
    }
    for net, seen in inputs_by_net.items():
        width = TABLE_WIDTH[net]
        shapes |= {
            f"{net}.spades": (len(seen.suits), SUIT_WIDTH),
            f"{net}.side": (len(seen.suits), SUIT_WIDTH),
            f"{net}.side2": (SUIT_WIDTH, SUIT_WIDTH),
            f"{net}.mix": (2 * SUIT_WIDTH + len(seen.table) + len(seen.stakes), width),
            f"{net}.mix2": (width, width),
        }
    generator = torch.Generator().manual_seed(seed)
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        gain = 0.05 if name.endswith((".out", ".score")) else 1
        weights[name] = torch.randn(inputs, outputs, generator=generator) * gain / inputs**0.5
    return weights
