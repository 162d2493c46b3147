"""Each network learns by lowering one of these loss functions, given some examples."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, mse_loss

from spades_cli.engine.network import PLACES, Network
from spades_cli.engine.posterior import LOG_SHARES, PRECISIONS
from spades_cli.engine.simulator import Array
from spades_cli.engine.training.calibration import ErrorExamples
from spades_cli.engine.training.examples import (
    CallExamples,
    CardExamples,
    LabelledCalls,
    LabelledCards,
    size_of,
)
from spades_cli.engine.values import Values, call_values, card_values, log_errors, widened

LEAST_SPREAD = 0.6
"""No gap between two moves is taken to vary by less than this, in the network's own units."""
SPREAD_WEIGHT = 0.1
"""Learning the spreads has this weight beside learning the values."""
GAP_WEIGHT = 3
"""A gap counts for as little as if it varied by this many times its size. It decides no choice."""
POWER = 0.85
"""An example's weight is the inverse of its variance, to this power.

At 1 the noise would matter least, but a choice with much at stake would get no extra care.
"""


def _floats(array: Array) -> Tensor:
    return torch.from_numpy(array).float()


def _value_loss(net: Network, tried: Values, chosen: Values, gain: Array) -> Tensor:
    """Return the loss in predicting how much better some moves did than the chosen ones.

    It is a Gaussian negative log-likelihood, reweighted by the predicted variance (beta-NLL:
    Seitzer et al., 2022).
    """
    gap = widened(net, tried.score - chosen.score)
    variance = (2 * tried.log_spread).exp() + (2 * chosen.log_spread).exp() + LEAST_SPREAD**2
    square = (_floats(gain) - gap).square()
    scale = (variance + (GAP_WEIGHT * gap).square()).detach().pow(POWER)
    spread_loss = (square.detach() / variance + variance.log()) * variance.detach() / scale
    loss: Tensor = (square / scale + SPREAD_WEIGHT * spread_loss).mean()
    return loss


def _play_loss(net: Network, cards: CardExamples) -> Tensor:
    values = card_values(net, cards.seen, cards.cards, cards.choices)
    tried = np.flatnonzero(~cards.chosen)
    chosen = np.flatnonzero(cards.chosen)[cards.choices.table[tried]]
    pairs = (Values(*(net.rows(each, index) for each in values)) for index in (tried, chosen))
    return _value_loss(net, next(pairs), next(pairs), cards.gain[tried])


def _bid_loss(net: Network, calls: CallExamples) -> Tensor:
    values = call_values(net, calls.seen)
    call, table = calls.tried.nonzero()
    pairs = (Values(*(each[row, table] for each in values)) for row in (call, calls.chosen[table]))
    return _value_loss(net, next(pairs), next(pairs), calls.gain[call, table])


def _error_loss(name: str, net: Network, examples: ErrorExamples) -> Tensor:
    """Return the negative log-likelihood of a network's misses.

    A miss is the network's own error, which follows Student's t distribution, plus the search's
    noise, which is Gaussian. Giving the noise heavy tails too would blame it for real errors.
    """
    logs = log_errors(net, name, examples.seen.reshape(len(examples.seen), -1))
    own_variance = (2 * logs).exp().reshape(2, -1).sum(0)
    variance = own_variance / _floats(PRECISIONS)[:, None] + _floats(examples.noise)
    log_density = -(variance.log() + _floats(examples.miss).square() / variance) / 2
    loss: Tensor = -(_floats(LOG_SHARES)[:, None] + log_density).logsumexp(0).mean()
    return loss


def _critic_loss(net: Network, examples: Any) -> Tensor:
    return mse_loss(net.head("critic", examples.seen), _floats(examples.label).T)


def _imitation_play_loss(name: str, net: Network, cards: LabelledCards) -> Tensor:
    """Return the cross-entropy of the guesses at which card was chosen."""
    scores = net.card_outputs(name, cards.seen, cards.cards, cards.choices)
    table = torch.from_numpy(cards.choices.table)
    top = np.maximum.reduceat(scores.detach().numpy(), cards.choices.starts())
    scores = scores - torch.from_numpy(top)[table]
    totals = torch.zeros(top.shape).index_add(0, table, scores.exp())
    loss: Tensor = (totals.log().sum() - (scores * _floats(cards.chance).T).sum()) / size_of(cards)
    return loss


def _imitation_bid_loss(name: str, net: Network, calls: LabelledCalls) -> Tensor:
    scores = net.head(name, calls.seen).masked_fill(~torch.from_numpy(calls.offered.T), -1e4)
    return cross_entropy(scores, _floats(calls.chance).T)


def _reader_loss(net: Network, examples: Any) -> Tensor:
    """Return the cross-entropy of the guesses at who holds each unseen card."""
    holders = len(examples.label)
    holds = (examples.label[..., None] >> np.arange(PLACES) & 1).reshape(holders, -1)
    unseen = np.flatnonzero(holds.any(0))
    logits = net.rows(net.holder_scores(examples.seen).reshape(-1, holders), unseen)
    return cross_entropy(logits, torch.from_numpy(holds[:, unseen].argmax(0)))


def _match_loss(net: Network, examples: Any) -> Tensor:
    return cross_entropy(net.match_scores(examples.seen).T, _floats(examples.label).T)


LOSSES: dict[str, Callable[[Network, Any], Tensor]] = {
    "play": _play_loss,
    "bid": _bid_loss,
    "play.error": partial(_error_loss, "play"),
    "bid.error": partial(_error_loss, "bid"),
    "critic": _critic_loss,
    **{name: partial(_imitation_play_loss, name) for name in ("book.play", "quick.play")},
    **{name: partial(_imitation_bid_loss, name) for name in ("book.bid", "quick.bid")},
    "reader": _reader_loss,
    "match": _match_loss,
}
