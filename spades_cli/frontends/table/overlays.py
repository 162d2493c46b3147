"""Overlays are screens that lie over the table."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from spades_cli.app.messages import Message, Reader
from spades_cli.errors import SpadesError
from spades_cli.frontends.render.content import rendered
from spades_cli.frontends.render.streams import one_line
from spades_cli.frontends.table.widgets import Lettered, Prose, titled
from spades_cli.store.settings import SETTINGS, Settings, save_setting, values_of

_SCROLLING = ("up", "down", "pageup", "pagedown")


class Overlay(ModalScreen[None]):
    """An overlay is closed by Enter or Esc, or by any key that it has no use for."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,escape", "dismiss", priority=True)]

    def wants(self, key: str) -> bool:
        """Return whether the key is for this overlay. Any other closes it and is passed on."""
        return key in ("enter", "escape")


class Page(Overlay):
    """This overlay shows messages that are to be read before going on."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "dismiss")]

    def __init__(self, messages: Sequence[Message], reader: Reader) -> None:
        super().__init__()
        self.messages, self.reader = messages, reader

    def compose(self) -> ComposeResult:
        first, *others = self.messages
        body = rendered(first.content, self.reader)
        if others:
            body = Group(body, Text(), titled(others, self.reader))
        with VerticalScroll() as box:
            box.border_title = Text(one_line(first.title), "bold")
            box.border_subtitle = "Enter goes on"
            yield Prose(Lettered(body, self.reader))

    def on_mount(self) -> None:
        self.call_after_refresh(self._say_if_there_is_more)

    def _say_if_there_is_more(self) -> None:
        if (box := self.query_one(VerticalScroll)).max_scroll_y:
            box.border_subtitle = "↓ more · Enter goes on"

    def wants(self, key: str) -> bool:
        scrolls = key in _SCROLLING and any(box.max_scroll_y for box in self.query(VerticalScroll))
        return scrolls or key == "space" or super().wants(key)

    def on_click(self, event: events.Click) -> None:
        if self.is_active and "@click" not in event.style.meta:
            self.dismiss()


class Result(Page):
    """This overlay shows the score of a hand, and leaves its last trick in sight."""


class SettingsPanel(Overlay):
    """This overlay changes the settings, beside the table, which serves as the preview."""

    BINDINGS: ClassVar[list[BindingType]] = [
        # All four arrows have priority, or a quick → would overtake the ↓ before it.
        Binding("up", "choose(-1)", priority=True),
        Binding("down", "choose(1)", priority=True),
        Binding("left", "change(-1)", priority=True),
        Binding("right,space", "change(1)", priority=True),
        Binding("f2", "dismiss"),
    ]

    def __init__(self, settings: Settings, changed: Callable[[], None]) -> None:
        super().__init__()
        self.settings, self.changed = settings, changed

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title, box.border_subtitle = "Settings", "←→ change · Enter closes"
            yield OptionList(*map(self._row, SETTINGS), compact=True)
            yield Static()

    def wants(self, key: str) -> bool:
        return key in (*_SCROLLING, "left", "right", "space", "f2") or super().wants(key)

    def _row(self, key: str) -> Text:
        return Text(f"{key:<12}‹ {one_line(self.settings[key])} ›", no_wrap=True)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        meaning = list(SETTINGS.values())[event.option_index].meaning
        self.query_one(Static).update(f"{meaning.capitalize()}. Changes are saved at once.")

    def on_option_list_option_selected(self) -> None:
        self.action_change(1)

    def action_choose(self, by: int) -> None:
        options = self.query_one(OptionList)
        options.highlighted = ((options.highlighted or 0) + by) % options.option_count

    def action_change(self, by: int) -> None:
        options = self.query_one(OptionList)
        key = list(SETTINGS)[index := options.highlighted or 0]
        values, now = values_of(key), self.settings[key]
        place = values.index(now) + by if now in values else 0
        try:
            self.settings[key] = save_setting(key, values[place % len(values)])
        except SpadesError as error:
            self.query_one(Static).update(Text(one_line(str(error))))
        options.replace_option_prompt_at_index(index, self._row(key))
        self.changed()
