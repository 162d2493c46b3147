"""The losses: PPO for the cards, regression for the bids, and three kinds of forecast."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, mse_loss

from spades_cli.engine.bidder import bid_values, forecast
from spades_cli.engine.network import PLACES
from spades_cli.engine.simulator import Array
from spades_cli.engine.training.model import TorchNetwork
from spades_cli.engine.training.selfplay import CardExamples, Examples, columns

CLIP = 0.25
HOLDER_WEIGHT = 0.1


def minibatches(examples: Examples, parts: int, rng: np.random.Generator) -> Iterator[Examples]:
    def split(size: int) -> list[Array]:
        return [np.sort(part) for part in np.array_split(rng.permutation(size), parts)]

    splits = [split(each.seen.table.shape[-1]) for each in examples]
    for cards, *others in zip(*splits, strict=True):
        yield Examples(examples.cards.pick(cards), *map(columns, examples[1:], others))


def _floats(array: Array) -> Tensor:
    return torch.from_numpy(array).float()


def player_losses(net: TorchNetwork, examples: Examples, curiosity: float) -> dict[str, Tensor]:
    cards, bids, forecasts, _ = examples
    trunk = net.trunk("play", cards.seen)
    gain, entropy = _policy(net.card_scores(trunk, cards.cards, cards.choices).float(), cards)
    made = bid_values(net, bids.seen)[np.arange(len(bids.bid)), bids.bid].float()
    return {
        "policy": -gain,
        "entropy": -curiosity * entropy,
        "holders": HOLDER_WEIGHT * _holders(net, trunk, cards.others),
        "bids": mse_loss(made, _floats(bids.advantage)),
        "forecast": 0.05
        * cross_entropy(forecast(net, forecasts.seen), torch.from_numpy(forecasts.label)),
    }


def critic_losses(net: TorchNetwork, examples: Examples) -> dict[str, Tensor]:
    seen, label = examples.values
    return {"critic": mse_loss(net.head("critic", seen)[:, 0].float(), _floats(label))}


def _policy(scores: Tensor, cards: CardExamples) -> tuple[Tensor, Tensor]:
    size, table = len(cards.advantage), torch.from_numpy(cards.choices.table)
    top = np.maximum.reduceat(scores.detach().numpy(), cards.choices.starts())
    scores = scores - torch.from_numpy(top)[table]
    totals = torch.zeros(size).index_add(0, table, scores.exp())
    log_chances = scores - totals.log().index_select(0, table)
    chosen = log_chances.index_select(0, torch.from_numpy(np.flatnonzero(cards.chosen)))
    ratio, advantage = (
        (chosen - _floats(cards.log_chance)).clamp(max=1).exp(),
        _floats(cards.advantage),
    )
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
    return gain.mean(), -(log_chances.exp() * log_chances).sum() / size


def _holders(net: TorchNetwork, trunk: tuple[Tensor, Tensor], others: Array) -> Tensor:
    """Who holds each unseen card. Neighbouring turns say much the same, so one in six will do."""
    size = len(trunk[0])
    some = np.arange(0, size, 6)
    some_suits = (some + size * np.arange(4)[:, None]).ravel()
    scores = net.holder_scores((net.rows(trunk[0], some), net.rows(trunk[1], some_suits)))
    holds = (others[..., some, None] >> np.arange(PLACES) & 1).reshape(3, -1)
    unseen = np.flatnonzero(holds.any(0))
    logits = net.rows(scores.reshape(-1, 3), unseen).float()
    return cross_entropy(logits, torch.from_numpy(holds[:, unseen].argmax(0)))
