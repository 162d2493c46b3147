"""In a training run, two processes play hands while a third learns from them.

Start one with `python -m spades_cli.engine.training`. A *round* plays a batch of hands and learns
from them. A *leg* is the series of rounds between two checkpoints. Each leg starts a fresh
optimiser, so a checkpoint holds only the weights and the number of legs done.
"""

import time
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import numpy as np
import torch
import typer

from spades_cli.atomic_write import write_whole
from spades_cli.engine.network import WEIGHTS
from spades_cli.engine.simulator import Array
from spades_cli.engine.training import soap
from spades_cli.engine.training.examples import Examples, minibatches
from spades_cli.engine.training.losses import LOSSES
from spades_cli.engine.training.stages import STAGES, Stage
from spades_cli.engine.training.torch_network import TorchNetwork, fresh_weights

ROUNDS_PER_LEG = 200
"""Training saves a checkpoint after at most this many rounds of playing hands and learning."""
WARM_UP_STEPS = 30
"""After each checkpoint, the learning rate rises from zero over this many optimiser steps."""
Weights = dict[str, Array]


def fast_arithmetic() -> None:
    """Let PyTorch multiply matrices in bfloat16, where the processor has it."""
    torch.set_float32_matmul_precision("medium")


def play(weights: Weights, seed: list[int], stage: Stage, done: float) -> list[Examples]:
    """Play a batch of hands for this stage of training, and return the examples in minibatches."""
    rng = np.random.default_rng(seed)
    net = TorchNetwork({name: torch.from_numpy(value) for name, value in weights.items()})
    examples = stage.play(net, rng, stage.hands, done)
    parts = stage.hands // stage.hands_a_step
    return [each for _ in range(stage.passes) for each in minibatches(examples, parts or 1, rng)]


class TrainingLeg:
    """A leg is the training between two checkpoints. It starts with a fresh optimiser."""

    def __init__(self, weights: Weights, stage: Stage) -> None:
        self.weights = {name: torch.from_numpy(value).float() for name, value in weights.items()}
        self.optimiser = {name: soap.fresh_state(each) for name, each in self.weights.items()}
        self.stage = stage
        self.steps = Counter[str]()

    def run(self, actors: Executor, seed: list[int], rounds: range) -> dict[str, float]:
        """Play and learn from one batch of hands per round, and return each network's mean loss."""

        def start(number: int) -> Future[list[Examples]]:
            players = {name: value.numpy().copy() for name, value in self.weights.items()}
            done = number / self.stage.rounds
            return actors.submit(play, players, [*seed, number], self.stage, done)

        playing = [start(rounds[0])]
        losses = []
        for number in rounds:
            # The next round is played during this one's learning, so its weights are a round old.
            if number + 1 in rounds:
                playing.append(start(number + 1))
            losses.append(self._learn(playing.pop(0).result(), number / self.stage.rounds))
        return {net: fmean(each[net] for each in losses) for net in losses[0]}

    def _learn(self, batch: list[Examples], done: float) -> dict[str, float]:
        """Take a step on each minibatch, and return each network's mean loss.

        The networks share no weights, so each can learn in a thread of its own.
        """

        def descend(net: str) -> float:
            return fmean([self._step(net, examples[net], done) for examples in batch])

        with ThreadPoolExecutor(2) as threads:
            return dict(zip(batch[0], threads.map(descend, batch[0]), strict=True))

    def _step(self, net: str, examples: Any, done: float) -> float:
        """Take one step of the optimiser for one network, and return its loss before the step."""
        self.steps[net] += 1
        own = {k: v for k, v in self.weights.items() if k.rpartition(".")[0] == net}
        weights = {name: weight.detach().requires_grad_() for name, weight in own.items()}
        loss = LOSSES[net](TorchNetwork(weights), examples, done)
        gradients = torch.autograd.grad(loss, list(weights.values()))
        rate = self.stage.learning_rate * (1 - done) * min(self.steps[net] / WARM_UP_STEPS, 1)
        for (name, weight), gradient in zip(own.items(), gradients, strict=True):
            direction = soap.direction(self.optimiser[name], gradient, self.steps[net])
            weight -= rate * (direction + 0.01 * weight)
        return loss.item()


def _save(path: Path, arrays: dict[str, Any]) -> None:
    np.savez_compressed(packed := BytesIO(), **arrays)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, packed.getvalue())


def train(
    rounds: Annotated[int | None, typer.Option(min=1, help="Rounds in each stage.")] = None,
    hands: Annotated[int | None, typer.Option(min=32, help="Hands a round.")] = None,
    seed: int = 1,
    checkpoint: Annotated[Path, typer.Option(help="Resumed if it exists.")] = Path(
        ".training/run.npz"
    ),
    output: Annotated[Path, typer.Option(help="Written at the end.")] = WEIGHTS,
    stop_after: Annotated[int | None, typer.Option(min=1, help="Stop after this leg.")] = None,
) -> None:
    """Train the networks from nothing."""
    fast_arithmetic()
    weights = dict(np.load(checkpoint)) if checkpoint.exists() else fresh_weights(seed)
    legs_done = int(weights.pop("legs", 0))
    began = time.monotonic()
    stages = [s._replace(rounds=rounds or s.rounds, hands=hands or s.hands) for s in STAGES]
    legs = [
        (stage, range(first, min(first + ROUNDS_PER_LEG, stage.rounds)))
        for stage in stages
        for first in range(0, stage.rounds, ROUNDS_PER_LEG)
    ]
    with ProcessPoolExecutor(2, get_context("spawn"), fast_arithmetic) as actors:
        for number, (stage, span) in enumerate(legs[legs_done:stop_after], legs_done + 1):
            leg = TrainingLeg(weights, stage)
            losses = leg.run(actors, [seed, number], span)
            weights = {name: value.half().numpy() for name, value in leg.weights.items()}
            _save(checkpoint, weights | {"legs": number})
            figures = "  ".join(f"{name} {value:.4f}" for name, value in losses.items())
            seconds = time.monotonic() - began
            print(f"leg {number} of {len(legs)}  {seconds:.0f} s  {figures}", flush=True)
    if stop_after is None:
        _save(output, {k: v for k, v in weights.items() if not k.startswith("critic")})
