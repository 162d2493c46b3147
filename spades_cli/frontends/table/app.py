"""This module starts and stops the Textual application."""

import asyncio
import os
import signal
import sys
from functools import partial
from math import inf
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.widgets import Input

from spades_cli.app.driver import Driver
from spades_cli.app.messages import Message, Place
from spades_cli.errors import SpadesError
from spades_cli.explain.topics import page_on
from spades_cli.frontends.table.look import DARK_SHADES, LIGHT_SHADES, THEMES
from spades_cli.frontends.table.overlays import Overlay, Page
from spades_cli.frontends.table.screen import TableScreen
from spades_cli.signals import TERMINATED, handling

INTERRUPTED = 130


class TableApp(App[None]):
    """The application shows the table, and any overlays on top of it."""

    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+d", "quit", show=False, priority=True),
    ]

    def __init__(self, driver: Driver) -> None:
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self.ansi_theme_dark, self.ansi_theme_light = DARK_SHADES, LIGHT_SHADES
        for theme in THEMES:
            self.register_theme(theme)
        if not self.no_color:
            self.theme = driver.activity.settings["felt"]
        self.table = TableScreen(driver)
        self._clicked_overlay = -inf
        """This is when the mouse was last pressed on an overlay."""

    def get_default_screen(self) -> TableScreen:
        return self.table

    async def on_event(self, event: events.Event) -> None:
        """Keep a double click from passing through an overlay, but let an unwanted key do so."""
        if isinstance(event, events.MouseDown | events.MouseUp) and not event.is_forwarded:
            if self.screen is not self.table:
                self._clicked_overlay = event.time
            elif event.time - self._clicked_overlay < self.CLICK_CHAIN_TIME_THRESHOLD:
                return  # The first half of a double click closed it, and the card beneath is safe.
        if isinstance(event, events.Key) and not event.is_forwarded:
            if len(letter := event.key.removeprefix("alt+")) == 1 and letter != event.key:
                # Esc and then a quick letter reach us as one key.
                if self.screen is self.table:
                    self.table.action_clear()
                event = events.Key(letter, letter)
            while isinstance(self.screen, Overlay) and not self.screen.wants(event.key):
                self.pop_screen()
        await super().on_event(event)

    def on_input_submitted(self, entry: Input.Submitted) -> None:
        """Pass an entry on from here, where it waits its turn behind bound keys."""
        self.table.entered(entry.value)

    def action_explain(self, topic: str) -> None:
        page = page_on(topic, self.table.now.table.rules)
        self.table.cover(Page([Message(Place.PAGE, page, page.title)], self.table.reader))

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)


def run_table(driver: Driver) -> None:
    app = TableApp(driver)

    async def run() -> None:
        # An error raised in the middle of Textual's work could keep it from restoring the terminal.
        loop, leave = asyncio.get_running_loop(), partial(app.exit, return_code=TERMINATED)
        with handling(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(leave)):
            await app.run_async()

    asyncio.run(run())
    app.table.pacer.thread.shutdown()  # lets a move that is being made reach the log
    if app.table.failure:
        raise app.table.failure
    if app.return_code == INTERRUPTED:
        raise KeyboardInterrupt
    if app.return_code == TERMINATED:
        sys.exit(TERMINATED)
    if app.return_code:
        raise SpadesError("The table stopped unexpectedly. Every move shown is saved.")
