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
from textual.message import Message

from spades_cli.app.driver import Driver
from spades_cli.errors import SpadesError
from spades_cli.frontends.table.look import DARK_SHADES, LIGHT_SHADES, THEMES
from spades_cli.frontends.table.overlays import PageOverlay
from spades_cli.frontends.table.sheet import Clicked
from spades_cli.frontends.table.window import KEY_HELP, Window
from spades_cli.present.frame import Frame
from spades_cli.signals import TERMINATED, handling

INTERRUPTED = 130


class NewFrame(Message):
    """This message brings a frame from the driver's thread."""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame = frame


class TableApp(App[None]):
    """The application shows the main window, and any pop-up messages on top of it."""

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
        driver.key_help = KEY_HELP
        self.window = Window(driver, first := driver.frame())
        if not self.no_color:
            self.theme = first.felt
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme
        self.failure: SpadesError | None = None
        self._finished = asyncio.Event()
        self._last_click: tuple[float, object] = -inf, None
        """This is when the mouse was last used, and which overlay and screen were then on show."""

    def refresh_css(self, animate: bool = True) -> None:
        """Apply the styles again only if the theme has changed.

        Otherwise Textual would parse every style twice more at start-up.
        """
        if self.theme != self._styled_for:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def get_default_screen(self) -> Window:
        return self.window

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._drive)

    async def _drive(self) -> None:
        try:
            with self.window.driver.running(lambda frame: self.post_message(NewFrame(frame))):
                await self._finished.wait()
        except SpadesError as error:
            self.failure = error
        self.exit()

    def on_new_frame(self, new: NewFrame) -> None:
        if new.frame.done:
            self._finished.set()
        else:
            self.window.paint(new.frame)

    async def on_event(self, event: events.Event) -> None:
        """Filter clicks and keys before any widget gets them.

        The second half of a double click is dropped if the first changed what is on show. A key
        that does not scroll an overlay closes it, and is then typed, unless it is Enter, Esc or
        the space bar.
        """
        if isinstance(event, events.MouseDown | events.MouseUp) and not event.is_forwarded:
            (then, was_on_show), on_show = self._last_click, (self.screen, self.window.frame.screen)
            if on_show != was_on_show and event.time - then < self.CLICK_CHAIN_TIME_THRESHOLD:
                return
            self._last_click = event.time, on_show
        if isinstance(event, events.Key) and not event.is_forwarded:
            if len(letter := event.key.removeprefix("alt+")) == 1 and letter != event.key:
                # Esc and then a quick letter reach us as one key.
                await self.on_event(events.Key("escape", None))
                event = events.Key(letter, letter)
            while isinstance(self.screen, PageOverlay):
                if self.screen.scrolled_by(event.key):
                    return
                self.pop_screen()
                if event.key in ("enter", "escape", "space"):
                    return
        await super().on_event(event)

    def on_clicked(self, click: Clicked) -> None:
        """Act on a link that was clicked in an overlay.

        A rule's page opens on top of the overlay, and any other link closes the overlay first.
        """
        while isinstance(self.screen, PageOverlay) and not click.words.startswith("explain "):
            self.pop_screen()
        self.window.clicked(click.words)

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)


async def _run(app: TableApp) -> None:
    # An error raised in the middle of Textual's work could keep it from restoring the terminal.
    loop, leave = asyncio.get_running_loop(), partial(app.exit, return_code=TERMINATED)
    with handling(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(leave)):
        await app.run_async()


def run_table(driver: Driver) -> None:
    with driver.attended():
        asyncio.run(_run(app := TableApp(driver)))
    if app.failure:
        raise app.failure
    if app.return_code == INTERRUPTED:
        raise KeyboardInterrupt
    if app.return_code == TERMINATED:
        sys.exit(TERMINATED)
    if app.return_code:
        raise SpadesError("The table stopped unexpectedly. Every move shown is saved.")
