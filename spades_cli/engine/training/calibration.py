"""The last stage of training measures the networks' errors, against searches of real positions."""

import random
from typing import NamedTuple

import numpy as np

from spades_cli.engine.card_reading import likely_layouts
from spades_cli.engine.network import Network, network_for
from spades_cli.engine.playouts import play_out
from spades_cli.engine.posterior import sample_covariance
from spades_cli.engine.priors import club_move, ranked_priors, valued_moves
from spades_cli.engine.simulator import Array
from spades_cli.engine.styles import usual_habits
from spades_cli.engine.tally import WORTH
from spades_cli.engine.training.curriculum import random_holders, random_rule_sets, random_table
from spades_cli.engine.training.examples import Examples, joined
from spades_cli.engine.training.imitation import dealt_match
from spades_cli.engine.training.mixed_tables import mixed_levels
from spades_cli.engine.values import widened
from spades_cli.game.match import step
from spades_cli.game.table import View
from spades_cli.techniques.equal_cards import has_choice, natural

LAYOUTS = 120
FAVOURITES = 3
"""This many of the best moves are searched, and one other at random, as a person may make any."""
SEARCHED_BIDS, SEARCHED_CARDS = 0.15, 0.06
"""These shares of the choices in a hand are searched. Choices close together are much alike."""


class ErrorExamples(NamedTuple):
    """Each of these compares one move with the network's favourite, in the network's own units."""

    seen: Array
    """These are the inputs for predicting errors, indexed by feature, which of the two, example."""
    miss: Array
    """This is the gap between the two that the search found, less the gap that was predicted."""
    noise: Array
    """This is the variance of the search's own figure."""


def calibration(net: Network, form_name: str, rng: np.random.Generator, count: int) -> Examples:
    """Play `count` hands at mixed tables, search some choices, and return the networks' misses."""
    py_rng = random.Random(int(rng.integers(2**62)))
    found: dict[str, list[ErrorExamples]] = {}
    for rules in random_rule_sets(py_rng, form_name, count):
        table = random_table(py_rng, rules, mixed_levels(py_rng, rules.form))
        shares = usual_habits(rules.form, table.levels).network_share
        match = dealt_match(table, random_holders(rng, rules, 1)[0])
        while match.table.tricks_left > 1:
            view = match.mover
            share = SEARCHED_BIDS if view.table.bidding else SEARCHED_CARDS
            if py_rng.random() < share and has_choice(view):
                name, examples = _searched(view, rng)
                found.setdefault(name, []).append(examples)
            is_strong = py_rng.random() < shares[rules.form.seats.index(view.seat)]
            move = ranked_priors(view)[0].action if is_strong else club_move(view)
            match = step(match, natural(view, move)).after
    return {name: joined(each) for name, each in found.items()}


def _searched(view: View, rng: np.random.Generator) -> tuple[str, ErrorExamples]:
    """Search the network's favourite moves, and return which errors they teach, with examples."""
    actions, _, values, unit, network, inputs = valued_moves(view)
    ranked = np.argsort(-values.score)
    tried = np.r_[ranked[:FAVOURITES], rng.permutation(ranked[FAVOURITES:])[:1]]
    guesses = likely_layouts(view, LAYOUTS, rng)
    worth = play_out(view, [actions[n] for n in tried], guesses, rng).figures[WORTH] / unit
    shares = guesses.weights / guesses.weights.sum()
    gaps = widened(network_for(view.table.form), values.score - values.score.max())
    misses = worth @ shares - gaps[tried]
    covariance = sample_covariance(worth, shares, np.exp(values.log_spread[tried]))
    noise = np.diag(covariance) + covariance[0, 0] - 2 * covariance[0]
    pairs = np.stack([tried[1:], np.full_like(tried[1:], tried[0])])
    return f"{network}.error", ErrorExamples(inputs[:, pairs], (misses - misses[0])[1:], noise[1:])
