"""This module lets friends reach the tables that the owner opens from their own page."""

import socket

from spades_cli.app.shared_table import OpenTables
from spades_cli.cli.serving import where_to_listen
from spades_cli.frontends.web import address
from spades_cli.frontends.web.server import serving
from spades_cli.frontends.web.site import Site
from spades_cli.store.invite_links import Links


class FriendsServers:
    """This serves each table at the address that its links name.

    If the owner's own server is not there, another is started, on which only seats' links work.
    """

    def __init__(self, listeners: list[socket.socket]) -> None:
        """Take the sockets on which the owner's own server listens."""
        self.listeners, self.sites = list(listeners), list[Site]()
        self.tables = OpenTables(self._serve)
        self.usual = Links()
        """This has the address and the port for a table that has never been opened."""

    @property
    def failure(self) -> Exception | None:
        return next((site.failure for site in self.sites if site.failure), None)

    def _serve(self, links: Links) -> str:
        """See that a table can be reached, note its port, and return how its links begin."""
        if links.port is None:
            links.bind, links.port, links.url = self.usual.bind, self.usual.port, self.usual.url
        wanted = where_to_listen(links), links.port or address.USUAL_PORT
        listener = next((each for each in self.listeners if address.is_at(each, *wanted)), None)
        if not listener:
            listener = self.tables.enter_context(address.listen(wanted[0], None, wanted[1]))
            self.sites.append(
                self.tables.enter_context(serving(self.tables.driver_for_key, listener))
            )
            self.listeners.append(listener)
        links.port = listener.getsockname()[1]
        return links.url or address.address_of(listener)
