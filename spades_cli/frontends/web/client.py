"""This module runs one seat's game for a browser, and sends each frame to all its open pages."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack

import msgspec

from spades_cli.app.driver import Driver
from spades_cli.present.frame import Frame

MOST_A_SECOND = 30  # messages and new pages, for each link
BACKLOG = 60  # frames kept for a stalled page; each is whole, so it loses only old messages


class Outbox:
    """An outbox has the frames that one page has yet to be sent, as JSON."""

    def __init__(self) -> None:
        self.frames: deque[str] = deque(maxlen=BACKLOG)
        self.ready = asyncio.Event()
        self.closing_code: int | None = None
        """Once this is set, the page is sent nothing more."""

    def close(self, code: int) -> None:
        self.closing_code = code
        self.ready.set()


class SeatConnection:
    """This is the running game behind one seat's link, with the pages that show it.

    It outlives those pages, so reloading one loses nothing.
    """

    def __init__(self, driver: Driver, is_valid: Callable[[], bool]) -> None:
        """Start the driver. This must be called on the server's event loop."""
        self.driver, self.is_valid = driver, is_valid
        self.outboxes: list[Outbox] = []
        self._loop = asyncio.get_running_loop()
        self._lately: deque[float] = deque()
        self._running = ExitStack()
        self._running.enter_context(driver.running(self._paint))

    def stop(self) -> None:
        """Stop the driver, and raise whatever may have stopped it already."""
        self._running.close()

    def admits(self) -> bool:
        """Count one more request, and return whether it is within the limits."""
        now, times = time.monotonic(), self._lately
        while times and times[0] < now - 1:
            times.popleft()
        if admitted := max(len(times), len(self.driver.inbox)) < MOST_A_SECOND:
            times.append(now)
        return admitted

    def _paint(self, frame: Frame) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._post, msgspec.json.encode(frame).decode())

    def _post(self, frame: str) -> None:
        for outbox in self.outboxes:
            outbox.frames.append(frame)
            outbox.ready.set()
