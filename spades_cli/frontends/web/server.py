"""The web server offers only the page and its WebSocket, to whoever has a seat's secret link."""

import asyncio
import logging
import mimetypes
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from spades_cli.app.driver import Driver
from spades_cli.frontends.web.client import Outbox, SeatConnection
from spades_cli.frontends.web.connection_limit import ACCEPTED_AT_ONCE, Server, Strangers

STATIC = Path(__file__).with_name("static")
LARGEST = 1024  # bytes in a message
MOST_PAGES = 4  # for each link
HEARTBEAT = 5  # seconds
# These say why a socket is closed. The page knows the last two, and after the others tries again.
REFUSED, FAILED, NO_LINK, CROWDED = 1008, 1011, 4404, 4409
# Some browsers do not take 'self' to cover a socket.
_SOURCES = "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data:"
_HEADERS = [
    ("Content-Security-Policy", f"{_SOURCES}; frame-ancestors 'none'"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
]
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_NO_LINK = "This link is not for this table, or has been replaced. Ask the host for yours."

Doorman = Callable[[str], Callable[[], Driver] | None]
"""A doorman checks the secret key at the end of a link.

It returns a function that makes the driver for that seat, or None if the key is not valid.
"""


class Sent(msgspec.Struct, forbid_unknown_fields=True):
    """This is one message from a page: what the user chose, or else whether a dialog is open."""

    words: str | None = None
    stamp: str = ""
    in_dialog: bool = False


class Connection:
    """This serves one page's WebSocket, in its own tasks, so a stalled page holds up no other."""

    def __init__(self, websocket: WebSocket, client: SeatConnection) -> None:
        self.socket, self.client, self.outbox = websocket, client, Outbox()

    async def serve(self) -> None:
        client, presence = self.client, ExitStack()
        await run_in_threadpool(presence.enter_context, client.driver.attended())
        client.outboxes.append(self.outbox)
        for older in client.outboxes[:-MOST_PAGES]:
            older.close(CROWDED)
        client.driver.hold(False)  # The dialog that held it may have gone with an earlier page.
        client.driver.wake()
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._tell())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            client.outboxes.remove(self.outbox)
            await run_in_threadpool(presence.close)
        with suppress(WebSocketDisconnect, RuntimeError):  # It may have gone already.
            await self.socket.close(done.pop().result())

    async def _listen(self) -> int:
        client = self.client
        while (message := await self.socket.receive())["type"] == "websocket.receive":
            if not client.is_valid():
                return NO_LINK
            try:
                sent = msgspec.json.decode(message.get("text") or "", type=Sent)
            except msgspec.DecodeError:
                break
            if not client.admits():
                break
            if sent.words is None:
                client.driver.hold(sent.in_dialog)
            else:
                client.driver.send(sent.words, sent.stamp)
        return REFUSED

    async def _tell(self) -> int:
        outbox = self.outbox
        while self.client.is_valid():
            if outbox.closing_code or self.client.driver.done:
                return outbox.closing_code or FAILED
            if outbox.frames:
                await self.socket.send_text(outbox.frames.popleft())
                continue
            outbox.ready.clear()
            try:
                await asyncio.wait_for(outbox.ready.wait(), HEARTBEAT)
            except TimeoutError:  # This tells the page that the network is still there.
                await self.socket.send_text("null")
        return NO_LINK


class Site:
    """The site has the server's routes, and a client for each link that has been opened."""

    def __init__(self, doorman: Doorman) -> None:
        self.doorman, self.strangers = doorman, Strangers()
        self.clients: dict[str, SeatConnection] = {}
        self.failure: Exception | None = None
        """This is the last error that stopped a seat's driver. Its page reconnects to a new one."""
        self._opening = asyncio.Lock()

    def app(self) -> Starlette:
        for suffix, media_type in _MEDIA_TYPES.items():  # Windows' registry may say otherwise.
            mimetypes.add_type(media_type, suffix)
        return Starlette(
            routes=[
                Mount("/static", StaticFiles(directory=STATIC)),
                Route("/{key}", self._page),
                WebSocketRoute("/{key}/socket", self._socket),
            ]
        )

    async def _page(self, request: Request) -> Response:
        if not self.doorman(request.path_params["key"]):
            return PlainTextResponse(_NO_LINK, 404)
        return FileResponse(STATIC / "index.html")

    async def _socket(self, websocket: WebSocket) -> None:
        await websocket.accept()  # or else a browser is not told why it is closed
        client = await self._client(websocket.path_params["key"])
        if not (client and client.admits()):
            return await websocket.close(REFUSED if client else NO_LINK)
        assert websocket.client
        self.strangers.recognise(websocket.client)
        return await Connection(websocket, client).serve()

    async def _client(self, key: str) -> SeatConnection | None:
        if not (new_driver := self.doorman(key)):
            return None
        async with self._opening:
            if key in self.clients and self.clients[key].driver.done:
                self.stop(self.clients.pop(key))
            if key not in self.clients:
                driver = await run_in_threadpool(new_driver)
                self.clients[key] = SeatConnection(driver, lambda: bool(self.doorman(key)))
            return self.clients[key]

    def stop(self, client: SeatConnection) -> None:
        try:
            client.stop()
        except Exception as error:  # Whatever it is, the other links go on.
            self.failure = error


@contextmanager
def serving(doorman: Doorman, listener: socket.socket) -> Iterator[Site]:
    for library in ("asyncio", "uvicorn", "websockets"):
        # With no handler at all, Python would print their errors over the host's game.
        logging.getLogger(library).addHandler(logging.NullHandler())
    site = Site(doorman)
    config = uvicorn.Config(
        site.app(),
        loop="asyncio:SelectorEventLoop",  # Windows' usual loop stops listening if an accept fails
        http=site.strangers.protocol(),
        backlog=ACCEPTED_AT_ONCE,
        # So a connection gets its last request well before its time as a stranger is up.
        limit_connection_max_age=2,
        timeout_keep_alive=2,
        proxy_headers=False,  # which would disguise whose connection a socket is
        log_config=None,
        log_level="error",  # below that, links would be logged
        lifespan="off",
        headers=_HEADERS,
        server_header=False,
        ws_max_size=LARGEST,
        ws_ping_interval=HEARTBEAT,
        ws_ping_timeout=2 * HEARTBEAT,
        timeout_graceful_shutdown=1,
    )
    server = Server(config)
    (thread := Thread(target=server.run, args=([listener],), daemon=True)).start()
    try:
        yield site
    finally:
        server.should_exit = True
        thread.join()
        for client in site.clients.values():
            site.stop(client)
