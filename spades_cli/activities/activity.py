"""What every activity offers a front end, and the driver through which front ends use one."""

from abc import ABC, abstractmethod
from typing import ClassVar

from spades_cli.errors import SpadesError
from spades_cli.game.words import suggestion
from spades_cli.records.notation import tidy
from spades_cli.records.typed import Unreadable
from spades_cli.store.database import StorageError
from spades_cli.store.log import Damaged
from spades_cli.store.settings import Settings
from spades_cli.ui.scene import Kind, Message, Scene, reply

LONGEST_INPUT = 200
_EVERYWHERE = {
    "explain TOPIC": "read a rule, like `explain bags`",
    "help": "this list",
    "quit": "leave; nothing is lost",
}


class Activity(ABC):
    words: ClassVar[dict[str, str]]
    """What may be typed, and what it does."""
    shortcuts: ClassVar[tuple[str, ...]] = ()
    """The words worth a place on the screen."""
    keys: ClassVar[dict[str, str]] = {}
    """Keys of the full-screen table, and the words that they stand for."""
    paced: ClassVar[bool] = False
    """Whether `work` makes moves, which a person wants to see one at a time."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.pauses = False
        """Set by a front end in which a person is surely there to press a key."""
        self.done = False
        self.successor: Activity | None = None

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def opening(self) -> list[Message]: ...

    @abstractmethod
    def answer(self, text: str) -> list[Message]:
        """`text` is tidied. A SpadesError becomes the reply."""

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

    def farewell(self) -> str:
        return ""

    def hand_over(self, successor: "Activity") -> list[Message]:
        self.successor = successor
        return []


class Driver:
    """Runs an activity and its successors, and answers the words that they all share."""

    def __init__(self, activity: Activity, pauses: bool) -> None:
        self.activity, activity.pauses = activity, pauses

    def work(self) -> list[Message]:
        return self.activity.work()

    def answer(self, typed: str) -> list[Message]:
        if len(typed) > LONGEST_INPUT:
            return [reply(f"That is over {LONGEST_INPUT} characters long.")]
        try:
            messages = self._answer(tidy(typed))
        except (StorageError, Damaged):
            raise
        except SpadesError as error:
            return [reply(str(error))]
        if successor := self.activity.successor:
            self.activity, successor.pauses = successor, self.activity.pauses
            messages += successor.opening()
        return messages

    @property
    def words(self) -> dict[str, str]:
        return self.activity.words | _EVERYWHERE

    @property
    def vocabulary(self) -> list[str]:
        return [entry.split()[0].rstrip(",") for entry in self.words if entry[0].islower()]

    def _answer(self, text: str) -> list[Message]:
        word, _, rest = text.partition(" ")
        if text in ("quit", "exit"):
            self.activity.done = True
            return []
        if word in ("help", "?", "explain"):
            return [self._page(word, rest)]
        try:
            return self.activity.answer(text)
        except Unreadable as error:
            advice = suggestion(word, self.vocabulary) or " Type `help` to see what you can type."
            raise SpadesError(f"{error}{advice}") from error

    def _page(self, word: str, topic: str) -> Message:
        from spades_cli.teach.rulebook import find_topic
        from spades_cli.ui.pages import glossary, rule_page, topic_list

        rules = self.activity.scene().table.rules
        if topic:
            return rule_page(find_topic(topic), rules)
        if word == "explain":
            return topic_list(rules)
        return Message(Kind.PAGE, glossary(self.words), "Help")
