"""`python -m spades_cli.engine.training`: one process plays while another learns."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import torch
import typer
from torch import Tensor

from spades_cli.engine.network import WEIGHTS
from spades_cli.engine.simulator import Array
from spades_cli.engine.training import soap
from spades_cli.engine.training.learning import critic_losses, minibatches, player_losses
from spades_cli.engine.training.model import TorchNetwork, fresh_weights
from spades_cli.engine.training.selfplay import Examples, SelfPlay
from spades_cli.engine.training.stages import STAGES, Stage
from spades_cli.writing import write_whole

SAVE_EVERY = 50


def fast_arithmetic() -> None:
    torch.set_float32_matmul_precision("medium")  # bfloat16, where the processor has it


def play(
    weights: dict[str, Array], seed: int, number: int, stage: Stage, progress: float
) -> list[Examples]:
    rng = np.random.default_rng([seed, number])
    net = TorchNetwork({name: torch.from_numpy(value) for name, value in weights.items()})
    examples = SelfPlay(net, rng, stage, progress).examples()
    return list(minibatches(examples, max(1, stage.hands // stage.hands_a_step), rng))


def learn(
    run: dict[str, Any], batch: list[Examples], stage: Stage, progress: float
) -> dict[str, float]:
    """The critic shares no weight with the player, so each learns in a thread of its own."""

    def descend(losses: Callable[[TorchNetwork, Examples], dict[str, Tensor]]) -> dict[str, float]:
        for step, examples in enumerate(batch, run["steps"] + 1):
            weights = {k: v.detach().requires_grad_() for k, v in run["weights"].items()}
            parts = losses(TorchNetwork(weights), examples)
            torch.autograd.backward(torch.stack(list(parts.values())).sum())
            rate = stage.learning_rate * min(step / 30, 1 - progress)
            for name, weight in run["weights"].items():
                if (gradient := weights[name].grad) is not None:
                    direction = soap.direction(run["optimiser"][name], gradient, step)
                    weight -= rate * (direction + 0.01 * weight)
        return {name: part.item() for name, part in parts.items()}

    playing = partial(player_losses, curiosity=stage.curiosity * (1 - 0.85 * progress))
    with ThreadPoolExecutor() as threads:
        player, critic = threads.map(descend, (playing, critic_losses))
    run["steps"] += len(batch)
    return player | critic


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
