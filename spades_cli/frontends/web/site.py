"""The site answers a page's requests, if the page has a link's secret key.

A page asks for frames by long polling: each request waits until there is a frame to send. Safari on
an iPhone is reported to fail WebSockets to a home network's addresses, so there are none.
"""

import asyncio
import mimetypes
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from spades_cli.app.driver import Driver
from spades_cli.frontends.web.connection_limit import Strangers
from spades_cli.frontends.web.pages import LinkPages, Page

STATIC = Path(__file__).with_name("static")
LARGEST, LARGEST_WITH_FILE = 8_000, 2_800_000  # bytes in a request; a file grows by a third in JSON
HEARTBEAT = 5  # seconds after which a poll is answered, even with no frame
PATIENCE = 30  # seconds in which a request must have come whole
MOST_READERS = 16  # pages of one link that each have a driver
LAST_CALL = 1  # seconds for which a closing server waits for a page's next request
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}

Doorman = Callable[[str], Callable[[], Driver] | None]
"""A doorman checks the secret key at the end of a link.

It returns a function that makes the driver for that link, or None if the key is not valid.
"""
PageName = Annotated[str, msgspec.Meta(max_length=40)]
Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Body = TypeVar("Body")


@dataclass
class ForEachPage:
    """A doorman returns this for a link that many people open, each on a screen of their own."""

    new_driver: Callable[[], Driver]

    def __call__(self) -> Driver:
        return self.new_driver()


class Poll(msgspec.Struct, forbid_unknown_fields=True):
    """This is a page's request for the frames that come `after` the last one that it has."""

    page: PageName
    after: Count
    in_dialog: bool = False
    """This is repeated in every poll, in case the message that first said so was lost."""


class Message(msgspec.Struct, forbid_unknown_fields=True):
    """This is one message from a page: what the user chose, or else whether a dialog is open."""

    page: PageName
    number: Count
    """A page numbers its messages, so that it may send one again if it hears no answer."""
    words: str | None = None
    """This is a command or a move. With a `file`, it is the file's name."""
    stamp: str = ""
    file: bytes | None = None
    in_dialog: bool = False


class Site:
    """The site has the server's routes, and the pages of each link that has been opened."""

    def __init__(self, doorman: Doorman) -> None:
        self.doorman, self.strangers = doorman, Strangers()
        self.links: dict[tuple[str, str], LinkPages] = {}
        """Each is under its link's key and, if it has a driver of its own, its page's name."""
        self.failure: Exception | None = None
        """This is the last error that stopped a link's driver. Its pages are given a new one."""
        self._is_closing = False
        self._opening = asyncio.Lock()

    def app(self) -> Starlette:
        for suffix, media_type in _MEDIA_TYPES.items():  # Windows' registry may say otherwise.
            mimetypes.add_type(media_type, suffix)
        return Starlette(
            routes=[
                Mount("/static", StaticFiles(directory=STATIC)),
                Route("/{key}", self._page),
                Route("/{key}/frames", self._frames, methods=["POST"]),
                Route("/{key}/messages", self._message, methods=["POST"]),
            ]
        )

    async def close(self) -> None:
        """Tell every page that the program is ending, waiting a moment for any between requests."""
        self._is_closing = True
        pages = [page for link in self.links.values() for page in link.pages.values()]
        for page in pages:
            page.answer_poll()
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_CALL):
                for page in pages:
                    await page.told_of_closing.wait()

    def stop(self, link: LinkPages) -> None:
        try:
            link.stop()
        except Exception as error:  # Whatever it is, the other links go on.
            self.failure = error

    async def _page(self, request: Request) -> Response:
        # A wrong link gets the page too, which says what is wrong and keeps trying.
        status = HTTPStatus.OK if self.doorman(request.path_params["key"]) else HTTPStatus.NOT_FOUND
        return FileResponse(STATIC / "index.html", status)

    async def _frames(self, request: Request) -> Response:
        new_driver = self._admit(request)
        poll = await _read(request, Poll, LARGEST)
        link = await self._link(_name(request, new_driver, poll.page), new_driver)
        async with self._opening:
            if not (page := link.pages.get(poll.page)):
                _refuse_unless(link.admits(), HTTPStatus.TOO_MANY_REQUESTS)
                page = await link.arrive(poll.page, poll.after)
        link.note_dialog(page, poll.in_dialog)
        if not self._is_closing:
            await _wait_for_a_frame(request, link, page, poll)
        if self._is_closing:
            page.told_of_closing.set()
        # The link may have been replaced while the request waited.
        _refuse_unless(self.doorman(request.path_params["key"]), HTTPStatus.NOT_FOUND)
        _refuse_unless(not self._is_closing, HTTPStatus.SERVICE_UNAVAILABLE)
        _refuse_unless(not page.is_displaced, HTTPStatus.CONFLICT)
        _refuse_unless(not link.driver.done, HTTPStatus.INTERNAL_SERVER_ERROR)
        frames = [msgspec.Raw(frame) for _, frame in page.frames]
        answer = msgspec.json.encode({"last": page.last_frame, "frames": frames})
        return Response(answer, media_type="application/json")

    async def _message(self, request: Request) -> Response:
        new_driver = self._admit(request)
        whole_link = self.links.get(_name(request, new_driver, ""))
        takes_files = whole_link and whole_link.driver.takes_files
        sent = await _read(request, Message, LARGEST_WITH_FILE if takes_files else LARGEST)
        _refuse_unless(self.doorman(request.path_params["key"]), HTTPStatus.NOT_FOUND)
        link = self.links.get(_name(request, new_driver, sent.page))
        if not (link and (page := link.pages.get(sent.page))) or link.driver.done:
            raise HTTPException(HTTPStatus.GONE)
        _refuse_unless(link.admits(), HTTPStatus.TOO_MANY_REQUESTS)
        driver = link.driver
        if sent.number > page.last_message:
            page.last_message = sent.number
            if sent.words is None:
                link.note_dialog(page, sent.in_dialog)
            elif sent.file is None:
                driver.send(sent.words, sent.stamp)
            else:
                driver.send_file(sent.words, sent.file)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    def _admit(self, request: Request) -> Callable[[], Driver]:
        """Return the way to open the link that a request names, or refuse the request."""
        # A browser lets another site send JSON only if this one agrees first, which it never does.
        is_json = request.headers.get("content-type") == "application/json"
        is_our_own = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
        _refuse_unless(is_json and is_our_own, HTTPStatus.FORBIDDEN)
        if not (new_driver := self.doorman(request.path_params["key"])):
            raise HTTPException(HTTPStatus.NOT_FOUND)
        assert request.client
        self.strangers.recognise(request.client)
        return new_driver

    async def _link(self, name: tuple[str, str], new_driver: Callable[[], Driver]) -> LinkPages:
        """Return the pages that share a driver, which is started if it is not running."""
        async with self._opening:
            if name in self.links and self.links[name].driver.done:
                await run_in_threadpool(self.stop, self.links.pop(name))
            if name not in self.links:
                await self._make_room(name[0])
                self.links[name] = LinkPages(await run_in_threadpool(self._opened, new_driver))
            return self.links[name]

    async def _make_room(self, key: str) -> None:
        """If a link has all the drivers that it may, stop one whose page has gone, or refuse."""
        names = [name for name in self.links if name[0] == key]
        if len(names) >= MOST_READERS:
            gone = [name for name in names if not self.links[name].pages]
            _refuse_unless(gone, HTTPStatus.CONFLICT)
            await run_in_threadpool(self.stop, self.links.pop(gone[0]))

    def _opened(self, new_driver: Callable[[], Driver]) -> Driver:
        try:
            return new_driver()
        except Exception as error:  # The terminal says what it is.
            self.failure = error
            raise HTTPException(HTTPStatus.INTERNAL_SERVER_ERROR) from error


def _name(request: Request, new_driver: Callable[[], Driver], page: str) -> tuple[str, str]:
    return request.path_params["key"], page if isinstance(new_driver, ForEachPage) else ""


def _refuse_unless(is_fine: object, status: HTTPStatus) -> None:
    if not is_fine:
        raise HTTPException(status)


async def _read(request: Request, form: type[Body], largest: int) -> Body:
    body = b""
    async with asyncio.timeout(PATIENCE):
        async for chunk in request.stream():
            body += chunk
            _refuse_unless(len(body) <= largest, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    try:
        return msgspec.json.decode(body, type=form)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HTTPException(HTTPStatus.BAD_REQUEST) from error


async def _wait_for_a_frame(request: Request, link: LinkPages, page: Page, poll: Poll) -> None:
    """Drop the frames that the page has, and wait for another, or until the page has gone."""
    while page.frames and page.frames[0][0] <= poll.after:
        page.frames.popleft()
    if page.leaving:
        page.leaving.cancel()
    page.answer_poll()  # The page has given up on any earlier one.
    page.poll = woken = asyncio.Event()
    hung_up = asyncio.ensure_future(request.receive())
    hung_up.add_done_callback(lambda _: woken.set())
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(woken.wait(), 0 if page.frames else HEARTBEAT)
    finally:
        hung_up.cancel()
        if page.poll is woken:
            page.poll = None
            link.expect_back(poll.page)
