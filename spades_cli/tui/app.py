"""Keys and clicks become the same words that the line mode reads."""

import os
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from spades_cli.activities.activity import LONGEST_INPUT, Driver
from spades_cli.errors import SpadesError
from spades_cli.game.moves import Move
from spades_cli.game.seats import USER
from spades_cli.tui.canvas import Painted
from spades_cli.tui.host import TRICK_PAUSE, Host, Update
from spades_cli.tui.layout import Layout, Showing
from spades_cli.tui.look import DARK_SHADES, Look
from spades_cli.tui.preferences import Preferences
from spades_cli.ui.position import arranged
from spades_cli.ui.scene import Kind, Message
from spades_cli.ui.text import styled

INTERRUPTED = 130
STATUS_ROOM = 140  # characters of a reply that surely fit under the hand
_ARROWS = {"left": -1, "right": 1, "up": -1, "down": 1}
_KEYS = {
    "Esc": "clear what you typed, or close a hint",
    "F2, settings": "colours, cards, pace and more",
    "Ctrl-C": "leave; nothing is lost",
}


class TableApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+d", "quit", priority=True),
    ]

    def __init__(self, driver: Driver) -> None:
        colourless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=colourless)
        self.ansi_theme_dark = DARK_SHADES
        self.driver, self.host = driver, Host(driver, self.show)
        self.now = Showing(driver.activity.scene(), Look(driver.activity.settings, colourless))
        self.table = Layout(self.now)
        self.failure: SpadesError | None = None

    def compose(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        self._restyle()
        self.run_worker(self._run_activity())

    async def _run_activity(self) -> None:
        try:
            await self.host.run()
        except SpadesError as error:
            self.failure = error
        self.exit()

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def _restyle(self) -> None:
        settings = self.driver.activity.settings
        self.now.look = Look(settings, self.now.look.colourless)
        if not self.now.look.colourless:
            self.theme = "textual-light" if settings["felt"] == "light" else "textual-dark"
        self.table.restyle()

    def show(self, update: Update) -> None:
        now, scene, activity = self.now, update.scene, self.driver.activity
        if (scene.heading, scene.table, scene.hands) != (
            now.scene.heading,
            now.scene.table,
            now.scene.hands,
        ):
            now.aside = now.reply = None
            now.gathered = False
        now.scene, now.progress = scene, update.progress
        for message in update.messages:
            self._file(message)
        now.shortcuts = (*activity.shortcuts, "settings", "?")
        now.keys = "←→ move  ↑↓ trick " if activity.keys else "←→ choose  ⏎ play "
        if now.chosen not in self._choices():
            now.chosen = None
        if len(scene.options) == 1 and self.host.ready:
            now.chosen = scene.options[0]
        if activity.paced and len(scene.trick) == 4 and not scene.table.finished:
            self.set_timer(self.host.pace * TRICK_PAUSE or 0.01, lambda: self._gather(scene.trick))
        now.gathered |= not activity.paced and bool(
            set(scene.options) & set(scene.hands.get(USER, ()))
        )
        self._refresh()

    def _file(self, message: Message) -> None:
        now = self.now
        if message.kind == Kind.NOTE:
            now.notes.append(message.body)
        elif message.kind == Kind.ASIDE:
            now.aside = message
        elif message.kind == Kind.PAGE or len(str(message.body)) > STATUS_ROOM:
            now.page = message
            self.table.scroller("page").scroll_home(animate=False)
        else:
            now.reply = message.body

    def _refresh(self) -> None:
        self.host.hold(bool(self.now.page or self.now.preferences) and self.driver.activity.paced)
        self.table.redraw()

    def _gather(self, trick: object) -> None:
        if self.now.scene.trick == trick:
            self.now.gathered = True
            self.table.repaint("felt")

    def _choices(self) -> list[Move]:
        """What the arrows move over. While the others play, any card can be readied."""
        scene = self.now.scene
        cards = arranged(scene.table.rules.deck, scene.hands.get(USER, ()), self.now.look.sort)
        if not scene.options:
            return [*cards] if self.driver.activity.paced and not scene.table.bidding else []
        return [card for card in cards if card in scene.options] or [*scene.options]

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if self.table.cramped:
            return
        if len(letter := event.key.removeprefix("alt+")) == 1 and letter != event.key:
            self._key("escape", None)  # Esc and then a quick letter reach us as one key
            self._key(letter, letter)
        else:
            self._key(event.key, event.character if event.is_printable else None)

    def _key(self, key: str, character: str | None) -> None:
        if self.now.preferences and character and key != "space":
            self._preferences_key(self.now.preferences, "escape")
        if self.now.preferences:
            self._preferences_key(self.now.preferences, key)
        elif not (self.now.page and self._page_key(key)):
            self._table_key(key, character)

    def on_paste(self, event: events.Paste) -> None:
        self._type(self.now.typed + " ".join(event.text.split()))

    def _page_key(self, key: str) -> bool:
        """Whether the key was for the page. Any other closes it, and is not lost."""
        page = self.table.scroller("page")
        if key in ("up", "down", "pageup", "pagedown") and page.max_scroll_y:
            page.scroll_relative(
                y=(1 if "down" in key else -1) * (15 if "page" in key else 1), animate=False
            )
            return True
        self.now.page = None
        self._refresh()
        return key in ("enter", "escape", "space")

    def _table_key(self, key: str, character: str | None) -> None:
        now, activity = self.now, self.driver.activity
        if key == "f2" or (character == "?" and not now.typed):
            self._submit("settings" if key == "f2" else "?")
        elif character or key == "backspace":
            self._type(now.typed + character if character else now.typed[:-1])
        elif key == "escape":
            now.typed, now.reply, now.chosen = "", None, None
            now.aside = None if activity.paced else now.aside
            self._refresh()
        elif key == "enter":
            self._submit(now.typed.strip() or ("" if now.chosen is None else str(now.chosen)))
        elif key in ("shift+up", "shift+down"):
            self.table.scroller("notes").scroll_relative(y=3 * _ARROWS[key[6:]], animate=False)
        elif key in activity.keys:
            self._submit(activity.keys[key])
        elif key in _ARROWS and (choices := self._choices()):
            by = _ARROWS[key]
            now.chosen = choices[
                (choices.index(now.chosen) + by) % len(choices)
                if now.chosen in choices
                else min(by, 0)
            ]
            self.table.repaint("hand", "felt")

    def _type(self, typed: str) -> None:
        self.now.typed = typed[:LONGEST_INPUT]
        self.table.repaint("entry")

    def _submit(self, words: str) -> None:
        now, first = self.now, words.lower().partition(" ")[0]
        now.reply = None
        if words.lower() in ("settings", "config"):
            now.preferences = Preferences(self.driver.activity.settings)
        elif words.lower() in ("?", "help"):
            self._file(self._help())
        elif (
            self.host.ready
            or self.driver.activity.keys
            or (first in self.driver.vocabulary and first != "auto")
        ):
            now.chosen = now.chosen if first in self.driver.vocabulary else None
            self.host.send(words)
        else:  # a move made before its turn is kept, but never played unseen
            now.reply = (
                styled("Not your turn yet. Press Enter again when it is.") if words else None
            )
            self.table.redraw_status()
            return
        now.typed = ""
        self._refresh()

    def _help(self) -> Message:
        from spades_cli.ui.pages import glossary

        keys = self.driver.activity.keys
        moving = (
            {"← → ↑ ↓": "step by move or trick; PgUp and PgDn by hand"}
            if keys
            else {"← → Enter": "choose and play; or click, or type and press Enter"}
        )
        scrolling = {"Shift ↑ ↓": "scroll the notes"}
        return Message(
            Kind.PAGE, glossary(moving | self.driver.words | scrolling | _KEYS), "Keys and words"
        )

    def _preferences_key(self, preferences: Preferences, key: str) -> None:
        self.now.reply = None
        if key in ("up", "down"):
            preferences.move(_ARROWS[key])
        elif key in ("left", "right", "space"):
            try:
                preferences.change(_ARROWS.get(key, 1))
            except SpadesError as error:
                self.now.reply = styled(str(error))
            self._restyle()
        elif key in ("enter", "escape", "f2"):
            self.now.preferences = None
        self._refresh()

    def on_click(self, event: events.Click) -> None:
        if self.now.page and not isinstance(event.widget, Painted):
            self._page_key("enter")

    def on_painted_clicked(self, click: Painted.Clicked) -> None:
        now, words = self.now, click.words
        if now.preferences and words.startswith("setting "):
            now.preferences.key = words.removeprefix("setting ")
            self._preferences_key(now.preferences, "right")
        elif now.page or now.preferences:
            now.page = now.preferences = None
            self._refresh()
        else:
            now.chosen = words if words in self._choices() else now.chosen
            self.table.repaint("hand")
            self._submit(words)


def run_table(driver: Driver) -> None:
    app = TableApp(driver)
    app.run()
    app.host.thread.shutdown()  # lets a move that is being made reach the log
    if app.failure:
        raise app.failure
    if app.return_code == INTERRUPTED:
        raise KeyboardInterrupt
    if app.return_code:
        raise SpadesError("The table stopped unexpectedly. Every move shown is saved.")
