"""This is a smoke test of training. It needs the `train` extra."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from spades_cli.engine.network import WEIGHTS

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("torch"), reason="needs PyTorch")]


def train(folder, form, *arguments):
    command = [sys.executable, "-m", "spades_cli.engine.training", form]
    sizes = ["--rounds", "1", "--hands", "32"]
    paths = ["--checkpoints", folder / "run", "--output", folder / "weights"]
    subprocess.run([*command, *sizes, *paths, *arguments], check=True)
    written = "run" if "--stop-after" in arguments else "weights"
    return dict(np.load(folder / written / f"{form}.npz"))


def shapes(weights):
    return {name: each.shape for name, each in weights.items()}


def test_a_resumed_run_ends_with_the_same_weights_in_the_shipped_shapes(tmp_path):
    whole = train(tmp_path / "whole", "three")
    part = train(tmp_path / "parts", "three", "--stop-after", "2")
    resumed = train(tmp_path / "parts", "three")
    assert shapes(whole) == shapes(np.load(WEIGHTS / "three.npz"))
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    later = [name for name in whole if name.startswith(("play", "bid", "reader"))]
    assert not any(np.array_equal(whole[name], part[name]) for name in later)


def test_a_networks_error_is_found_even_when_the_searches_are_noisier_than_it_is():
    import torch

    from spades_cli.engine.posterior import DEGREES_OF_FREEDOM
    from spades_cli.engine.training.calibration import ErrorExamples
    from spades_cli.engine.training.losses import LOSSES
    from spades_cli.engine.training.torch_network import TorchNetwork

    rng, size, error, noise = np.random.default_rng(0), 20_000, 2, 3
    misses = error * rng.standard_t(DEGREES_OF_FREEDOM, size) + rng.normal(0, noise, size)
    examples = ErrorExamples(np.ones((1, 2, size), np.float32), misses, np.full(size, noise**2.0))

    def loss(guess):  # which is the error of a gap, so each move's is less by the root of two
        weights = {"play.error.out": torch.tensor([[guess / 2**0.5]]).log()}
        return LOSSES["play.error"](TorchNetwork(weights), examples)

    assert min([0.5, 1, 1.5, 2, 2.5, 3], key=loss) == error


def test_a_run_can_start_from_the_shipped_weights(tmp_path):
    shipped = np.load(WEIGHTS / "partnership.npz")
    trained = train(tmp_path, "partnership", "--start", WEIGHTS, "--stop-after", "3")
    assert 0 < np.abs(trained["play.mix"] - shipped["play.mix"]).max() < 0.01
