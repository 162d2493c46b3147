"""This module gives the sizes of the networks' layers, and their first weights."""

from typing import NamedTuple

import numpy as np

from spades_cli.engine.bid_inputs import CALLS, CallTurn, call_batch
from spades_cli.engine.conversion import batch_at
from spades_cli.engine.features import card_features, inputs_of, reader_inputs
from spades_cli.engine.network import PLACES, Inputs
from spades_cli.engine.policy import imitation_inputs
from spades_cli.engine.simulator import Array
from spades_cli.engine.standings import Standings
from spades_cli.engine.styles import PURE_STYLES
from spades_cli.engine.training.critic import critic_inputs
from spades_cli.engine.training.curriculum import USUAL_PRESET
from spades_cli.engine.values import Values, error_inputs
from spades_cli.engine.win_model import standing_features
from spades_cli.game.scoring import Standing
from spades_cli.game.table import Table, View
from spades_cli.records.presets import load_rules

MATCH_WIDTH = 96


class Widths(NamedTuple):
    """This gives the sizes of one network's hidden layers."""

    suit: int
    table: int
    residual_layers: int = 1
    card: int = 0
    """This is the width of the last layer of a network that scores each card."""


_WIDTHS = {
    "play": Widths(64, 192, 2, card=48),
    "bid": Widths(48, 128),
    "critic": Widths(96, 256, 2),
    "book.play": Widths(48, 96, card=32),
    "book.bid": Widths(32, 64),
    "quick.play": Widths(48, 96, card=32),
    "quick.bid": Widths(32, 64),
    "reader": Widths(48, 96),
}
_WITH_PARTNERS = _WIDTHS | {
    "play": Widths(96, 256, 2, card=64),
    "bid": Widths(64, 160, 2),
    "critic": Widths(128, 256, 2),
    "book.play": Widths(64, 96, card=32),
    "reader": Widths(64, 192),
}
"""The game with partners is the harder one, and the one most played, so its networks are wider."""


def _layers(
    seen: Inputs, widths: Widths, outputs: int, by_suit: bool
) -> dict[str, tuple[int, int]]:
    """Return the numbers of inputs and outputs of each layer of a network that looks at cards."""
    suit, table, residual_layers, card = widths
    layers = {
        "spades": (len(seen.suits), suit),
        "side": (len(seen.suits), suit),
        "side2": (suit, suit),
        "mix": (2 * suit + len(seen.table) + len(seen.stakes), table),
        **{f"mix{2 + n}": (table, table) for n in range(residual_layers)},
        "out": (card or (suit if by_suit else table), outputs),
    }
    return layers | ({"suit": (suit, suit), "table": (table, suit)} if by_suit else {})


def layer_sizes(form_name: str) -> dict[str, tuple[int, int]]:
    """Return the numbers of inputs and outputs of every layer, by the name of its weights."""
    rules = load_rules(USUAL_PRESET[form_name])
    form = rules.form
    seats, sides = len(form.seats), len(form.sides)
    table = Table.dealt(rules, Standing.opening(rules), form.seats[-1])
    tables = batch_at(View(table, table.turn, rules.deck.cards[::seats]))
    styles = np.zeros((seats, 1), np.int8)
    playing = inputs_of(tables)
    bidding = call_batch([CallTurn(table, False)], np.zeros(1, int), tables).seen
    samples = {
        "play": (playing, 2),
        "bid": (bidding, 2 * CALLS),
        "critic": (critic_inputs(tables, styles), sides + seats),
        "book.play": (imitation_inputs(playing, styles[0]), 1),
        "book.bid": (imitation_inputs(bidding, styles[0]), CALLS),
        "quick.play": (playing, len(PURE_STYLES)),
        "quick.bid": (bidding, CALLS),
        "reader": (reader_inputs(tables, styles), PLACES * (seats - 1)),
    }
    standing = len(standing_features(Standings.of(rules, table.standing), table.levels))
    errors = len(error_inputs(Values(np.zeros(1), np.zeros(1)), 1, 0))
    sizes = {
        "match.mix": (sides * standing, MATCH_WIDTH),
        "match.mix2": (MATCH_WIDTH, MATCH_WIDTH),
        "match.out": (MATCH_WIDTH, 1),
        "play.error.out": (errors, 1),
        "bid.error.out": (errors, 1),
    }
    for net, widths in (_WITH_PARTNERS if form.has_partners else _WIDTHS).items():
        seen, outputs = samples[net]
        own = _layers(seen, widths, outputs, by_suit=bool(widths.card) or net == "reader")
        if widths.card:
            features = len(card_features(tables, tables.playable()))
            own |= {"card": (features, widths.suit), "deep": (widths.suit, widths.card)}
        sizes |= {f"{net}.{name}": size for name, size in own.items()}
    return sizes


def fresh_weights(form_name: str, seed: int) -> dict[str, Array]:
    """Return random weights from which to start training."""
    rng = np.random.default_rng(seed)
    weights = {}
    for name, (inputs, outputs) in layer_sizes(form_name).items():
        gain = 0.05 if name.endswith(".out") else 1
        weights[name] = rng.normal(0, gain / inputs**0.5, (inputs, outputs))
    return weights
