"""The learner takes the optimiser's steps. A *round* plays some hands and learns from them."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

import numpy as np
import torch

from spades_cli.engine.network import IN_USE, Network
from spades_cli.engine.simulator import Array
from spades_cli.engine.training import soap
from spades_cli.engine.training.examples import minibatches, size_of
from spades_cli.engine.training.losses import LOSSES
from spades_cli.engine.training.stages import Stage
from spades_cli.engine.training.torch_network import TorchNetwork

WARM_UP_STEPS = 30
"""After each checkpoint, the learning rate rises from zero over this many optimiser steps."""
WEIGHT_DECAY = 0.01
FASTER = {"critic": 2}
"""These networks learn at a multiple of the stage's rate, as their examples are less noisy."""
Weights = dict[str, Array]


class Learner:
    """This trains one form's networks from one checkpoint to the next, with a fresh optimiser."""

    def __init__(self, form_name: str, weights: Weights, stage: Stage) -> None:
        torch.set_float32_matmul_precision("medium")  # bfloat16, where the processor has it
        self.form_name = form_name
        self.stage = stage
        self.weights = {name: torch.from_numpy(value).float() for name, value in weights.items()}
        self.optimiser = {name: soap.fresh_state(each) for name, each in self.weights.items()}
        self.steps = Counter[str]()
        # These arrays share the tensors' memory, so the engine always uses the latest weights.
        IN_USE[form_name] = Network({name: each.numpy() for name, each in self.weights.items()})

    def run(self, seed: list[int], rounds: range) -> dict[str, float]:
        """Play and learn from one batch of hands a round, and return each network's mean loss."""
        stage = self.stage
        losses = defaultdict[str, list[float]](list)
        for number in rounds:
            rng = np.random.default_rng([*seed, number])
            examples = stage.play(TorchNetwork(self.weights), self.form_name, rng, stage.hands)
            examples = {net: each for net, each in examples.items() if net not in stage.frozen}
            rate = stage.learning_rate * (1 - number / stage.rounds)
            for _ in range(stage.passes):
                for batch in minibatches(examples, stage.steps, rng):
                    for net in (net for net in batch if size_of(batch[net])):
                        losses[net].append(self._step(net, batch[net], rate))
        return {net: fmean(each) for net, each in losses.items()}

    def _step(self, net: str, examples: Any, rate: float) -> float:
        """Take one step of the optimiser for one network, and return its loss before the step."""
        self.steps[net] += 1
        own = {k: v for k, v in self.weights.items() if k.rpartition(".")[0] == net}
        weights = {name: weight.detach().requires_grad_() for name, weight in own.items()}
        loss = LOSSES[net](TorchNetwork(weights), examples)
        gradients = torch.autograd.grad(loss, list(weights.values()))
        rate *= FASTER.get(net, 1) * min(self.steps[net] / WARM_UP_STEPS, 1)
        for (name, weight), gradient in zip(own.items(), gradients, strict=True):
            direction = soap.direction(self.optimiser[name], gradient, self.steps[net])
            weight -= rate * (direction + WEIGHT_DECAY * weight)
        return loss.item()
