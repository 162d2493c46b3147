"""Ending tidily when the system asks the program to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

TERMINATED = 128 + signal.SIGTERM
"""The exit status that a shell gives a program which SIGTERM has ended."""


@contextmanager
def handling(number: int, handler: Any) -> Iterator[None]:
    """Give a signal this handler for as long as the block runs."""
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


def unwinding_on_sigterm() -> AbstractContextManager[None]:
    """Make SIGTERM leave every block as an error would, so that each puts back what it changed."""
    return handling(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
