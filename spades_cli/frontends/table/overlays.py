"""An overlay is a pop-up message that must be read before play goes on. Any key closes it."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import ModalScreen

from spades_cli.frontends.table.sheet import Sheet, titled
from spades_cli.frontends.terminal.safe_text import one_line
from spades_cli.present.panels import GAP, Panel


class PageOverlay(ModalScreen[None]):
    """This overlay shows messages in place of the table."""

    def __init__(self, messages: Sequence[Panel], letters: bool) -> None:
        super().__init__()
        first, *others = messages
        self.sheet = Sheet()
        self.sheet.blocks = [*first.blocks, *([GAP, *titled(others)] if others else [])]
        self.sheet.letters = letters
        self.sheet.border_title = Text(one_line(first.title), "bold")
        self.sheet.border_subtitle = "Enter goes on"

    def compose(self) -> ComposeResult:
        yield self.sheet

    def on_mount(self) -> None:
        self.call_after_refresh(self._say_if_there_is_more)

    def _say_if_there_is_more(self) -> None:
        if self.sheet.max_scroll_y:
            self.sheet.border_subtitle = "↓ more · Enter goes on"

    def scrolled_by(self, key: str) -> bool:
        """Scroll if this is a scrolling key and the text is too long to fit. Return whether so."""
        page = self.sheet.size.height
        lines = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key)
        if lines and self.sheet.max_scroll_y:
            self.sheet.scroll_relative(y=lines, animate=False)
        return bool(lines and self.sheet.max_scroll_y)

    def on_click(self) -> None:
        if self.is_active:
            self.dismiss()


class ResultOverlay(PageOverlay):
    """This overlay shows the score of a hand, and leaves its last trick in sight."""
