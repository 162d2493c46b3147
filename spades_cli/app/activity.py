"""An activity is one thing to do at a table, such as playing, replaying or taking a lesson."""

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
"""A handler gets the tidied text that follows its word. A SpadesError becomes the reply."""
GLANCE = 0.03  # seconds between looks at a shared activity


class Activity(ABC):
    """An activity takes what the user types, and gives a front end something to show.

    `scene` is the position to draw. `opening`, `answer` and the handlers in `words` return messages
    to show beside it. While the activity is `busy`, the front end calls `work`, which makes one
    computer move or judges one decision.
    """

    paced: ClassVar[bool] = False
    """This is true if `work` makes moves, which a person wants to see one at a time."""
    shared: ClassVar[bool] = False
    """This is true if other people can make the activity `busy` at any moment."""
    barred: ClassVar[frozenset[Word]] = frozenset()
    """The activity disables these words, which work everywhere else."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.full_screen = False
        """At a full screen a person is surely there to press a key, and nothing scrolls away."""
        self.done = False
        self.successor: Activity | None = None

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def opening(self) -> list[Message]: ...

    @abstractmethod
    def words(self) -> dict[Word, Handler]:
        """Return the words that the activity offers, beyond those that work everywhere."""

    @abstractmethod
    def answer(self, text: str) -> list[Message]:
        """Answer any text that is none of the words: a move, say, or just Enter."""

    @property
    def busy(self) -> bool:
        """This is true while there is `work` to do before the next answer."""
        return False

    @property
    def progress(self) -> tuple[int, int] | None:
        """During long work, this is the number of steps done and the number in all."""
        return None

    def work(self) -> list[Message]:
        return []

    def locked(self) -> AbstractContextManager[object]:
        """Return a context within which nobody else can change the table."""
        return nullcontext()

    def hand_ends(self) -> Sequence[Match]:
        """Return the match as it stood after each finished hand, for the score sheet."""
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
