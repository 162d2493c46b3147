"""A training run takes each form of the game through the stages, in a process of its own.

Start one with `python -m spades_cli.engine.training`. A *leg* is the series of rounds between two
checkpoints. Each leg starts a fresh optimiser, so a checkpoint holds only the weights and the
number of legs done.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer

from spades_cli.atomic_write import write_whole
from spades_cli.engine.network import WEIGHTS
from spades_cli.engine.training.curriculum import USUAL_PRESET
from spades_cli.engine.training.hands import DEALS_PER_TABLE
from spades_cli.engine.training.learner import Learner
from spades_cli.engine.training.shapes import fresh_weights
from spades_cli.engine.training.stages import Stage, stages_for

ROUNDS_PER_LEG = 200
"""Training saves a checkpoint after at most this many rounds of playing hands and learning."""
PROCESSES = 2


class Run(NamedTuple):
    """This says how to train one form's networks, and where their files are."""

    form_name: str
    stages: list[Stage]
    seed: int
    start: Path | None
    checkpoint: Path
    output: Path
    stop_after: int | None


def _save(path: Path, arrays: dict[str, Any]) -> None:
    np.savez_compressed(packed := BytesIO(), **arrays)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, packed.getvalue())


def _train_form(run: Run) -> None:
    """Run whichever legs are still to do, and then write the weights that players need."""
    weights = fresh_weights(run.form_name, run.seed)
    source = run.checkpoint if run.checkpoint.exists() else run.start
    stored = dict(np.load(source)) if source else {}
    legs_done = int(stored.pop("legs", 0))
    # A layer whose size has changed starts afresh.
    weights |= {name: each for name, each in stored.items() if each.shape == weights[name].shape}
    began = time.monotonic()
    legs = [
        (stage, range(first, min(first + ROUNDS_PER_LEG, stage.rounds)))
        for stage in run.stages
        for first in range(0, stage.rounds, ROUNDS_PER_LEG)
    ]
    for number, (stage, rounds) in enumerate(legs[legs_done : run.stop_after], legs_done + 1):
        learner = Learner(run.form_name, weights, stage)
        losses = learner.run([run.seed, number], rounds)
        weights = {name: value.half().numpy() for name, value in learner.weights.items()}
        _save(run.checkpoint, weights | {"legs": number})
        figures = "  ".join(f"{name} {value:.4f}" for name, value in losses.items())
        progress = f"leg {number} of {len(legs)}  {time.monotonic() - began:.0f} s"
        print(f"{run.form_name}  {progress}  {figures}", flush=True)
    if run.stop_after is None:
        _save(run.output, {k: v for k, v in weights.items() if not k.startswith("critic")})


def train(
    forms: Annotated[
        list[str] | None, typer.Argument(help="partnership, solo or three. Default: all.")
    ] = None,
    start: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="Weights to start from, if any."),
    ] = None,
    seed: int = 1,
    checkpoints: Annotated[Path, typer.Option(help="Resumed if there.")] = Path(".training"),
    output: Annotated[Path, typer.Option(help="Written at the end.")] = WEIGHTS,
    rounds: Annotated[int | None, typer.Option(min=1, help="Rounds in each stage.")] = None,
    hands: Annotated[
        int | None, typer.Option(min=DEALS_PER_TABLE, help="The most hands in a round.")
    ] = None,
    stop_after: Annotated[int | None, typer.Option(min=1, help="Stop after this leg.")] = None,
) -> None:
    """Train the networks. Each folder has a file for each form of the game."""
    if unknown := set(forms or ()) - set(USUAL_PRESET):
        raise typer.BadParameter(f"{min(unknown)!r} is not a form of the game.")
    runs = []
    for name in forms or USUAL_PRESET:
        stages = [
            each._replace(rounds=rounds or each.rounds, hands=min(hands or each.hands, each.hands))
            for each in stages_for(name)
        ]
        file = f"{name}.npz"
        files = start and start / file, checkpoints / file, output / file
        runs.append(Run(name, stages, seed, *files, stop_after))
    with ProcessPoolExecutor(PROCESSES, get_context("spawn")) as processes:
        list(processes.map(_train_form, runs))
