"""This module lets a screen go on answering the user while a computer player thinks."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from spades_cli.game.match import Command


class Thinker:
    """A thinker works out the next deal or computer move on another thread."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "thinking")
        self._thoughts: dict[object, Future[Command | None]] = {}

    def start(
        self, stamp: str, choose: Callable[[], Command] | None, verdicts: Sequence[Future[Any]]
    ) -> Future[Command | None]:
        """Return a future that is done once any move has been chosen and the verdicts are in.

        `stamp` identifies the position. Asking again about the same one starts nothing new.
        """

        def think() -> Command | None:
            command = choose() if choose else None
            wait(verdicts)
            return command

        if (key := (stamp, choose is None)) not in self._thoughts:
            self._thoughts = {key: self._thread.submit(think)}
        return self._thoughts[key]

    def chosen(self, stamp: str) -> Command | None:
        """Return the move chosen in this position, or None if no thought was given to it."""
        thought = self._thoughts.get((stamp, False))
        return thought.result() if thought else None
