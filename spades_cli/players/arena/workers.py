"""Worker processes play a contest's deals in parallel, and always stop with the main process."""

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
MAX_QUEUED = 1000
"""At most this many tasks are queued at one time."""

exit_lock = Lock()
"""A worker process holds this lock while it cleans up and exits.

Hold it while starting an outside program and adding its `exit_hooks` entry, so that the worker
cannot exit in between and leave the program running.
"""
exit_hooks: list[Callable[[], None]] = []
"""A worker calls these functions just before it exits."""


def run_in_workers(
    task: Callable[[int], T], count: int, jobs: int | None
) -> Generator[T, None, None]:
    """Run `task` on each number below `count` in `jobs` processes, and yield the results.

    They come in the order in which they finish.
    """
    context = get_context("spawn")
    watched, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _init_worker, (watched,))
    # The lifeline closes first, so the pool never waits for work in hand.
    with pool, lifeline:
        try:
            for start in range(0, count, MAX_QUEUED):
                numbers = range(start, min(count, start + MAX_QUEUED))
                with handling(signal.SIGINT, signal.SIG_IGN):  # New workers inherit this.
                    futures = [pool.submit(task, number) for number in numbers]
                yield from (future.result() for future in as_completed(futures))
        except BrokenProcessPool as error:
            raise SpadesError("One of the arena's processes was killed.") from error


def _init_worker(lifeline: Connection) -> None:
    """Make this worker process exit on a signal to stop, or when the main process ends.

    `lifeline` is a pipe from the main process, which closes however that process ends.
    """

    def watch() -> None:
        wait([lifeline])
        _exit_worker()

    Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], lambda *_: Thread(target=_exit_worker).start())


def _exit_worker() -> None:
    with exit_lock:
        for stop in exit_hooks:
            stop()
        os._exit(0)
