"""This module stores the web links by which people join a match that the user hosts.

Anyone who has a link can play that seat, so they are kept in private files, apart from the matches.
"""

import secrets
from base64 import b32encode
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

import msgspec
from filelock import FileLock, Timeout

from spades_cli.atomic_write import write_whole
from spades_cli.errors import SpadesError
from spades_cli.game.seating import Level
from spades_cli.game.seats import Seat
from spades_cli.paths import links_path


def new_key() -> str:
    """Return 120 random bits to end a link, as letters and digits, which no chat cuts short."""
    return b32encode(secrets.token_bytes(15)).decode().lower()


def is_same_key(given: str, known: str) -> bool:
    """Return whether two keys are equal, in a time that does not tell how nearly they are."""
    return secrets.compare_digest(given.encode(errors="replace"), known.encode())


def save_privately(name: str, links: msgspec.Struct) -> None:
    links_path().mkdir(0o700, parents=True, exist_ok=True)
    write_whole(links_path() / f"{name}.json", msgspec.json.encode(links))


def take_lock(name: str) -> AbstractContextManager[object] | None:
    """Take the lock on some links, or return None if another program holds it.

    The system releases the lock when this program ends, however it ends.
    """
    links_path().mkdir(0o700, parents=True, exist_ok=True)
    try:
        return FileLock(links_path() / f"{name}.lock", thread_local=False).acquire(blocking=False)
    except Timeout:
        return None


class SeatPage(msgspec.Struct):
    """This is what is remembered of the page that a seat's link opens."""

    settings: dict[str, str] = {}
    """These are the settings that the seat's person has changed."""
    place: list[str] = []
    """These commands lead from the table to the screen that they last had open."""


class Links(msgspec.Struct):
    """This holds the secret part of each player's web link to a hosted game.

    It also holds the host's options, so that a game reopens as it was: the network address and
    port, whether hints are allowed, and the strength of the computer players.
    """

    matches: list[int] = []
    """These are the ids of the matches that have been played through these links, in order."""
    keys: dict[str, str] = {}
    """Each player's link ends in a secret key. This maps a seat's name, like "N", to its key."""
    reading_key: str = ""
    """A score pad has one link, which only reads. This is its secret key."""
    bind: str | None = None
    port: int | None = None
    url: str | None = None
    hints: bool = False
    level: Level | None = None
    partner: Level | None = None
    """`level` and `partner` are the strengths that the host chose for computer players, if any.

    They apply to any computer that later takes over a person's seat.
    """
    pages: dict[str, SeatPage] = {}
    """This maps a seat's name to what is remembered of the page that its link opens."""

    @classmethod
    def of_match(cls, match_id: int) -> "Links":
        """Return the saved links for a hosted match, or an empty set of links if none is found."""
        for path in links_path().glob("*.json"):
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                links = msgspec.json.decode(path.read_bytes(), type=cls)
                if match_id in links.matches:
                    return links
        return cls([match_id])

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold a lock during the `with` block, so that no other program hosts the same game.

        A second host would go on accepting links that this one has replaced.
        """
        if not (lock := take_lock(str(self.matches[0]))):
            raise SpadesError(
                f"Match {self.matches[-1]} is being hosted already, in another terminal. "
                "Close that table first."
            )
        with lock:
            yield

    def renew(self, seat: Seat) -> None:
        """Give the seat a new link. Its old one stops working, and its choices are forgotten."""
        self.keys[seat.name] = new_key()
        self.pages.pop(seat.name, None)

    def seat_of(self, key: str) -> Seat | None:
        for name, known in list(self.keys.items()):
            if is_same_key(key, known):
                return Seat[name]
        return None

    def save(self) -> None:
        save_privately(str(self.matches[0]), self)
