"""This module stores the web links by which people join a match that the user hosts.

Anyone who has a link can play that seat, so they are kept in private files, apart from the matches.
"""

import secrets
from base64 import b32encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from filelock import FileLock, Timeout

from spades_cli.atomic_write import write_whole
from spades_cli.errors import SpadesError
from spades_cli.game.seating import Level
from spades_cli.game.seats import Seat
from spades_cli.paths import links_path


class Links(msgspec.Struct):
    """This holds the secret part of each player's web link to a hosted game.

    It also holds the host's options, so that a game reopens as it was: the network address and
    port, whether hints are allowed, and the strength of the computer players.
    """

    matches: list[int] = []
    """These are the ids of the matches that have been played through these links, in order."""
    keys: dict[str, str] = {}
    """Each player's link ends in a secret key. This maps a seat's name, like "N", to its key."""
    bind: str | None = None
    port: int | None = None
    url: str | None = None
    hints: bool = False
    level: Level | None = None
    partner: Level | None = None
    """`level` and `partner` are the strengths that the host chose for computer players, if any.

    They apply to any computer that later takes over a person's seat.
    """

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

        A second host would go on accepting links that this one has replaced. The system releases
        the lock when this program ends, however it ends.
        """
        links_path().mkdir(0o700, parents=True, exist_ok=True)
        try:
            lock = FileLock(links_path() / f"{self.matches[0]}.lock").acquire(blocking=False)
        except Timeout:
            raise SpadesError(
                f"Match {self.matches[-1]} is being hosted already, in another terminal. "
                "Close that table first."
            ) from None
        with lock:
            yield

    def renew(self, seat: Seat) -> None:
        """Give the seat a new random key of 120 bits for its link, replacing any old one.

        The key has only letters and digits, so that chat programs do not cut the link short.
        """
        self.keys[seat.name] = b32encode(secrets.token_bytes(15)).decode().lower()

    def seat_of(self, key: str) -> Seat | None:
        for name, known in self.keys.items():
            if secrets.compare_digest(key.encode(errors="replace"), known.encode()):
                return Seat[name]
        return None

    def save(self) -> None:
        links_path().mkdir(0o700, parents=True, exist_ok=True)
        write_whole(links_path() / f"{self.matches[0]}.json", msgspec.json.encode(self))
