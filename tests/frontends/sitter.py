"""Driving the full-screen table in tests."""

import asyncio
import functools
import re
from contextlib import asynccontextmanager

from textual.events import Key
from textual.keys import _character_to_key

from spades_cli.app.driver import Driver
from spades_cli.frontends.table.app import TableApp
from spades_cli.frontends.table.entry import Entry
from spades_cli.frontends.table.hand import Hand


class Sitter:
    """A person at the table."""

    def __init__(self, app, pilot):
        self.app, self.pilot, self.table, self.driver = app, pilot, app.window, app.window.driver
        self.sent = self.answered = 0
        send, paint = self.driver.send, self.table.paint

        def counted_send(*arguments):
            self.sent += 1
            send(*arguments)

        def counted_paint(frame):
            paint(frame)
            self.answered += frame.answered is not None

        self.driver.send, self.table.paint = counted_send, counted_paint

    @property
    def covered(self):
        return self.app.screen is not self.table

    @property
    def typed(self):
        return self.table.query_one(Entry).value

    @property
    def is_waited_for(self):
        answered = self.answered == self.sent
        return answered and (self.covered or not self.table.frame.busy)

    async def settle(self):
        """Until the table waits for us, or the test has plainly hung."""
        await self.pilot.pause()
        async with asyncio.timeout(120):
            while self.app.is_running and not self.is_waited_for:
                await asyncio.sleep(0.01)
        await asyncio.sleep(0.03)
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def say(self, words):
        """The letters come in one burst, since the pilot would rest after each."""
        for letter in words:
            self.app.post_message(Key(_character_to_key(letter), letter))
        await self.press("enter")

    async def click_card(self, card):
        hand = self.table.query_one(Hand)
        await self.pilot.click(hand, next(at for at, c in hand.canvas.targets.items() if c == card))
        await self.settle()

    async def click(self, text):
        """The last place on the screen that reads so."""
        lines = reversed(list(enumerate(self.screen().splitlines())))
        await self.pilot.click(offset=next((s.index(text), y) for y, s in lines if text in s))
        await self.settle()

    def screen(self):
        """As text, less the scroll bar, whose thumb settles a frame late."""
        update = self.app.screen._compositor.render_update(True, self.app._background_screens)
        lines = ("".join(strip.text for strip in line) for line in update.strips)
        return "\n".join(re.sub("[▁-█](?=│?$)", " ", line).rstrip() for line in lines)

    def picture(self):
        """SVG that fetches no font."""
        svg = self.app.export_screenshot(title="spades")
        svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
        return svg.replace("Fira Code,", '"DejaVu Sans Mono", Menlo, Consolas,')


@asynccontextmanager
async def seated(screen, size=(80, 24)):
    with (driver := Driver(screen)).attended():
        async with (app := TableApp(driver)).run_test(size=size) as pilot:
            sitter = Sitter(app, pilot)
            await sitter.settle()
            yield sitter


def piloted(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run
