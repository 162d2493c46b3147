"""This module runs the web server, on a thread of its own."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn

from spades_cli.frontends.web.connection_limit import ACCEPTED_AT_ONCE, Server
from spades_cli.frontends.web.site import Doorman, Site

_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
]


@contextmanager
def serving(doorman: Doorman, *listeners: socket.socket) -> Iterator[Site]:
    """Serve the page on these sockets, to whoever the doorman admits, during the `with` block."""
    for library in ("asyncio", "uvicorn"):
        # With no handler at all, Python would print their errors over the host's game.
        logging.getLogger(library).addHandler(logging.NullHandler())
    site = Site(doorman)
    config = uvicorn.Config(
        site.app(),
        loop="asyncio:SelectorEventLoop",  # Windows' usual loop stops listening if an accept fails
        http=site.strangers.protocol(),
        ws="none",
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
        timeout_graceful_shutdown=1,
    )
    server = Server(config, on_closing=site.close)
    (thread := Thread(target=server.run, args=(list(listeners),), daemon=True)).start()
    try:
        yield site
    finally:
        server.should_exit = True
        thread.join()
        for link in site.links.values():
            site.stop(link)
