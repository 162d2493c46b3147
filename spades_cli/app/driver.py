"""This module has the loop that connects the program's screens to a terminal or a browser.

The loop passes the user's input to the current screen, and passes back what to display.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from threading import Condition, Thread
from weakref import WeakKeyDictionary

from spades_cli.app.keywords import Keyword, read_keyword
from spades_cli.app.screen import Handler, MistimedMove, Navigation, Pop, Push, Screen, Switch
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain.topics import pages_on
from spades_cli.game.english import suggestion
from spades_cli.present.frame import Frame
from spades_cli.present.notes import refusal_panel
from spades_cli.present.pages import listing, page_panel, topics_panel
from spades_cli.present.panels import Block, Panel, Place, panel
from spades_cli.records.notation import tidy
from spades_cli.records.typed_move import Unreadable
from spades_cli.store.log import DamagedMatch
from spades_cli.store.sqlite_helpers import NOT_SAVED, StorageError

LONGEST_INPUT = 1000  # characters, which leaves room for a hand code under any rules
RETRY = 1.0  # seconds until work that failed is tried again
_MOVES = (None, Keyword.AUTO, Keyword.CLAIM)
"""These are the commands that make a move, and so are refused if they arrive too late.

A command is too late if the game has moved on since it was typed. None stands for input that is not
a named command, such as a card or a bid.
"""


class Driver:
    """A driver runs the program's main loop for one user, and keeps their stack of open screens.

    A front end (a terminal or a browser) starts the loop with `running` and passes in the user's
    input with `send`. It is called back with a `Frame`, the data to display, after each change. The
    loop has its own thread, so the front end never waits for a computer player. A test can do
    without the loop by calling `handle`, `work` and `frame` directly.
    """

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        """This is the screen that the user sees now, at the top of the stack of open screens.

        Each screen's `beneath` attribute is the next one down.
        """
        self.done = False
        self.key_help: Mapping[str, str] = {}
        """This maps a front end's shortcut keys to what they do, for the `help` command to list."""
        self.inbox: deque[tuple[str, str]] = deque()
        self._carried: list[Panel] = []
        """These are messages not yet displayed, from screens that the user has just left."""
        self._screens_shown = 0
        self._screen_numbers: WeakKeyDictionary[Screen, int] = WeakKeyDictionary()
        self._changed_screen_by = ""
        """This is the input that last changed the screen, kept so that a double tap is ignored."""
        self._answered: str | None = None
        self._mistimed = self._work_failed = False
        self._changed = Condition()
        self._held = self._woken = self._idle = False

    # The loop

    @contextmanager
    def running(self, paint: Callable[[Frame], object]) -> Iterator[None]:
        """Run the main loop on a thread during the `with` block, calling `paint` at each change.

        If an exception stops the loop early, that exception is raised when the block ends.
        """
        failures: list[BaseException] = []

        def run() -> None:
            try:
                while self._step():
                    paint(self.frame())
            except BaseException as error:  # A broken pipe is a `SystemExit`.
                failures.append(error)
                self._stop()
                paint(Frame("", done=True))

        (thread := Thread(target=run, daemon=True)).start()
        try:
            yield
        finally:
            self._stop()
            thread.join()  # A move that is being made reaches the log.
        if failures:
            raise failures[0]

    def _step(self) -> bool:
        """Wait for input, for another player's move or for a timer, and then act on it.

        Return False once the user has left.
        """
        with self.screen.locked():
            busy, wait = self.screen.busy, None if self._is_held else self.screen.wait
        if wait is not None and self._work_failed:
            wait = RETRY
        with self._changed:
            self._idle = not (busy or self.inbox)
            self._changed.notify_all()
            due = not self._changed.wait_for(lambda: self.inbox or self._woken or self.done, wait)
            self._idle = False
        if self.done:
            return False
        if self.inbox:
            self.handle(*self.inbox.popleft())
        elif due and not self._is_held:
            self.work()
        self._woken = False  # The frame that follows shows every change until now.
        return True

    def send(self, words: str, stamp: str) -> None:
        """Queue text that the user typed or clicked, for the main loop to handle.

        `stamp` identifies the game position that was on display at the time. It is copied from
        `Frame.stamp`, and lets a move that arrives too late be refused.
        """
        with self._changed:
            self.inbox.append((words, stamp))
            self._idle = False
            self._changed.notify_all()

    def wake(self) -> None:
        """Wake the main loop, so that it sends the front end an up-to-date display."""
        with self._changed:
            self._woken = True
            self._changed.notify_all()

    def hold(self, held: bool) -> None:
        """Pause the computer players while a message covers the table, or let them resume."""
        was_held, self._held = self._is_held, held
        if was_held and not held:
            self.wake()

    @property
    def _is_held(self) -> bool:
        return self._held and self.screen.is_paced

    def wait_until_asked(self) -> bool:
        """Block until the program is waiting for the user's input, and then return True.

        Return False instead if the main loop has ended.
        """
        with self._changed:
            self._changed.wait_for(lambda: self._idle or self.done)
            return not self.done

    def attended(self) -> AbstractContextManager[object]:
        """Return a context manager during which the other players see this user as connected."""
        *_, bottom = self._stack()
        return bottom.attended(self.wake)

    def _stop(self) -> None:
        self.done = True
        self.wake()

    # Frames

    def frame(self) -> Frame:
        """Return everything to display now: the current screen, its menu and any new messages."""
        screen, context = self.screen, self.screen.context
        with screen.locked():
            messages = [*self._carried, *screen.take_messages()]
            frame, keywords = screen.frame(), self.keywords()
            frame.stamp, frame.busy = self._stamp, screen.busy
            frame.menu = [*self._menu(keywords), *screen.menu()]
        frame.screen = self._screen_numbers.setdefault(screen, self._screens_shown)
        checked = partial(self._with_buttons_checked, keywords)
        frame.messages = [Panel(checked(m.blocks), m.title, m.place) for m in messages]
        frame.panels = [Panel(checked(p.blocks), p.title, p.place) for p in frame.panels]
        frame.notes = checked(frame.notes)
        frame.felt, frame.card_style = context.settings["felt"], context.settings["cards"]
        frame.answered, frame.mistimed, frame.done = self._answered, self._mistimed, self.done
        self._carried, self._answered, self._mistimed = [], None, False
        if not context.line_mode and any(m.place in (Place.RESULT, Place.PAGE) for m in messages):
            self._held = screen.is_paced
        return frame

    @property
    def _stamp(self) -> str:
        return f"{self.screen.stamp}/{self._screens_shown}"

    def _menu(self, keywords: Mapping[Keyword, Handler]) -> Iterator[Button]:
        for keyword in keywords:
            if keyword.value.label or keyword.value.key:
                yield Button(keyword.value.label, keyword.spellings[0], keyword.value.key)

    def _with_buttons_checked(
        self, keywords: Mapping[Keyword, Handler], blocks: list[Block]
    ) -> list[Block]:
        """Return a message's contents, with each button marked if its command works here.

        A button whose command does not work on the current screen is kept for a terminal, which
        prints it as a shell command, and is left out for a browser.
        """
        checked: list[Block] = []
        for block in blocks:
            if isinstance(block, Button) and read_keyword(block.words, keywords):
                checked.append(replace(block, works_here=True))
            elif not isinstance(block, Button) or self.screen.context.at_terminal:
                checked.append(block)
        return checked

    def farewell(self) -> list[str | Button]:
        """Return the parting messages of all the open screens, to print as the program ends."""
        return [each for screen in reversed(list(self._stack())) for each in screen.farewell()]

    # Words

    def keywords(self) -> dict[Keyword, Handler]:
        """Return every command that the user can type now, with the function that carries it out.

        The current screen's own commands come first, and win if two are spelled alike.
        """
        screen, context = self.screen, self.screen.context
        common: dict[Keyword, Handler] = {Keyword.EXPLAIN: self._explain}
        common |= {keyword: partial(opener, context) for keyword, opener in context.openers.items()}
        common |= {Keyword.RETURN: lambda _: Pop()} if screen.beneath else {}
        common |= {Keyword.HELP: self._help}
        common |= {Keyword.QUIT: lambda _: self._stop()} if context.at_terminal else {}
        own = screen.keywords()
        return own | {keyword: handler for keyword, handler in common.items() if keyword not in own}

    def handle(self, typed: str, stamp: str | None = None) -> None:
        """Carry out the command or move that the user typed, or show why it is refused.

        `stamp` identifies the game position that the user was looking at. A move is refused if the
        game has moved on since then. With no `stamp`, that check is skipped.
        """
        self._answered = typed
        try:
            if len(typed) > LONGEST_INPUT:
                raise SpadesError(f"That is over {LONGEST_INPUT:,} characters long.")
            navigation = None
            with self.screen.locked():  # which may itself answer an error
                navigation = self._answer(typed, self._stamp if stamp is None else stamp)
            self._navigate(navigation)
            if navigation is not None:
                self._changed_screen_by = typed
        except SpadesError as error:
            self._mistimed = isinstance(error, MistimedMove)
            self._refuse(error)

    def work(self) -> None:
        try:
            self._work_failed = False
            self.screen.work()
        except StorageError as error:
            self._work_failed = True
            self._refuse(error)

    def _refuse(self, error: SpadesError) -> None:
        screen, context = self.screen, self.screen.context
        if isinstance(error, StorageError) and context.at_terminal and not screen.is_shared:
            raise error
        if isinstance(error, StorageError | DamagedMatch) and not context.is_owner:
            error = SpadesError(NOT_SAVED)
        screen.say(refusal_panel(error))

    def _answer(self, typed: str, stamp: str) -> Navigation:
        text, keywords = tidy(typed), self.keywords()
        keyword, rest = read_keyword(text, keywords) or (None, "")
        on_another_screen = stamp and not stamp.endswith(f"/{self._screens_shown}")
        if stamp != self._stamp and (keyword in _MOVES or on_another_screen) and text != "quit":
            is_second_tap = on_another_screen and typed == self._changed_screen_by
            if is_second_tap or not text:
                return None
            late = "The table had moved on, so nothing was done."
            raise MistimedMove("It is not your turn yet." if self.screen.busy else late)
        if text and self._is_for_the_screen_beneath(text, keyword):
            self._navigate(Pop())
            self.handle(typed)
            return None
        if keyword is Keyword.NAME:  # which keeps its capitals
            rest = " ".join(typed.split()[1:])
        if keyword:
            return keywords[keyword](rest)
        try:
            return self.screen.answer(text)
        except Unreadable as error:
            if read_keyword(text, Keyword):
                raise SpadesError(f"`{text}` is not for here. `help` lists what is.") from error
            known = [each for keyword in keywords for each in keyword.spellings if len(each) > 2]
            meant = " To leave, type `quit`." if text == "q" else suggestion(text.split()[0], known)
            advice = meant or " Type `help` to see what you can type."
            raise SpadesError(f"{error}{advice}") from error

    def _is_for_the_screen_beneath(self, text: str, keyword: Keyword | None) -> bool:
        screen = self.screen
        if not (screen.passes_words_on and screen.beneath) or keyword in screen.keywords():
            return False
        return keyword is None or read_keyword(text, screen.beneath.keywords()) is not None

    def _explain(self, topic: str) -> None:
        rules = self.screen.rules
        for page in map(page_panel, pages_on(topic, rules)) if topic else [topics_panel(rules)]:
            self.screen.say(page)

    def _help(self, topic: str) -> None:
        keywords = self.keywords()
        if topic and not read_keyword(topic, keywords):
            return self._explain(topic)
        # The home screen lists the screens that have no place in the menu.
        unlisted = set(self.screen.context.openers) - set(self.screen.keywords())
        listed = (each for each in keywords if each not in unlisted or each.value.label)
        rows = [*self.key_help.items(), *((each.usage, each.value.meaning) for each in listed)]
        title = "Keys and words" if self.key_help else "Help"
        return self.screen.say(panel(listing(rows), title=title, place=Place.PAGE))

    # The stack

    def _stack(self) -> Iterator[Screen]:
        """Yield the open screens, from the top down."""
        screen: Screen | None = self.screen
        while screen:
            yield screen
            screen = screen.beneath

    def _navigate(self, navigation: Navigation) -> None:
        left = self.screen
        match navigation:
            case Push(screen):
                screen.beneath = left.beneath if type(screen) is type(left) else left
                self._show(screen)
            case Switch(screen):
                self._show(screen)
            case Pop() if left.beneath:
                self._show(left.beneath)
                if farewell := left.farewell():
                    self.screen.reply(*farewell)
            case Pop() if left.context.at_terminal:
                self._stop()

    def _show(self, screen: Screen) -> None:
        with self.screen.locked():
            self._carried += self.screen.take_messages()
        self.screen, self._held = screen, False
        self._screens_shown += 1
