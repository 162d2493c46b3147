"""This module lets the others at a table follow a score pad, by a link that only reads."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

from spades_cli.app.driver import Driver
from spades_cli.app.pad.reading import PadReadingScreen
from spades_cli.app.pad.session import PadSession
from spades_cli.app.screen import Context
from spades_cli.errors import SpadesError
from spades_cli.game.pad import Pad
from spades_cli.present.frame import Frame
from spades_cli.present.pad import entries_panel, notes_panels, score_panel
from spades_cli.store.invite_links import Links, is_same_key, new_key
from spades_cli.store.log import Log
from spades_cli.store.pad_timeline import PadStep
from spades_cli.store.settings import DEFAULTS

LOOK_EVERY = 0.2  # seconds between looks for what another program or thread has written


def is_followed(match_id: int) -> bool:
    """Return whether the user has made a link that now leads to this pad."""
    links = Links.of_match(match_id)
    return bool(links.reading_key) and links.matches[-1] == match_id


@contextmanager
def watching(path: Path, wake: Callable[[], None]) -> Iterator[None]:
    """Call `wake` whenever the log at this path grows, for as long as the `with` block runs."""
    stop = Event()

    def watch() -> None:
        with suppress(SpadesError):  # Whoever next reads the log is told what is wrong.
            log, seen = Log(path), None
            while not stop.wait(LOOK_EVERY):
                if seen != (last := log.last_row()):
                    seen = last
                    wake()

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        stop.set()


class FollowerScreen(PadReadingScreen):
    """This screen shows the pad that a link leads to. It has no command that writes."""

    def __init__(self, links: Links) -> None:
        super().__init__(Context(dict(DEFAULTS)))
        self._links = links
        self._session = PadSession(Log(), links.matches[-1])

    @property
    def pad(self) -> Pad:
        return self._session.pad

    def entries(self) -> list[PadStep]:
        return self._session.timeline.line()

    def frame(self) -> Frame:
        if self._session.id != self._links.matches[-1]:  # There has been a rematch.
            self._session = PadSession(self._session.log, self._links.matches[-1])
        self._session.catch_up()
        pad = self.pad
        in_play = [] if pad.over else [entries_panel(pad, pad.number, pad.hand(pad.number))]
        panels = [score_panel(pad), *in_play, *notes_panels(pad), *self.past_hands()]
        return Frame(f"The score · to {pad.rules.target}", panels)

    def attended(self, wake: Callable[[], None]) -> AbstractContextManager[object]:
        return watching(self._session.log.path, wake)


class SharedPads(ExitStack):
    """These are the pads that can be followed now. They stay so until the program ends."""

    def __init__(self, address_for: Callable[[Links], str]) -> None:
        """`address_for` sees that a pad's link can be reached, and returns how it begins."""
        super().__init__()
        self.address_for, self._open = address_for, list[Links]()

    def link(self, match_id: int) -> str:
        """See that a pad is served, and return the link that leads to it."""
        links = self._links_of(match_id)
        links.matches += [match_id] if links.matches[-1] != match_id else []
        address, links.reading_key = self.address_for(links), links.reading_key or new_key()
        links.save()
        return f"{address}/{links.reading_key}"

    def stop(self, match_id: int) -> None:
        """Make a pad's link stop working for good. Sharing it again makes another."""
        links = self._links_of(match_id)
        links.reading_key = ""
        links.save()

    def pass_on(self, match_id: int, next_id: int) -> None:
        """Have a pad's link lead to the next pad from now on, if this program is serving it."""
        for links in (each for each in self._open if each.matches[-1] == match_id):
            links.matches.append(next_id)
            links.save()

    def driver_for_key(self, key: str) -> Callable[[], Driver] | None:
        for links in self._open:
            if links.reading_key and is_same_key(key, links.reading_key):
                return partial(_follower, links)
        return None

    def _links_of(self, match_id: int) -> Links:
        if not (links := next((each for each in self._open if match_id in each.matches), None)):
            links = Links.of_match(match_id)
            self.enter_context(links.held())
            self._open.append(links)
        return links


def _follower(links: Links) -> Driver:
    return Driver(FollowerScreen(links))
