"""A progress bar that shows only on a terminal, and leaves nothing behind."""

from collections.abc import Iterable
from typing import TypeVar

from rich.progress import track

from spades_cli.ui.text import console

T = TypeVar("T")


def tracked(work: Iterable[T], total: int, label: str, plain: bool = False) -> Iterable[T]:
    errors = console(stderr=True)
    hidden = plain or not errors.is_terminal
    return track(work, label, total, console=errors, transient=True, disable=hidden)
