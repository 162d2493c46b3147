"""A link's key gives the page, its socket and the saved hands. The server has nothing else."""

import asyncio
import logging
import mimetypes
import socket
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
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

from spades_cli.app.room import Room
from spades_cli.frontends.web.client import Client, Sent
from spades_cli.frontends.web.strangers import ACCEPTED_AT_ONCE, Server, Strangers
from spades_cli.game.seats import Seat
from spades_cli.records.formats.saved_hand import write_saved

STATIC = Path(__file__).with_name("static")
LARGEST = 1024  # bytes in a message
MOST_A_SECOND, MOST_PAGES = 30, 4  # for each seat
HEARTBEAT = 5  # seconds
REFUSED, NO_LINK, CROWDED = 1008, 4404, 4409  # why a socket is closed; the page knows the last two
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


class Page:
    """This serves one page's socket. It waits only for itself, so a stalled one holds nobody up."""

    def __init__(self, site: "Site", websocket: WebSocket, seat: Seat) -> None:
        self.site, self.room, self.socket, self.seat = site, site.room, websocket, seat
        self.inbox: deque[Sent] = deque()
        self.woken = asyncio.Event()
        self.crowded_out = False

    async def serve(self) -> None:
        loop, room = asyncio.get_running_loop(), self.room

        def watcher() -> None:
            loop.call_soon_threadsafe(self.woken.set)

        await run_in_threadpool(room.arrive, self.seat, watcher)
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._tell())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await run_in_threadpool(room.leave, watcher)
        with suppress(WebSocketDisconnect, RuntimeError):  # it may have gone already
            await self.socket.close(done.pop().result())

    async def _listen(self) -> int:
        while (message := await self.socket.receive())["type"] == "websocket.receive":
            if not self.site.admits(self.seat) or len(self.inbox) >= MOST_A_SECOND:
                break
            try:
                self.inbox.append(msgspec.json.decode(message.get("text") or "", type=Sent))
            except msgspec.DecodeError:
                break
            self.woken.set()
        return REFUSED

    async def _tell(self) -> int:
        client = await run_in_threadpool(Client, self.room, self.seat)
        while self.site.seat_of(self.socket) is not None:
            if self.crowded_out:
                return CROWDED
            self.woken.clear()
            sent = self.inbox.popleft() if self.inbox else None
            state = await run_in_threadpool(client.update, sent)
            if self.site.seat_of(self.socket) is not None or sent:
                await self.socket.send_text(msgspec.json.encode(state).decode())
            if not (self.inbox or state["more"]):
                await self._rest()
        return NO_LINK

    async def _rest(self) -> None:
        """Wait for news, with a heartbeat that tells the page that the network is still there."""
        while not self.woken.is_set():
            try:
                await asyncio.wait_for(self.woken.wait(), HEARTBEAT)
            except TimeoutError:
                await self.socket.send_text("null")


class Site:
    """The site has the server's routes, and keeps each seat within its limits."""

    def __init__(self, room: Room) -> None:
        self.room, self.strangers = room, Strangers()
        self.pages: defaultdict[Seat, list[Page]] = defaultdict(list)
        self._lately: defaultdict[Seat, deque[float]] = defaultdict(deque)

    def app(self) -> Starlette:
        for suffix, media_type in _MEDIA_TYPES.items():  # Windows' registry may say otherwise.
            mimetypes.add_type(media_type, suffix)
        return Starlette(
            routes=[
                Mount("/static", StaticFiles(directory=STATIC)),
                Route("/{key}", self._page),
                Route("/{key}/hands.toml", self._hands),
                WebSocketRoute("/{key}/socket", self._socket),
            ]
        )

    def seat_of(self, asking: Request | WebSocket) -> Seat | None:
        return self.room.links.seat_of(asking.path_params["key"])

    def admits(self, seat: Seat) -> bool:
        now, times = time.monotonic(), self._lately[seat]
        while times and times[0] < now - 1:
            times.popleft()
        if admitted := len(times) < MOST_A_SECOND:
            times.append(now)
        return admitted

    async def _page(self, request: Request) -> Response:
        if self.seat_of(request) is None:
            return PlainTextResponse(_NO_LINK, 404)
        return FileResponse(STATIC / "index.html")

    async def _hands(self, request: Request) -> Response:
        if (seat := self.seat_of(request)) is None:
            return PlainTextResponse(_NO_LINK, 404)
        if not self.admits(seat):
            return PlainTextResponse("That is too many requests.", 429)
        return await run_in_threadpool(self._saved, seat)

    def _saved(self, seat: Seat) -> Response:
        with self.room.lock:
            session = self.room.session
            if not session.match.over:
                return PlainTextResponse("The hands can be saved once the match is over.", 404)
            title = ", ".join(map(self.room.called, self.room.company()))
            record = replace(session.timeline.record(seat), title=title)
        download = {"Content-Disposition": 'attachment; filename="spades-match.toml"'}
        return Response(write_saved(record), headers=download, media_type="application/toml")

    async def _socket(self, websocket: WebSocket) -> None:
        await websocket.accept()  # or else a browser is not told why it is closed
        if (seat := self.seat_of(websocket)) is None or not self.admits(seat):
            return await websocket.close(NO_LINK if seat is None else REFUSED)
        assert websocket.client
        self.strangers.recognise(websocket.client)
        (pages := self.pages[seat]).append(page := Page(self, websocket, seat))
        for older in pages[:-MOST_PAGES]:
            older.crowded_out = True
            older.woken.set()
        try:
            await page.serve()
        finally:
            pages.remove(page)


@contextmanager
def serving(room: Room, listener: socket.socket) -> Iterator[None]:
    for library in ("asyncio", "uvicorn", "websockets"):
        # With no handler at all, Python would print their errors over the host's game.
        logging.getLogger(library).addHandler(logging.NullHandler())
    site = Site(room)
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
        yield
    finally:
        server.should_exit = True
        thread.join()
