"""This module lets friends reach the tables and the score pads that the owner opens to them."""

import socket
from collections.abc import Callable
from contextlib import ExitStack

from spades_cli.app.driver import Driver
from spades_cli.app.pad.sharing import SharedPads
from spades_cli.app.shared_table import OpenTables
from spades_cli.frontends.web import address
from spades_cli.frontends.web.server import serving
from spades_cli.frontends.web.site import ForEachPage, Site
from spades_cli.store.invite_links import Links


def where_to_listen(links: Links) -> str:
    """Return the address of this machine on which a hosted table or a pad is served."""
    return links.bind or (address.LOOPBACK if links.url else address.home_address())


class FriendsServers(ExitStack):
    """This serves each table or pad at the address that its links name, until it is closed.

    If the owner's own server is not there, another is started, on which only friends' links work.
    """

    def __init__(self, listeners: list[socket.socket], usual: Links | None = None) -> None:
        """Take the sockets on which the owner's own server listens.

        `usual` has the address and the port for a table or a pad that has never been opened.
        """
        super().__init__()
        self.listeners, self.sites, self.usual = list(listeners), list[Site](), usual or Links()
        self.tables = self.enter_context(OpenTables(self._serve))
        self.pads = self.enter_context(SharedPads(self._serve))

    def driver_for_key(self, key: str) -> Callable[[], Driver] | None:
        if follower := self.pads.driver_for_key(key):
            return ForEachPage(follower)
        return self.tables.driver_for_key(key)

    @property
    def failure(self) -> Exception | None:
        return next((site.failure for site in self.sites if site.failure), None)

    def _serve(self, links: Links) -> str:
        """See that a table can be reached, note its port, and return how its links begin."""
        if links.port is None:
            links.bind, links.port = self.usual.bind, self.usual.port
            links.url = self.usual.url and address.checked_url(self.usual.url)
        wanted = where_to_listen(links), address.USUAL_PORT if links.port is None else links.port
        listener = next((each for each in self.listeners if address.is_at(each, *wanted)), None)
        if not listener:
            listener = self.enter_context(address.listen(wanted[0], None, wanted[1]))
            self.sites.append(self.enter_context(serving(self.driver_for_key, listener)))
            self.listeners.append(listener)
        links.port = listener.getsockname()[1]
        return links.url or address.address_of(listener)
