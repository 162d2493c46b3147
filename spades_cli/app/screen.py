"""This module has the base class of all screens, and the types for moving between screens.

A screen is one activity, such as playing a match, replaying one or changing the settings.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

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

if TYPE_CHECKING:
    from concurrent.futures import Future


class Push(NamedTuple):
    """A command returns this to open a new screen on top of the current one.

    If the current screen is of the same class as the new one, it is replaced instead.
    """

    screen: "Screen"


class Switch(NamedTuple):
    """A command returns this to close the open screens, and open the given one.

    A home screen at the bottom of the stack stays there.
    """

    screen: "Screen"


class Pop(NamedTuple):
    """A command returns this to close the current screen, and go back to the one before.

    In a terminal, closing the last screen ends the program.
    """


Navigation = Push | Switch | Pop | None
Handler = Callable[[str], Navigation]
"""A handler is the function that carries out a typed command, such as `undo`.

It is given the text that follows the command's name. If it raises a `SpadesError`, the error's
message is shown to the user.
"""
Opener = Callable[["Context", str], Navigation]
"""An opener is the function that carries out a command like `stats`, by opening a screen."""


class MistimedMove(SpadesError):
    """This error means that a move was sent out of turn, or after the game had moved on."""


class PadLinks(Protocol):
    """This makes and ends the links by which others follow a score pad."""

    def link(self, match_id: int) -> str: ...
    def stop(self, match_id: int) -> None: ...
    def pass_on(self, match_id: int, next_id: int) -> None: ...


def no_log() -> Log:
    raise SpadesError("That cannot be done from here.")


class Context(NamedTuple):
    """A context holds what a screen may use: the settings, the saved matches and other screens.

    It also says how the user is connected. By default it gives access only to the settings.
    """

    settings: Settings
    line_mode: bool = False
    """This is true in the plain terminal mode, which prints lines of text and reads typed lines.

    A script may be supplying the input, so screens do not pause for Enter in this mode.
    """
    at_terminal: bool = False
    """This is true if the user is at a terminal, and not in a browser.

    Only then may they quit the program, or write files in the current folder.
    """
    is_owner: bool = False
    """This is true if the user is the person who runs the program, and false for an invited guest.

    When the database of saved matches fails, the owner sees the full error. A guest sees only a
    general message, which gives away no file names.
    """
    log: Callable[[], Log] = no_log
    openers: Mapping[Keyword, Opener] = {}
    """This maps each command that opens another screen, like `stats`, to the function for it."""
    open_review: Opener | None = None
    """This opens the review of the match being played, whose number it is given."""
    own_settings: Collection[str] = ()
    """These are the names of the settings that the user may change."""
    save_setting: Callable[[str, str], object] = lambda key, value: None
    shared_pads: Callable[[], PadLinks] | None = None
    """This returns the links by which others follow score pads on their phones."""

    @property
    def on_page(self) -> bool:
        return not self.at_terminal

    @property
    def has_log(self) -> bool:
        return self.log is not no_log


class Screen(ABC):
    """A screen is one activity, such as playing a match: it takes input, and says what to display.

    A subclass must define `frame`, which returns the data for a terminal or a browser to draw. It
    lists its typed commands in `keywords`, and handles any other input in `answer`. A command calls
    `say` or `reply` to show a message once, and may return a `Push`, a `Switch` or a `Pop` to
    change screens. For anything that happens without input, a subclass defines `wait` and `work`.
    """

    is_paced = False
    """This is true if the screen makes timed moves, which must pause while the user reads."""
    is_shared = False
    """This is true if friends share the screen's match, so a failure to save must not end it."""
    is_home = False
    """This is true of the home screen, which stays open if it is at the bottom of the stack."""
    takes_files = False
    """This is true if a page may send the screen a file, for `take_file`."""
    takes_names = False
    """This is true if `answer` is given text as it was typed, and not in lower case."""
    passes_words_on = False
    """This is true if input meant for the previous screen closes this one and is handled there."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.beneath: Screen | None = None
        """This is the screen from which this one was opened."""
        self._unsaid: list[Panel] = []

    @abstractmethod
    def frame(self) -> Frame: ...

    def keywords(self) -> dict[Keyword, Handler]:
        """Return this screen's own typed commands, each with the function that carries it out.

        Commands that work on every screen, such as `help`, are added by `Driver`.
        """
        return {}

    def answer(self, text: str) -> Navigation:
        """Handle input that is not a named command, such as a card, a bid or a bare Enter."""
        if text:
            raise Unreadable(f"{text!r} means nothing here.")
        return None

    def menu(self) -> list[Button]:
        """Return any extra buttons for the menu, which already lists the screen's commands."""
        return []

    def take_file(self, name: str, data: bytes) -> Navigation:
        """Handle a file that the user has chosen in a browser."""
        raise SpadesError("There is no use for a file here.")

    def bookmark(self) -> list[str]:
        """Return the commands that open this screen again as it is now, from the screen beneath.

        They must be safe to repeat. With none, a restart goes back only as far as that screen.
        """
        return []

    def refresh(self) -> None:  # noqa: B027
        """Read again whatever may have changed while another screen lay on top of this one."""

    @property
    def stamp(self) -> str:
        """This is an identifier for what the user is being asked, which changes with the question.

        Input comes with the identifier that the user last saw, so a late answer can be refused.
        """
        return ""

    @property
    def rules(self) -> RuleSet:
        """These are the rules of Spades that help pages describe when opened from this screen."""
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
        """Return the messages that are waiting to be shown, and clear them from the queue."""
        messages, self._unsaid = self._unsaid, []
        return messages

    # What happens by itself

    @property
    def wait(self) -> float | None:
        """This is how many seconds should pass before `work` is called, or None for never."""
        return None

    def work(self) -> None:
        """Do one short piece of automatic work, such as making or judging one move."""
        raise NotImplementedError("A screen that has a `wait` must define its `work`.")

    def thinking(self) -> "Future[Any] | None":
        """Start any slow thought that `work` will need, on another thread, and return its future.

        The driver goes on answering the user until that is done, and only then calls `work`.
        """
        return None

    @property
    def busy(self) -> bool:
        """This is true while the screen has more to do by itself before it needs input."""
        return self.wait is not None

    # Sharing with other people

    @property
    def awaits_user(self) -> bool:
        """This is true while a match cannot go on until the user moves or votes."""
        return False

    def locked(self) -> AbstractContextManager[object]:
        """Return a context manager within which no other thread can change what is shown."""
        return nullcontext()

    def attended(self, wake: Callable[[], None]) -> AbstractContextManager[object]:
        """Return a context manager to be held for as long as the user is connected.

        During that time, `wake` is called whenever someone else changes what the screen shows.
        """
        return nullcontext()
