"""The entry line is where the user types at the full-screen table."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input

from spades_cli.app.driver import LONGEST_INPUT

_MOVES_THE_CURSOR = ("cursor_left", "cursor_right", "home", "end")


class Entry(Input):
    """This input keeps a history. While it is empty, it leaves the arrows and `?` to the table."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "recall(-1)", show=False),
        Binding("ctrl+n", "recall(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(max_length=LONGEST_INPUT, select_on_focus=False, compact=True)
        self.cursor_blink = False
        self.history: list[str] = []
        self.place = 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.value) or action not in _MOVES_THE_CURSOR

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "question_mark" and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        """Handle keys here, since bindings run after later letters and would garble a burst."""
        if event.key == "enter":
            self._send(self.value.strip())
        elif event.key == "backspace":
            self.action_delete_left()
        elif event.key == "question_mark" and not self.value:
            self.post_message(self.Submitted(self, "?"))
        else:
            return
        event.stop().prevent_default()

    def _send(self, words: str) -> None:
        if words and self.history[-1:] != [words]:
            self.history.append(words)
        self.put("")
        self.post_message(self.Submitted(self, words))

    def put(self, words: str) -> None:
        self.value, self.place = words, len(self.history)
        self.action_end()

    def hand_back(self, words: str) -> None:
        """Put words back selected, so that Enter sends them again and typing replaces them."""
        self.put(words)
        self.select_all()

    def action_recall(self, by: int) -> None:
        place = min(max(self.place + by, 0), len(self.history))
        self.put([*self.history, ""][place])
        self.place = place
