"""Processes that share out the arena's work, and never outlive it."""

import os
import signal
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from threading import Lock, Thread
from typing import TypeVar

from spades_cli.errors import SpadesError
from spades_cli.signals import handling

T = TypeVar("T")
BATCH = 1000  # tasks that wait at one time

leaving = Lock()
"""Held by a worker on its way out. Hold it while starting something that must be stopped."""
on_leaving: list[Callable[[], None]] = []


def shared_out(task: Callable[[int], T], count: int, jobs: int | None) -> Generator[T, None, None]:
    """`task` of each number below `count`, as they finish."""
    context = get_context("spawn")
    watched, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _enlist, (watched,))
    # The lifeline closes first, so the pool never waits for work in hand.
    with pool, lifeline:
        try:
            for start in range(0, count, BATCH):
                numbers = range(start, min(count, start + BATCH))
                with handling(signal.SIGINT, signal.SIG_IGN):  # new workers inherit this
                    futures = [pool.submit(task, number) for number in numbers]
                yield from (future.result() for future in as_completed(futures))
        except BrokenProcessPool as error:
            raise SpadesError("One of the arena's processes was killed.") from error


def _enlist(lifeline: Connection) -> None:
    """The lifeline closes when the arena ends, however it ends."""

    def watch() -> None:
        wait([lifeline])
        _leave()

    Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for ending in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[ending], lambda *_: Thread(target=_leave).start())


def _leave() -> None:
    with leaving:
        for stop in on_leaving:
            stop()
        os._exit(0)
