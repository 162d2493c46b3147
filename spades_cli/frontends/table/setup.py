"""This module has the screen for choosing a new match's players and rules."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from spades_cli.app.setup import KEYS, Setup, meaning
from spades_cli.errors import SpadesError
from spades_cli.frontends.render.streams import one_line

START, SAVE = "Start the match", "Save as a preset"
_ROWS = (START, *KEYS[:3], SAVE, *KEYS[3:])
_LABELS = {"level": "opponents", "rules": "preset"}
_HELP = {
    START: "The match that you are in stays resumable.",
    SAVE: "Type a name and press Enter, to keep these rules for another day.",
}


class _Rows(OptionList, can_focus=False):
    """This list has a row for each option, and leaves the focus to the input below it."""

    pass


class SetupPanel(ModalScreen[None]):
    """This screen changes a setup, and starts its match."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", priority=True)]

    def __init__(self, setup: Setup, start: Callable[[], object]) -> None:
        super().__init__()
        self.setup, self.start = setup, start

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = "New match"
            box.border_subtitle = "↑↓ choose · ←→ change, or type · Enter starts · Esc goes back"
            yield _Rows(*map(self._row, _ROWS), compact=True)
            yield Static()
            yield _Value(compact=True, max_length=60, placeholder="or type a value")

    def on_mount(self) -> None:
        self._refresh()

    @property
    def key(self) -> str:
        return _ROWS[self.query_one(_Rows).highlighted or 0]

    def _row(self, key: str) -> Text:
        if key in _HELP:
            return Text(key, "bold")
        label, value = _LABELS.get(key, key.replace("_", " ")), one_line(self.setup.shown(key))
        mark = "" if self.setup.is_standard(key) else "  (not standard)"
        return Text(f"  {label:<24}‹ {value} ›{mark}", no_wrap=True)

    def _refresh(self, news: str = "") -> None:
        rows = self.query_one(_Rows)
        for index, key in enumerate(_ROWS):
            rows.replace_option_prompt_at_index(index, self._row(key))
        news = news or self.setup.clash()
        about = _HELP.get(self.key) or meaning(self.key)
        self.query_one(Static).update(Text.assemble(about, "\n", (one_line(news), "bold")))

    def _trying(self, act: Callable[[], str | None]) -> None:
        try:
            self._refresh(act() or "")
        except SpadesError as error:
            self._refresh(str(error))

    def pressed(self, key: str) -> None:
        value = self.query_one(_Value)
        if key == "enter":
            self._trying(lambda: self._enter(value.value.strip()))
        elif key in ("up", "down"):
            self._trying(lambda: self._leave(1 if key == "down" else -1))
        elif self.key in KEYS:
            self._trying(lambda: self.setup.step(self.key, 1 if key == "right" else -1))

    def _leave(self, by: int) -> None:
        """Move to another row, keeping whatever was typed for this one."""
        value = self.query_one(_Value)
        if value.value.strip() and self.key in KEYS:
            self.setup.change(self.key, value.value)
        value.value = ""
        self.query_one(_Rows).highlighted = (_ROWS.index(self.key) + by) % len(_ROWS)

    def _enter(self, typed: str) -> str | None:
        news = None
        if self.key == SAVE:
            news = self.setup.save(typed)
        elif typed and self.key != START:
            self.setup.change(self.key, typed)
        else:
            self.setup.match()  # which refuses options that clash
            self.dismiss()
            self.start()
        self.query_one(_Value).value = ""
        return news

    def on_option_list_option_selected(self) -> None:
        """Start the match on a click, or step to the next value."""
        self.query_one(_Value).value = ""
        self.pressed("enter" if self.key == START else "right")
        if self.key == SAVE:
            self._refresh()


class _Value(Input):
    """This input takes a typed value for the chosen option."""

    def on_key(self, event: events.Key) -> None:
        """Handle keys here, and not in bindings, so that a burst is taken in order."""
        arrows = ("up", "down") if self.value else ("up", "down", "left", "right")
        if event.key in ("enter", *arrows):
            event.stop().prevent_default()
            assert isinstance(self.screen, SetupPanel)
            self.screen.pressed(event.key)
