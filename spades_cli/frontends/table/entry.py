"""The entry line is where the user types at the full-screen table."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from spades_cli.app.driver import LONGEST_INPUT

_MOVE_THE_CURSOR = ("left", "right", "home", "end")


class Entry(Input):
    """This text box always has the focus, and remembers what was typed before.

    It offers each key to the window first. Textual's key bindings are not used, since they run
    after any letters that follow, which would put fast typing out of order.
    """

    def __init__(self, pressed: Callable[[str], bool]) -> None:
        """Make the text box. `pressed` is offered each key, and returns whether it used it."""
        super().__init__(max_length=LONGEST_INPUT, select_on_focus=False, compact=True)
        self.cursor_blink, self.pressed = False, pressed
        self.history: list[str] = []
        self.place = 0

    def on_key(self, event: events.Key) -> None:
        key = "?" if event.key == "question_mark" else event.key
        edits = self.value and key in (*_MOVE_THE_CURSOR, "?")
        if key == "backspace":
            self.action_delete_left()
        elif edits or not self.pressed(key):
            if not (step := {"up": -1, "ctrl+p": -1, "down": 1, "ctrl+n": 1}.get(key)):
                return
            self._recall(step)
        event.stop().prevent_default()

    def take(self) -> str:
        """Return what has been typed, and move it into the history."""
        words = self.value.strip()
        if words and self.history[-1:] != [words]:
            self.history.append(words)
        self.put("")
        return words

    def put(self, words: str) -> None:
        self.value, self.place = words, len(self.history)
        self.action_end()

    def hand_back(self, words: str) -> None:
        """Put refused text back, selected, so that Enter resends it and typing replaces it."""
        self.put(words)
        self.select_all()

    def _recall(self, by: int) -> None:
        place = min(max(self.place + by, 0), len(self.history))
        self.put([*self.history, ""][place])
        self.place = place
