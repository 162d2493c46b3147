"""Driving the full-screen table in tests."""

import asyncio
import re
from contextlib import asynccontextmanager

from spades_cli.activities.activity import Driver
from spades_cli.tui.app import TableApp


class Sitter:
    """A person at the table."""

    def __init__(self, app, pilot):
        self.app, self.pilot, self.now = app, pilot, app.now

    async def settle(self):
        """Until the table waits for us, or the test has plainly hung."""
        async with asyncio.timeout(120):
            while self.app.is_running and not (
                self.app.host.ready or (self.now.page and not self.app.host.inbox)
            ):
                await asyncio.sleep(0.01)
        await asyncio.sleep(0.03)
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def say(self, words):
        await self.press(*words, "enter")

    async def click(self, words):
        for part in self.app.query("Painted"):
            cells = [at for at, target in part.canvas.targets.items() if target == words]
            if part.display and cells:
                await self.pilot.click(part, offset=cells[0])
                return await self.settle()
        raise AssertionError(f"nothing on the screen stands for {words!r}")

    def screen(self):
        """As text, less the scroll bar, whose thumb settles a frame late."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(re.sub("[▁-█]$", "", strip.text).rstrip() for strip in strips)

    def picture(self):
        """SVG that fetches no font."""
        svg = self.app.export_screenshot(title="spades")
        svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
        return svg.replace("Fira Code,", '"DejaVu Sans Mono", Menlo, Consolas,')


@asynccontextmanager
async def seated(activity, size=(80, 24)):
    app = TableApp(Driver(activity, pauses=True))
    async with app.run_test(size=size) as pilot:
        sitter = Sitter(app, pilot)
        await sitter.settle()
        yield sitter
    app.host.thread.shutdown()
