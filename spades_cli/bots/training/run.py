"""`python -m spades_cli.bots.training`: one process plays while another learns."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import torch
import typer

from spades_cli.bots.network import WEIGHTS
from spades_cli.bots.simulator import Array
from spades_cli.bots.training import soap
from spades_cli.bots.training.learning import losses, minibatches
from spades_cli.bots.training.model import TorchNetwork, fresh_weights
from spades_cli.bots.training.selfplay import Lessons, SelfPlay

HANDS_A_STEP = 160
LEARNING_RATE = 4e-3
CURIOSITY = 0.005  # the weight of the entropy bonus, at the start
SAVE_EVERY = 50


def fast_arithmetic() -> None:
    torch.set_float32_matmul_precision("medium")  # bfloat16, where the processor has it


def play(
    weights: dict[str, Array], seed: int, number: int, hands: int, progress: float
) -> list[Lessons]:
    rng = np.random.default_rng([seed, number])
    net = TorchNetwork({name: torch.from_numpy(value) for name, value in weights.items()})
    lessons = SelfPlay(net, rng, hands, progress).lessons()
    return list(minibatches(lessons, max(1, hands // HANDS_A_STEP), rng))


def learn(run: dict[str, Any], lessons: Lessons, progress: float) -> dict[str, float]:
    weights = {name: value.detach().requires_grad_() for name, value in run["weights"].items()}
    parts = losses(TorchNetwork(weights), lessons, CURIOSITY * (1 - 0.85 * progress))
    gradients = torch.autograd.grad(torch.stack(list(parts.values())).sum(), list(weights.values()))
    run["steps"] += 1
    rate = LEARNING_RATE * min(run["steps"] / 30, 1 - progress)
    for (name, weight), gradient in zip(run["weights"].items(), gradients, strict=True):
        weight -= rate * (
            soap.direction(run["optimiser"][name], gradient, run["steps"]) + 0.01 * weight
        )
    return {name: part.item() for name, part in parts.items()}


def train(
    rounds: Annotated[int, typer.Option(min=1)] = 3300,
    hands: Annotated[int, typer.Option(min=32, help="Hands a round.")] = 1024,
    seed: int = 1,
    checkpoint: Annotated[Path, typer.Option(help="Resumed if it exists.")] = Path(
        ".training/run.pt"
    ),
    output: Path = WEIGHTS,
    stop_after: Annotated[int | None, typer.Option(min=1, help="Stop at this round.")] = None,
) -> None:
    """Train the networks by self-play. The defaults made the shipped weights."""
    fast_arithmetic()
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        run = torch.load(checkpoint, weights_only=True)
    else:
        weights = fresh_weights(seed)
        optimiser = {name: soap.fresh_state(weight) for name, weight in weights.items()}
        run = {
            "weights": weights,
            "players": fresh_weights(seed),
            "optimiser": optimiser,
            "steps": 0,
            "round": 0,
        }
    began, last = time.monotonic(), min(rounds, stop_after or rounds)
    with ProcessPoolExecutor(1, get_context("spawn"), fast_arithmetic) as actor:

        def start(number: int) -> Any:
            players = {name: value.numpy() for name, value in run["players"].items()}
            return actor.submit(play, players, seed, number, hands, number / rounds)

        playing = start(run["round"])
        for number in range(run["round"], last):
            batch = playing.result()
            # The next round is played during this one's learning, so by weights one round old.
            run["players"] = {name: value.clone() for name, value in run["weights"].items()}
            playing = start(number + 1)
            for lessons in batch:
                report = learn(run, lessons, number / rounds)
            run["round"] = number + 1
            if run["round"] % SAVE_EVERY == 0 or run["round"] == last:
                torch.save(run, checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)
                shipped = {
                    k: v.half().numpy()
                    for k, v in run["weights"].items()
                    if not k.startswith("critic")
                }
                np.savez_compressed(output, **shipped)
                figures = "  ".join(f"{name} {value:.4f}" for name, value in report.items())
                print(
                    f"round {run['round']}  {time.monotonic() - began:.0f} s  {figures}", flush=True
                )
