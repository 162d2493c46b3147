"""This module stores the private link by which the user opens the whole program in a browser.

Anyone who has the link can read all the user's matches, so it is kept with the seats' links.
"""

import msgspec

from spades_cli.paths import links_path
from spades_cli.store.invite_links import new_key, save_privately

NAME = "web"


class OwnersLink(msgspec.Struct):
    """This is the secret end of the user's own link, with the port and the place it last led to."""

    key: str = msgspec.field(default_factory=new_key)
    port: int | None = None
    address: str = ""
    """This is how the link began when it was last served, as in "http://127.0.0.1:7770"."""
    place: list[str] = []
    """These commands lead from the home screen to the screen that the user last had open."""

    @classmethod
    def load(cls) -> "OwnersLink":
        """Return the saved link, or a new one if there is none that can be read."""
        try:
            return msgspec.json.decode((links_path() / f"{NAME}.json").read_bytes(), type=cls)
        except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
            return cls()

    @property
    def url(self) -> str:
        return f"{self.address}/{self.key}"

    def save(self) -> None:
        save_privately(NAME, self)

    def keep_place(self, place: list[str]) -> None:
        self.place = place
        self.save()
