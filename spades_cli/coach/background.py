"""Reviewing the user's latest hands in a process of its own, which ends when none is left."""

import os
import subprocess
import sys
from contextlib import closing, suppress

from filelock import FileLock

from spades_cli.coach.progress import Progress
from spades_cli.coach.review import Review
from spades_cli.errors import SpadesError
from spades_cli.home import cache_path, log_path
from spades_cli.store.history import OwnHand
from spades_cli.store.log import Log

_ON_WINDOWS = ("IDLE_PRIORITY_CLASS", "CREATE_NO_WINDOW")


def at_work() -> FileLock:
    """Held while a hand is reviewed. Taking it raises an OSError if another process has it."""
    return FileLock(cache_path().with_suffix(".lock"), blocking=False)


def review_in_background() -> None:
    """Unless that is being done already, or there is nowhere to keep the results."""
    with suppress(OSError):
        with at_work():
            pass
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,  # out of reach of Ctrl-C
            creationflags=sum(getattr(subprocess, flag, 0) for flag in _ON_WINDOWS),
        )


def catch_up() -> None:
    """Newest first. The lock is let go before each look, so no hand is left to nobody."""
    last = None
    while (hand := _newest_pending()) and hand != last:  # the same again: the cache kept nothing
        with at_work():
            with closing((log := Log()).db):
                timeline = log.timeline(hand.match)
            owner, last = timeline.owner, hand
            list(Review(timeline.record(owner), owner, hand.number, timeline).run(threads=1))


def _newest_pending() -> OwnHand | None:
    """The log is not held open, so that it can be copied or replaced meanwhile."""
    if not log_path().exists():
        return None
    with closing((log := Log()).db):
        return next(iter(Progress.of(log).pending), None)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    with suppress(OSError, SpadesError):
        catch_up()
