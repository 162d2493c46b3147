"""A screen is one thing to do, such as playing, replaying or changing the settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from spades_cli.app.keywords import Keyword
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game.ruleset import RuleSet
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Block, Panel, Place, panel
from spades_cli.records.presets import load_rules
from spades_cli.records.typed_move import Unreadable
from spades_cli.store.log import Log
from spades_cli.store.settings import Settings


class Push(NamedTuple):
    """A handler returns this to open a screen on top of its own.

    A screen of the same class is replaced.
    """

    screen: "Screen"


class Switch(NamedTuple):
    """This closes every screen, and opens another."""

    screen: "Screen"


class Pop(NamedTuple):
    """This closes the present screen. In a terminal, closing the last one ends the program."""


Navigation = Push | Switch | Pop | None
Handler = Callable[[str], Navigation]
"""A handler is the function that carries out a keyword.

It is given the text that follows the keyword, and a `SpadesError` that it raises is shown as the
reply.
"""
Opener = Callable[["Context", str], Navigation]
"""An opener is the function that carries out a keyword like `stats`, by opening a screen."""


class TooEarly(SpadesError):
    """A move came before its turn, or answered a position that has since changed."""


def no_log() -> Log:
    raise SpadesError("That cannot be done from here.")


class Context(NamedTuple):
    """A context gives a screen what it may use: the settings, the log and other screens.

    By default it has only the settings.
    """

    settings: Settings
    line_mode: bool = False
    """In line mode, text scrolls away, and a script may be typing, so nothing waits for Enter."""
    at_terminal: bool = False
    """At a terminal the user may leave the program, and may write files in the current folder."""
    is_owner: bool = False
    """The owner of the log is told why it cannot be used. A guest learns nothing of its files."""
    log: Callable[[], Log] = no_log
    openers: Mapping[Keyword, Opener] = {}
    """These are the other screens that can be opened."""


class Screen(ABC):
    """A screen takes the user's words, and returns a finished frame for any front end to paint.

    A subclass must define `frame`. To take input, it lists `keywords` and may `answer` other text.
    A handler calls `say` or `reply` for what is shown once, and may return a `Push`, a `Switch` or
    a `Pop`. For anything that happens by itself, it defines `wait` and `work`.
    """

    is_paced = False
    """This is true if the screen makes moves by itself, which must wait while a message is read."""
    is_shared = False
    """This is true if other people depend on the screen, so that no fault may close it."""
    passes_words_on = False
    """If this is true, typing something meant for the screen beneath goes back and does it."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.beneath: Screen | None = None
        """This is the screen from which this one was opened."""
        self._unsaid: list[Panel] = []

    @abstractmethod
    def frame(self) -> Frame: ...

    def keywords(self) -> dict[Keyword, Handler]:
        """Return the keywords that the screen offers, beyond those that the driver adds."""
        return {}

    def answer(self, text: str) -> Navigation:
        """Answer any text that is no keyword: a move, say, or the empty text of a bare Enter."""
        if text:
            raise Unreadable(f"{text!r} means nothing here.")
        return None

    def menu(self) -> list[Button]:
        """Return any buttons for the menu, beyond those of the keywords."""
        return []

    @property
    def stamp(self) -> str:
        """The stamp is a name for the question on show, by which a late answer is refused."""
        return ""

    @property
    def rules(self) -> RuleSet:
        """The pages that are opened from this screen are worded for these rules."""
        return self.beneath.rules if self.beneath else load_rules(self.context.settings["rules"])

    def farewell(self) -> list[str | Button]:
        """Return what the user should be told as they leave the screen."""
        return []

    # Messages

    def say(self, message: Panel) -> None:
        self._unsaid.append(message)

    def reply(self, *blocks: str | Block) -> None:
        self.say(panel(*blocks, place=Place.REPLY))

    def take_messages(self) -> list[Panel]:
        """Return what has been said since the last frame."""
        messages, self._unsaid = self._unsaid, []
        return messages

    # What happens by itself

    @property
    def wait(self) -> float | None:
        """This is how many seconds should pass before `work` is called, or None for never."""
        return None

    def work(self) -> None:
        """Do one short step, such as making a computer's move or judging one decision."""
        raise NotImplementedError("A screen that has a `wait` must define its `work`.")

    @property
    def busy(self) -> bool:
        """This is true while more is to happen before the user's next answer."""
        return self.wait is not None

    # Sharing with other people

    def locked(self) -> AbstractContextManager[object]:
        """Return a context manager within which no other thread can change what is shown."""
        return nullcontext()

    def attended(self, wake: Callable[[], None]) -> AbstractContextManager[object]:
        """Return a context manager for the time that the user is connected.

        Within it, `wake` is called whenever someone else changes what the screen shows.
        """
        return nullcontext()
