"""This is a smoke test of training. It needs the `train` extra."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from spades_cli.engine.network import WEIGHTS

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("torch"), reason="needs PyTorch")]


def train(folder, *arguments):
    command = [sys.executable, "-m", "spades_cli.engine.training", "--rounds", "3", "--hands", "64"]
    paths = ["--checkpoint", folder / "run.npz", "--output", folder / "weights.npz"]
    subprocess.run([*command, *paths, *arguments], check=True)
    return dict(np.load(folder / ("run.npz" if arguments else "weights.npz")))


def test_a_resumed_run_ends_with_the_same_weights_in_the_shipped_shapes(tmp_path):
    whole = train(tmp_path / "whole")
    part = train(tmp_path / "parts", "--stop-after", "1")
    resumed = train(tmp_path / "parts")
    assert {k: v.shape for k, v in whole.items()} == {
        k: v.shape for k, v in np.load(WEIGHTS).items()
    }
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    assert not any(np.array_equal(whole[name], part[name]) for name in whole)
