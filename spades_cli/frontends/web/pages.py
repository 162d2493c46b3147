"""This module runs the screens behind one link, and keeps each frame until its pages have it."""

import asyncio
import time
from collections import deque
from contextlib import ExitStack

import msgspec
from starlette.concurrency import run_in_threadpool

from spades_cli.app.driver import Driver
from spades_cli.present.frame import Frame

MOST_A_SECOND = 30  # messages and new pages, for each link
MOST_PAGES = 4  # for each link
BACKLOG = 60  # frames kept for a stalled page; each is whole, so it loses only old messages
GRACE = 3.0  # seconds for which a page that has stopped asking for frames still counts as open


class Page:
    """A page is one open tab of a browser, with the frames that it has yet to acknowledge."""

    def __init__(self, last_frame: int) -> None:
        self.frames: deque[tuple[int, bytes]] = deque(maxlen=BACKLOG)
        """Each frame is here as JSON, with its number."""
        self.last_frame = last_frame
        self.last_message = 0
        """This is the number of the page's latest message, so that a repeat is not acted on."""
        self.poll: asyncio.Event | None = None
        """While a request of the page's waits for a frame, setting this event has it answered."""
        self.in_dialog = False
        """This is true while something to read lies over the page's table."""
        self.is_displaced = False
        """This is true once newer pages have taken this one's place."""
        self.told_of_closing = asyncio.Event()
        self.presence = ExitStack()
        self.leaving: asyncio.Task[None] | None = None

    def answer_poll(self) -> None:
        if self.poll:
            self.poll.set()


class LinkPages:
    """These are the pages that have one link open, with the driver whose frames they all show.

    The driver outlives the pages, so reloading one loses nothing.
    """

    def __init__(self, driver: Driver) -> None:
        """Start the driver. This must be called on the server's event loop."""
        self.driver = driver
        self.pages: dict[str, Page] = {}
        """This has each open page, oldest first, under the name that it made up for itself."""
        self._loop = asyncio.get_running_loop()
        self._lately: deque[float] = deque()
        self._running = ExitStack()
        self._running.enter_context(driver.running(self._paint))

    def stop(self) -> None:
        """Stop the driver, and raise whatever may have stopped it already."""
        for page in list(self.pages.values()):
            page.presence.close()
        self._running.close()

    def admits(self) -> bool:
        """Count one more request, and return whether it is within the limits."""
        now, times = time.monotonic(), self._lately
        while times and times[0] < now - 1:
            times.popleft()
        if admitted := max(len(times), len(self.driver.inbox)) < MOST_A_SECOND:
            times.append(now)
        return admitted

    async def arrive(self, name: str, last_frame: int) -> Page:
        """Add a page, and have the driver paint it a frame. If it is one too many, another goes."""
        if len(self.pages) >= MOST_PAGES:
            oldest = min(self.pages, key=lambda each: self.pages[each].poll is not None)
            self.pages[oldest].is_displaced = True
            await self._leave(oldest)
        page = self.pages[name] = Page(last_frame)
        await run_in_threadpool(page.presence.enter_context, self.driver.attended())
        self.driver.wake()
        return page

    def note_dialog(self, page: Page, is_open: bool) -> None:
        """Have the computers wait for as long as any page has a dialog open."""
        page.in_dialog = is_open
        self.driver.hold(any(each.in_dialog for each in self.pages.values()))

    def expect_back(self, name: str) -> None:
        """Count a page as closed, unless it asks for frames again soon."""

        async def leave_later() -> None:
            await asyncio.sleep(GRACE)
            await self._leave(name)

        if page := self.pages.get(name):
            page.leaving = asyncio.create_task(leave_later())

    async def _leave(self, name: str) -> None:
        if page := self.pages.pop(name, None):
            page.answer_poll()
            self.note_dialog(page, False)
            await run_in_threadpool(page.presence.close)

    def _paint(self, frame: Frame) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._post, msgspec.json.encode(frame))

    def _post(self, frame: bytes) -> None:
        for page in self.pages.values():
            page.last_frame += 1
            page.frames.append((page.last_frame, frame))
            page.answer_poll()
