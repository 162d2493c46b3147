"""Each network's loss."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss

from spades_cli.engine.bidder import BLIND, outputs
from spades_cli.engine.network import PLACES, Network
from spades_cli.engine.simulator import Array
from spades_cli.engine.training.examples import CallExamples, CardExamples, size_of
from spades_cli.game.bidding import BIDS

CLIP = 0.25
CURIOSITY = 0.0045  # the weight of the entropy bonus, at the start of a stage
ODDS_WEIGHT = 0.3


def _floats(array: Array) -> Tensor:
    return torch.from_numpy(array).float()


def _log_chances(net: Network, name: str, cards: CardExamples) -> tuple[Tensor, Tensor]:
    """Of every choice, and of those that were chosen."""
    scores = net.card_scores(name, cards.seen, cards.cards, cards.choices).float()
    table = torch.from_numpy(cards.choices.table)
    top = np.maximum.reduceat(scores.detach().numpy(), cards.choices.starts())
    scores = scores - torch.from_numpy(top)[table]
    totals = torch.zeros(size_of(cards)).index_add(0, table, scores.exp())
    every = scores - totals.log().index_select(0, table)
    return every, every.index_select(0, torch.from_numpy(np.flatnonzero(cards.chosen)))


def _play(net: Network, cards: CardExamples, done: float) -> Tensor:
    """PPO."""
    (every, chosen), advantage = _log_chances(net, "play", cards), _floats(cards.advantage)
    ratio = (chosen - _floats(cards.log_chance)).clamp(max=1).exp()
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
    entropy = -(every.exp() * every).sum() / size_of(cards)
    return -gain - CURIOSITY * (1 - 0.85 * done) * entropy


def _bid(net: Network, calls: CallExamples, done: float) -> Tensor:
    values, odds = outputs(net, calls.seen)
    worth = mse_loss(values[np.arange(size_of(calls)), calls.call], _floats(calls.advantage))
    # One blind contract shows how any other would have fared.
    bids, tricks, call = np.array(BIDS), calls.tricks[:, None], calls.call[:, None]
    made = np.where(bids, tricks >= bids, tricks == 0)
    shown = np.where(bids, (call > BLIND) / 4, call == BLIND)
    return worth + ODDS_WEIGHT * binary_cross_entropy_with_logits(
        odds, _floats(made), _floats(shown * len(bids))
    )


def _critic(name: str, net: Network, examples: Any, done: float) -> Tensor:
    return mse_loss(net.head(name, examples.seen)[:, 0], _floats(examples.label))


def _book_play(net: Network, cards: CardExamples, done: float) -> Tensor:
    return -_log_chances(net, "book.play", cards)[1].mean()


def _book_bid(net: Network, calls: CallExamples, done: float) -> Tensor:
    scores = net.head("book.bid", calls.seen).masked_fill(~torch.from_numpy(calls.legal.T), -1e4)
    return cross_entropy(scores, torch.from_numpy(calls.call))


def _reader(net: Network, examples: Any, done: float) -> Tensor:
    holds = (examples.label[..., None] >> np.arange(PLACES) & 1).reshape(3, -1)
    unseen = np.flatnonzero(holds.any(0))
    logits = net.rows(net.holder_scores(examples.seen).reshape(-1, 3), unseen)
    return cross_entropy(logits, torch.from_numpy(holds[:, unseen].argmax(0)))


def _match(net: Network, examples: Any, done: float) -> Tensor:
    scores = net.match_scores(examples.seen)
    return binary_cross_entropy_with_logits(scores, _floats(examples.label))


LOSSES: dict[str, Callable[[Network, Any, float], Tensor]] = {
    "play": _play,
    "bid": _bid,
    "critic": partial(_critic, "critic"),
    "critic.bid": partial(_critic, "critic.bid"),
    "book.play": _book_play,
    "book.bid": _book_bid,
    "reader": _reader,
    "match": _match,
}
