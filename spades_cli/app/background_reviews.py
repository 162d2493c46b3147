"""This module has the coach review finished hands on a background thread while the user plays."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from spades_cli.errors import SpadesError
from spades_cli.store.log import Log
from spades_cli.store.settings import Settings

LOOK_EVERY = 1.0  # seconds between looks for a newly finished hand


@contextmanager
def reviewing_meanwhile(settings: Settings) -> Iterator[None]:
    """Review the hands that have no review yet, newest first, while the `with` block runs.

    Nothing is reviewed if the setting `auto_review` is off.
    """
    stop = Event()
    thread = Thread(target=_review_until, args=(stop, settings), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()  # It finishes only the move that it is judging.


def _review_until(stop: Event, settings: Settings) -> None:
    def stopped() -> bool:
        return stop.is_set() or settings["auto_review"] == "off"

    if stop.wait(LOOK_EVERY):  # Start-up comes first.
        return
    from spades_cli.coach.backlog import catch_up
    from spades_cli.coach.progress import Progress

    # What goes wrong here is not for the table. `stats` meets it again, and says so.
    with suppress(SpadesError):
        log, tried, caught_up_to = Log(), set[str](), None
        while not stop.is_set():
            newest = next(log.hands_scored(), None)
            if stopped() or newest == caught_up_to:
                stop.wait(LOOK_EVERY)
                continue
            untried = [hand for hand in Progress.of(log).pending if hand.key not in tried]
            if not untried:
                caught_up_to = newest
            # One hand at a time, so that a hand which has just ended goes first.
            for _ in catch_up(log, untried[:1], threads=1, stopped=stopped):
                tried.add(untried[0].key)
