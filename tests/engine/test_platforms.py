"""These tests simulate the ways in which NumPy differs on other people's machines."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement

from spades_cli import engine
from spades_cli.game.ruleset import STANDARD
from tests.support import random_hand


class NumPy32Bit:
    """This mimics a 32-bit NumPy, whose integers and indices have 32 bits by default."""

    def __getattr__(self, name):
        real = getattr(np, name)
        if name not in ("arange", "bincount", "flatnonzero", "full", "unique", "zeros", "argsort"):
            return real

        def narrowed(*arguments, **options):
            result = real(*arguments, **options)
            if np.int64 in [each for each in (*arguments, *options.values()) if type(each) is type]:
                return result
            if name == "unique":  # whose values keep the type that they had
                return result[0], *map(narrow, result[1:])
            return narrow(result)

        return narrowed


def narrow(array):
    return array.astype(np.int32) if array.dtype == np.int64 else array


@pytest.mark.parametrize("moves", [2, 24, 44, 45, 48])
def test_the_engine_gives_the_same_figures_with_32_bit_integers(monkeypatch, moves):
    def figures():
        analysis = engine.analyse(random_hand(STANDARD, 1, moves).mover, 4)
        return [analysis.outlook(action).points for action in analysis.actions]

    usual = figures()
    for name, module in list(sys.modules.items()):
        if name.startswith("spades_cli.engine.") and hasattr(module, "np"):
            monkeypatch.setattr(module, "np", NumPy32Bit())
    assert figures() == pytest.approx(usual)


def test_a_mac_gets_a_numpy_that_does_not_warn_falsely():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    on_a_mac = [
        each.specifier
        for each in map(Requirement, project["project"]["dependencies"])
        if each.name == "numpy"
        and (not each.marker or each.marker.evaluate({"sys_platform": "darwin"}))
    ]
    assert [v for v in ("2.0.2", "2.3.5", "2.4.0") if all(v in s for s in on_a_mac)] == ["2.4.0"]


def test_apples_accelerate_is_held_to_one_thread_but_not_for_other_programs():
    name = "VECLIB_MAXIMUM_THREADS"
    script = (
        "import os, spades_cli;"
        f"print(os.environ['{name}'], '{name}' in spades_cli.users_environment())"
    )
    environment = {key: value for key, value in os.environ.items() if key != name}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert done.stdout.split() == [b"1", b"False"]
