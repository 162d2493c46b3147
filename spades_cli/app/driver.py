"""This module has the loop that connects the program's screens to a terminal or a browser.

The loop passes the user's input to the current screen, and passes back what to display.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from threading import Condition, Thread
from weakref import WeakKeyDictionary

from spades_cli.app.keywords import Keyword, read_keyword
from spades_cli.app.menu import Offer, menu_of, tools_of
from spades_cli.app.screen import Handler, MistimedMove, Navigation, Pop, Push, Screen, Switch
from spades_cli.app.stack import Stack
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain.topics import pages_on
from spades_cli.game.english import suggestion
from spades_cli.game.match import IllegalMove
from spades_cli.paths import without_folders
from spades_cli.present.frame import Frame
from spades_cli.present.notes import refusal_panel
from spades_cli.present.pages import listing, page_panel, topic_buttons, topics_panel
from spades_cli.present.panels import Panel, Place, panel, prose
from spades_cli.records.notation import tidy
from spades_cli.records.typed_move import Unreadable
from spades_cli.store.log import DamagedMatch
from spades_cli.store.sqlite_helpers import NOT_SAVED, StorageError

LONGEST_INPUT = 1000  # characters, which leaves room for a hand code under any rules
RETRY = 1.0  # seconds until work that failed is tried again
_ON_A_PAD = (Keyword.BIDS, Keyword.TOOK, Keyword.RENEGE, Keyword.ADJUST)
_MOVES = (None, Keyword.AUTO, Keyword.CLAIM, *_ON_A_PAD)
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

    def __init__(
        self, screen: Screen, keep_place: Callable[[list[str]], object] | None = None
    ) -> None:
        """Start at this screen. `keep_place` is told each new place, in the form `go_to` takes."""
        self.stack = Stack(screen, self.wake)
        self._keep_place, self._place = keep_place, list[str]()
        self.done = False
        self.key_help: Mapping[str, str] = {}
        """This maps a front end's shortcut keys to what they do, for the `help` command to list."""
        self.inbox: deque[Callable[[], object]] = deque()
        """These calls carry out the input that has come, and has yet to be handled."""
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

    @property
    def screen(self) -> Screen:
        """This is the screen that the user sees now."""
        return self.stack.top

    @property
    def takes_files(self) -> bool:
        return self.screen.takes_files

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
                    self._note_place()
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
            thought = None if wait is None else self.screen.thinking()
        if wait is not None and self._work_failed:
            wait = RETRY
        with self._changed:
            self._idle = not (busy or self.inbox)
            self._changed.notify_all()
            due = not self._changed.wait_for(self._is_wanted, wait)
            if due and thought:
                thought.add_done_callback(lambda _: self._notify())
                self._changed.wait_for(lambda: thought.done() or self._is_wanted())
                due = thought.done()
            self._idle = False
        if self.done:
            return False
        if self.inbox:
            self.inbox.popleft()()
        elif due and not self._is_held:
            self.work()
        self._woken = False  # The frame that follows shows every change until now.
        return True

    def _is_wanted(self) -> bool:
        return bool(self.inbox) or self._woken or self.done

    def _notify(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def send(self, words: str, stamp: str) -> None:
        """Queue text that the user typed or clicked, for the main loop to handle.

        `stamp` identifies the game position that was on display at the time. It is copied from
        `Frame.stamp`, and lets a move that arrives too late be refused.
        """
        self._queue(partial(self.handle, words, stamp))

    def send_file(self, name: str, data: bytes) -> None:
        """Queue a file that the user chose in a browser, for the main loop to handle."""
        self._queue(partial(self._carry_out, name, lambda: self.screen.take_file(name, data)))

    def _queue(self, handling: Callable[[], object]) -> None:
        with self._changed:
            self.inbox.append(handling)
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
        return self.stack.attended()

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
            frame.menu = [*menu_of(keywords), *screen.menu()]
        frame.screen = self._screen_numbers.setdefault(screen, self._screens_shown)
        offer, (_, *beneath) = Offer(keywords, context.on_page), self.stack
        if not frame.your_turn and any(each.is_shared and each.awaits_user for each in beneath):
            frame.prompt = prose("The table is waiting for you. ", frame.prompt)
            frame.your_turn = True
        frame.messages = list(map(offer.panel, messages))
        frame.panels = list(map(offer.panel, frame.panels))
        frame.notes, frame.prompt = offer.blocks(frame.notes), offer.prose(frame.prompt)
        frame.tools, frame.depth = [*frame.tools, *tools_of(keywords, frame.buttons)], len(beneath)
        frame.felt, frame.card_style = context.settings["felt"], context.settings["cards"]
        frame.pace, frame.sound = context.settings["pace"], context.settings["sound"] == "on"
        frame.answered, frame.mistimed, frame.done = self._answered, self._mistimed, self.done
        self._carried, self._answered, self._mistimed = [], None, False
        is_covered = any(each.place in (Place.RESULT, Place.PAGE) for each in messages)
        if is_covered and context.at_terminal and not context.line_mode:  # A page says so itself.
            self._held = screen.is_paced
        return frame

    @property
    def _stamp(self) -> str:
        return f"{self.screen.stamp}/{self._screens_shown}"

    def farewell(self) -> list[str | Button]:
        """Return the parting messages of all the open screens, to print as the program ends."""
        return [each for screen in reversed(list(self.stack)) for each in screen.farewell()]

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

    def handle(self, typed: str, stamp: str | None = None) -> bool:
        """Carry out the command or move that the user typed, or show why it is refused.

        `stamp` identifies the game position that the user was looking at. A move is refused if the
        game has moved on since then. With no `stamp`, that check is skipped.

        Return whether the input was accepted.
        """
        stamp = self._stamp if stamp is None else stamp
        return self._carry_out(typed, partial(self._answer, typed, stamp))

    def _carry_out(self, typed: str, act: Callable[[], Navigation]) -> bool:
        self._answered = typed
        try:
            if len(typed) > LONGEST_INPUT:
                raise SpadesError(f"That is over {LONGEST_INPUT:,} characters long.")
            navigation = None
            with self.screen.locked():  # which may itself answer an error
                navigation = act()
            self._navigate(navigation)
            if navigation is not None:
                self._changed_screen_by = typed
        except SpadesError as error:
            self._mistimed = isinstance(error, MistimedMove)
            self._refuse(error)
            return False
        return True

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
        elif context.on_page and not isinstance(error, IllegalMove):
            error = SpadesError(without_folders(str(error)), error.button)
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
        if keyword and keyword.value.takes_names:
            rest = " ".join(typed.split()[1:])
        if keyword:
            return keywords[keyword](rest)
        try:
            return self.screen.answer(typed.strip() if self.screen.takes_names else text)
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
        if topic:
            pages = list(map(page_panel, pages_on(topic, rules)))
        else:
            pages = topic_buttons(rules) if self.screen.context.on_page else [topics_panel(rules)]
        for page in pages:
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

    def go_to(self, place: list[str]) -> None:
        """Open again the screens that were open before a restart, as far as they still can be."""
        for words in place:
            is_open = self.handle(words)
            self.frame()  # which drops the messages, since the user has had them once
            if not is_open:
                break

    def _note_place(self) -> None:
        if self._keep_place and self._place != (place := self.stack.place()):
            self._place = place
            with suppress(SpadesError):  # A full disk is reported when a move is to be saved.
                self._keep_place(place)

    def _navigate(self, navigation: Navigation) -> None:
        left, home = self.screen, self.stack.home
        match navigation:
            case Push(screen) if screen.is_home and home:
                self._show(home)
            case Push(screen):
                screen.beneath = left.beneath if type(screen) is type(left) else left
                self._show(screen)
            case Switch(screen):
                screen.beneath = home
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
        if screen in self.stack:
            screen.refresh()
        self.stack.show(screen)
        self._held = False
        self._screens_shown += 1
