"""The activity runs on a thread of its own, at a human pace, so that the screen never waits."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from spades_cli.app.activity import GLANCE
from spades_cli.app.driver import Driver
from spades_cli.app.messages import Message
from spades_cli.app.pace import PACES, moves_to_wait
from spades_cli.app.scene import Scene


class Update(NamedTuple):
    """An update is all that the screen needs to know after the activity has done something."""

    messages: list[Message]
    scene: Scene
    busy: bool
    progress: tuple[int, int] | None


class Pacer:
    """A pacer feeds the user's words to the driver, and lets the computers move one at a time."""

    def __init__(self, driver: Driver, show: Callable[[Update], None]) -> None:
        self.driver, self.show = driver, show
        self.thread = ThreadPoolExecutor(1)
        self.inbox: deque[str] = deque()
        self.ready = False
        """This is true if the scene on the screen is the one that an answer would apply to."""
        self._held, self._news = False, asyncio.Event()

    @property
    def pace(self) -> float:
        activity = self.driver.activity
        return PACES[activity.settings["pace"]] if activity.paced else 0

    def send(self, words: str) -> None:
        self.inbox.append(words)
        self.ready = False
        self._news.set()

    def hold(self, held: bool) -> None:
        """Keep the computers waiting, while something covers the table."""
        self._held = held and self.driver.activity.paced
        self._news.set()

    def open(self) -> Update:
        """Open the activity on the screen's own thread, so that the first picture is whole."""
        return self._shown(self._acted(self.driver.activity.opening))

    async def run(self, update: Update) -> None:
        while not self.driver.activity.done:
            if self.inbox:
                update = await self._take(lambda: self.driver.answer(self.inbox.popleft()))
            elif self._held or not (update.busy or self.driver.activity.busy):
                await self._wait(GLANCE if self.driver.activity.shared else None)
            elif not await self._wait(self._pause(update.scene)):
                update = await self._take(self.driver.work)

    def _pause(self, scene: Scene) -> float:
        if scene.table.finished or self.driver.activity.shared:  # a shared table keeps its own time
            return 0
        return self.pace * moves_to_wait(scene.table)

    async def _wait(self, seconds: float | None) -> bool:
        """Wait for up to this long, and return whether the user did something first."""
        self._news.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._news.wait(), seconds)
        return self._news.is_set()

    async def _take(self, act: Callable[[], list[Message]]) -> Update:
        return self._shown(await asyncio.wrap_future(self.thread.submit(self._acted, act)))

    def _acted(self, act: Callable[[], list[Message]]) -> Update:
        messages, activity = act(), self.driver.activity
        return Update(messages, activity.scene(), activity.busy, activity.progress)

    def _shown(self, update: Update) -> Update:
        self.ready = not update.busy and not self.inbox
        self.show(update)
        return update
