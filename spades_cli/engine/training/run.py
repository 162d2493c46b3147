"""`python -m spades_cli.engine.training`: one process plays while another learns."""

import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import numpy as np
import torch
import typer

from spades_cli.engine.network import WEIGHTS
from spades_cli.engine.simulator import Array
from spades_cli.engine.training import soap
from spades_cli.engine.training.examples import Examples, minibatches
from spades_cli.engine.training.learning import LOSSES
from spades_cli.engine.training.model import TorchNetwork, fresh_weights
from spades_cli.engine.training.stages import STAGES, Stage
from spades_cli.writing import write_whole

SAVE_EVERY = 50


def fast_arithmetic() -> None:
    torch.set_float32_matmul_precision("medium")  # bfloat16, where the processor has it


def play(
    weights: dict[str, Array], seed: int, number: int, stage: Stage, done: float
) -> list[Examples]:
    rng = np.random.default_rng([seed, number])
    net = TorchNetwork({name: torch.from_numpy(value) for name, value in weights.items()})
    examples, parts = stage.play(net, rng, stage.hands, done), stage.hands // stage.hands_a_step
    return [each for _ in range(stage.passes) for each in minibatches(examples, parts or 1, rng)]


def learn(
    run: dict[str, Any], batch: list[Examples], stage: Stage, done: float
) -> dict[str, float]:
    """The networks share no weights, so each can learn in a thread of its own."""

    def descend(net: str) -> float:
        own = {k: v for k, v in run["weights"].items() if k.rpartition(".")[0] == net}
        losses = []
        for examples in batch:
            step = run["steps"][net] = run["steps"][net] + 1
            weights = {name: weight.detach().requires_grad_() for name, weight in own.items()}
            loss = LOSSES[net](TorchNetwork(weights), examples[net], done)
            gradients = torch.autograd.grad(loss, list(weights.values()))
            rate = stage.learning_rate * min(step / 30, 1 - done)
            for (name, weight), gradient in zip(own.items(), gradients, strict=True):
                direction = soap.direction(run["optimiser"][name], gradient, step)
                weight -= rate * (direction + 0.01 * weight)
            losses.append(loss.item())
        return fmean(losses)

    with ThreadPoolExecutor(2) as threads:
        return dict(zip(batch[0], threads.map(descend, batch[0]), strict=True))


def train(
    rounds: Annotated[int | None, typer.Option(min=1, help="Rounds in each stage.")] = None,
    hands: Annotated[int | None, typer.Option(min=32, help="Hands a round.")] = None,
    seed: int = 1,
    checkpoint: Annotated[Path, typer.Option(help="Resumed if it exists.")] = Path(
        ".training/run.pt"
    ),
    output: Path = WEIGHTS,
    stop_after: Annotated[int | None, typer.Option(min=1, help="Stop at this round.")] = None,
) -> None:
    """Train the networks from nothing."""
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
            "steps": dict.fromkeys(LOSSES, 0),
            "round": 0,
        }
    stages = [s._replace(rounds=rounds or s.rounds, hands=hands or s.hands) for s in STAGES]
    schedule = [(stage, done / stage.rounds) for stage in stages for done in range(stage.rounds)]
    began, last = time.monotonic(), len(schedule[:stop_after])
    with ProcessPoolExecutor(1, get_context("spawn"), fast_arithmetic) as actor:

        def start(number: int) -> Any:
            if number >= last:
                return None
            players = {name: value.numpy() for name, value in run["players"].items()}
            return actor.submit(play, players, seed, number, *schedule[number])

        playing = start(run["round"])
        for number in range(run["round"], last):
            batch = playing.result()
            # The next round is played during this one's learning, so by weights one round old.
            run["players"] = {name: value.clone() for name, value in run["weights"].items()}
            playing = start(number + 1)
            report = learn(run, batch, *schedule[number])
            run["round"] = number + 1
            if run["round"] % SAVE_EVERY == 0 or run["round"] == last:
                torch.save(run, checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)
                shipped = {
                    k: v.half().numpy()
                    for k, v in run["weights"].items()
                    if not k.startswith("critic")
                }
                np.savez_compressed(packed := BytesIO(), **shipped)
                write_whole(output, packed.getvalue())
                figures = "  ".join(f"{name} {value:.4f}" for name, value in report.items())
                print(
                    f"round {run['round']}  {time.monotonic() - began:.0f} s  {figures}", flush=True
                )
