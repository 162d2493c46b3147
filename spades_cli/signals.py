"""These context managers let the program end tidily when the system asks it to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

TERMINATED = 128 + signal.SIGTERM
"""A shell reports this exit status for a program that SIGTERM has ended."""


@contextmanager
def handling(number: int, handler: Any) -> Iterator[None]:
    """Install a handler for a signal during a `with` block, and then restore the old one."""
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


def unwinding_on_sigterm() -> AbstractContextManager[None]:
    """Make SIGTERM raise `SystemExit` within the block, so that all clean-up code still runs."""
    return handling(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
