"""This module limits the connections that have not presented a seat's link.

uvicorn sets no such limit itself.
"""

import asyncio
import socket
from collections import Counter
from collections.abc import Awaitable, Callable

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

# With those that are being accepted, and the seats' own, these stay under macOS's 256 open files.
MOST_STRANGERS, ACCEPTED_AT_ONCE = 64, 16
LIFETIME = 10.0  # seconds
Peer = tuple[str, int]


class Strangers:
    """This tracks the connections that have not presented a seat's link, and soon closes each.

    When there are too many, the machine that has the most loses its oldest. So a crowd of idle
    connections never keeps out a page that has just come.
    """

    def __init__(self) -> None:
        self._open: dict[Peer, asyncio.Transport] = {}

    def arrive(self, peer: Peer, transport: asyncio.Transport) -> None:
        self._open = {each: line for each, line in self._open.items() if not line.is_closing()}
        self._open[peer] = transport
        asyncio.get_running_loop().call_later(LIFETIME, self._drop, peer, transport)
        if len(self._open) > MOST_STRANGERS:
            ((busiest, _),) = Counter(host for host, _ in self._open).most_common(1)
            oldest = next(each for each in self._open if each[0] == busiest)
            self._drop(oldest, self._open[oldest])

    def recognise(self, peer: Peer) -> None:
        """Lift the limits from a connection that has shown a seat's link."""
        self._open.pop(peer, None)

    def _drop(self, peer: Peer, transport: asyncio.Transport) -> None:
        if self._open.get(peer) is transport:
            self._open.pop(peer).abort()

    def protocol(self) -> type[H11Protocol]:
        """Return uvicorn's HTTP protocol, made to report each new connection here."""
        strangers = self

        class Reporting(H11Protocol):
            """This protocol tells `Strangers` of each new connection."""

            def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
                super().connection_made(transport)
                if self.client:
                    strangers.arrive(self.client, transport)
                else:  # It has gone already.
                    transport.abort()

        return Reporting


class Server(uvicorn.Server):
    """This server accepts a few connections at a time, while the others wait in a long queue."""

    def __init__(self, config: uvicorn.Config, on_closing: Callable[[], Awaitable[None]]) -> None:
        """`on_closing` is awaited before the server stops listening."""
        super().__init__(config)
        self.on_closing = on_closing

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.on_closing()
        await super().shutdown(sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():  # asyncio takes its one `backlog` for both numbers.
            listener.listen(socket.SOMAXCONN)
