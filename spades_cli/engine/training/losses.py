"""Each network learns by lowering one of these loss functions.

Each function takes the networks, some examples, and how far the present stage of training has got,
from 0 to 1.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss

from spades_cli.engine.bid_inputs import BIDS, BLIND, call_outputs
from spades_cli.engine.network import PLACES, Network
from spades_cli.engine.simulator import Array
from spades_cli.engine.training.examples import CallExamples, CardExamples, size_of

PPO_CLIP = 0.25
ENTROPY_WEIGHT = 0.0045
"""This weights the entropy bonus, which rewards trying varied cards, as a training stage starts.

The weight falls as the stage goes on.
"""
ODDS_WEIGHT = 0.3
"""This weights the part of the bidding network's loss that predicts if a blind bid will be made."""


def _floats(array: Array) -> Tensor:
    return torch.from_numpy(array).float()


def _log_chances(net: Network, name: str, cards: CardExamples) -> tuple[Tensor, Tensor]:
    """Return the network's log probability for every card on offer, and for just those chosen."""
    scores = net.card_scores(name, cards.seen, cards.cards, cards.choices).float()
    table = torch.from_numpy(cards.choices.table)
    top = np.maximum.reduceat(scores.detach().numpy(), cards.choices.starts())
    scores = scores - torch.from_numpy(top)[table]
    totals = torch.zeros(size_of(cards)).index_add(0, table, scores.exp())
    every = scores - totals.log().index_select(0, table)
    return every, every.index_select(0, torch.from_numpy(np.flatnonzero(cards.chosen)))


def _play_loss(net: Network, cards: CardExamples, done: float) -> Tensor:
    """Return the clipped loss of proximal policy optimisation (PPO), with an entropy bonus."""
    every, chosen = _log_chances(net, "play", cards)
    advantage = _floats(cards.advantage)
    ratio = (chosen - _floats(cards.log_chance)).clamp(max=1).exp()
    gain = torch.minimum(
        ratio * advantage, ratio.clamp(1 - PPO_CLIP, 1 + PPO_CLIP) * advantage
    ).mean()
    entropy = -(every.exp() * every).sum() / size_of(cards)
    return -gain - ENTROPY_WEIGHT * (1 - 0.85 * done) * entropy


def _bid_loss(net: Network, calls: CallExamples, done: float) -> Tensor:
    """Return the bidding network's loss, which has two parts.

    One is the squared error in predicting how much better than expected each bid turned out. The
    other is the cross-entropy in predicting whether blind bids are made.
    """
    values, odds = call_outputs(net, calls.seen)
    worth = mse_loss(values[np.arange(size_of(calls)), calls.call], _floats(calls.advantage))
    # One blind contract shows how any other would have fared.
    bids = np.array(BIDS)
    tricks = calls.tricks[:, None]
    call = calls.call[:, None]
    made = np.where(bids, tricks >= bids, tricks == 0)
    shown = np.where(bids, (call > BLIND) / 4, call == BLIND)
    return worth + ODDS_WEIGHT * binary_cross_entropy_with_logits(
        odds, _floats(made), _floats(shown * len(bids))
    )


def _critic_loss(name: str, net: Network, examples: Any, done: float) -> Tensor:
    return mse_loss(net.head(name, examples.seen)[:, 0], _floats(examples.label))


def _imitation_play_loss(net: Network, cards: CardExamples, done: float) -> Tensor:
    return -_log_chances(net, "book.play", cards)[1].mean()


def _imitation_bid_loss(net: Network, calls: CallExamples, done: float) -> Tensor:
    scores = net.head("book.bid", calls.seen).masked_fill(~torch.from_numpy(calls.legal.T), -1e4)
    return cross_entropy(scores, torch.from_numpy(calls.call))


def _reader_loss(net: Network, examples: Any, done: float) -> Tensor:
    """Return the cross-entropy of the guesses at who holds each unseen card."""
    holds = (examples.label[..., None] >> np.arange(PLACES) & 1).reshape(3, -1)
    unseen = np.flatnonzero(holds.any(0))
    logits = net.rows(net.holder_scores(examples.seen).reshape(-1, 3), unseen)
    return cross_entropy(logits, torch.from_numpy(holds[:, unseen].argmax(0)))


def _match_loss(net: Network, examples: Any, done: float) -> Tensor:
    scores = net.match_scores(examples.seen)
    return binary_cross_entropy_with_logits(scores, _floats(examples.label))


LOSSES: dict[str, Callable[[Network, Any, float], Tensor]] = {
    "play": _play_loss,
    "bid": _bid_loss,
    "critic": partial(_critic_loss, "critic"),
    "critic.bid": partial(_critic_loss, "critic.bid"),
    "book.play": _imitation_play_loss,
    "book.bid": _imitation_bid_loss,
    "reader": _reader_loss,
    "match": _match_loss,
}
