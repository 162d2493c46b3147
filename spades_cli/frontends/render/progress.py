"""The progress bar shows only on a terminal, and leaves nothing behind."""

from collections.abc import Iterable
from typing import TypeVar

from spades_cli.frontends.render.text import console

T = TypeVar("T")


def tracked(work: Iterable[T], total: int, label: str, plain: bool = False) -> Iterable[T]:
    errors = console(stderr=True)
    if plain or not errors.is_terminal:
        return work
    from rich.progress import track  # which is slow to load, and seldom needed

    return track(work, label, total, console=errors, transient=True)
