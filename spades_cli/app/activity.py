"""What every activity offers a front end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import ClassVar

from spades_cli.app.messages import Message, Place, ScoreSheet, reply
from spades_cli.app.scene import Scene
from spades_cli.app.words import Word
from spades_cli.game.match import Match
from spades_cli.store.settings import Settings

Handler = Callable[[str], list[Message]]
"""Given what follows the word, tidied. A SpadesError becomes the reply."""
GLANCE = 0.03  # seconds between looks at a shared activity


class Activity(ABC):
    paced: ClassVar[bool] = False
    """Whether `work` makes moves, which a person wants to see one at a time."""
    shared: ClassVar[bool] = False
    """Whether other people can make it `busy` at any moment."""
    barred: ClassVar[frozenset[Word]] = frozenset()
    """Of the words that work everywhere else."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.full_screen = False
        """Then a person is surely there to press a key, and nothing scrolls away."""
        self.done = False
        self.successor: Activity | None = None

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def opening(self) -> list[Message]: ...

    @abstractmethod
    def words(self) -> dict[Word, Handler]:
        """Those that it offers, beyond the ones that work everywhere."""

    @abstractmethod
    def answer(self, text: str) -> list[Message]:
        """To anything that is none of the words: a move, say, or just Enter."""

    @property
    def busy(self) -> bool:
        """Whether there is `work` to do before the next answer."""
        return False

    @property
    def progress(self) -> tuple[int, int] | None:
        """Steps done and steps in all, during long work."""
        return None

    def work(self) -> list[Message]:
        return []

    def locked(self) -> AbstractContextManager[object]:
        """Within it, nobody else changes the table."""
        return nullcontext()

    def hand_ends(self) -> Sequence[Match]:
        """For the score sheet."""
        return ()

    def score_sheet(self) -> Message:
        if hands := [(end.number, end.table, end.standing) for end in self.hand_ends()]:
            return Message(Place.PAGE, ScoreSheet(hands), "Score sheet")
        scene = self.scene()
        return reply(
            "The score is {} to {}.".format(*(scene.standing.score[t] for t in scene.teams))
        )

    def farewell(self) -> str:
        return ""

    def hand_over(self, successor: "Activity") -> list[Message]:
        self.successor = successor
        return []
