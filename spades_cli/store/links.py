"""The links of a hosted table are secrets, so they are kept apart from the log."""

import secrets
from base64 import b32encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from filelock import FileLock, Timeout

from spades_cli.errors import SpadesError
from spades_cli.game.seating import Level
from spades_cli.game.seats import Seat
from spades_cli.home import links_path
from spades_cli.writing import write_whole


class Links(msgspec.Struct):
    """Links hold each seat's secret key, and the choices that a table keeps when it reopens."""

    matches: list[int] = []
    """These matches have been played at the table, in order."""
    keys: dict[str, str] = {}
    """Each person's link ends in a key, which is kept here by the name of their seat."""
    bind: str | None = None
    port: int | None = None
    url: str | None = None
    hints: bool = False
    level: Level | None = None
    partner: Level | None = None
    """The host may have chosen these levels. They apply to any computer that stands in later."""

    @classmethod
    def of_match(cls, match_id: int) -> "Links":
        """Return the links of the match's table. If its file is lost, the table gets new ones."""
        for path in links_path().glob("*.json"):
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                links = msgspec.json.decode(path.read_bytes(), type=cls)
                if match_id in links.matches:
                    return links
        return cls([match_id])

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep any other program from hosting this table, in which old links would still work.

        The system lets go of the lock when this program ends, however it ends.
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
        """Give the seat a new key of 120 bits, in letters that no chat program cuts a link at."""
        self.keys[seat.name] = b32encode(secrets.token_bytes(15)).decode().lower()

    def seat_of(self, key: str) -> Seat | None:
        for name, known in self.keys.items():
            if secrets.compare_digest(key.encode(errors="replace"), known.encode()):
                return Seat[name]
        return None

    def save(self) -> None:
        links_path().mkdir(0o700, parents=True, exist_ok=True)
        write_whole(links_path() / f"{self.matches[0]}.json", msgspec.json.encode(self))
