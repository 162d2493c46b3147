"""This module keeps one user's open screens, of which they see the one on top."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from threading import RLock

from spades_cli.app.screen import Screen


class Stack:
    """A stack holds the open screens, and tells any shared table among them that the user is there.

    Each screen's `beneath` attribute is the next one down. Iteration goes from the top.
    """

    def __init__(self, top: Screen, wake: Callable[[], None]) -> None:
        self.top, self._wake = top, wake
        self._windows = 0
        """This is how many terminals or pages are showing the top screen."""
        self._attended: dict[Screen, ExitStack] = {}
        self._lock = RLock()

    def __iter__(self) -> Iterator[Screen]:
        screen: Screen | None = self.top
        while screen:
            yield screen
            screen = screen.beneath

    @property
    def home(self) -> Screen | None:
        """This is the screen at the bottom, if that is the home screen."""
        *_, bottom = self
        return bottom if bottom.is_home else None

    def show(self, screen: Screen) -> None:
        """Make the open screens this one and those beneath it."""
        with self._lock:
            self.top = screen
            self._attend()

    @contextmanager
    def attended(self) -> Iterator[None]:
        """Count the user as present at each open screen for as long as the `with` block runs."""
        self._count_window(1)
        try:
            yield
        finally:
            self._count_window(-1)

    def _count_window(self, change: int) -> None:
        with self._lock:
            self._windows += change
            self._attend()

    def _attend(self) -> None:
        wanted = set(self) if self._windows else set()
        for screen in wanted - self._attended.keys():
            self._attended[screen] = ExitStack()
            self._attended[screen].enter_context(screen.attended(self._wake))
        for screen in self._attended.keys() - wanted:
            self._attended.pop(screen).close()

    def place(self) -> list[str]:
        """Return the commands that lead from the bottom screen to the top, as far as any do."""
        _, *above = reversed(list(self))
        bookmarks = takewhile(bool, (screen.bookmark() for screen in above))
        return [words for bookmark in bookmarks for words in bookmark]
