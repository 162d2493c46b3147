"""This module has the PyTorch form of the networks."""

import numpy as np
import torch
from torch import Tensor

from spades_cli.engine.network import Network
from spades_cli.engine.simulator import Array


class TorchNetwork(Network):
    """This runs the same forward passes as `Network` in PyTorch, so that they have gradients."""

    def to_tensor(self, features: Array) -> Tensor:
        return torch.from_numpy(features.astype(np.float32)).T

    def to_array(self, values: Tensor) -> Array:
        return values.numpy()

    def relu(self, values: Tensor) -> Tensor:
        return values.relu_()

    def sinh(self, values: Tensor) -> Tensor:
        return values.sinh()

    def rows(self, values: Tensor, index: Array) -> Tensor:
        return values.index_select(0, torch.from_numpy(index))

    def join(self, parts: list[Tensor], axis: int) -> Tensor:
        return torch.cat(parts, axis)
