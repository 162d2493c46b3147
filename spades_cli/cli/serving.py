"""This module keeps a table open to browsers, for `host` and `play --browser`."""

import socket
import time
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NoReturn

import typer

from spades_cli.app.computers import computers_playing
from spades_cli.app.reviewer import reviewing_meanwhile
from spades_cli.app.room import Room
from spades_cli.app.session import Session
from spades_cli.app.sharing import Sharing
from spades_cli.cli.front import has_table, run
from spades_cli.frontends.render.invitation import screens_of_codes
from spades_cli.frontends.render.streams import is_interactive
from spades_cli.frontends.render.text import console, styled
from spades_cli.frontends.web import address
from spades_cli.frontends.web.server import serving
from spades_cli.store.links import Links
from spades_cli.store.settings import Settings

LAST_LINES = 3  # These follow the codes: a sentence, a prompt and the cursor.


def _say(*lines: str) -> None:
    for line in lines:
        console().print(styled(line), soft_wrap=True)


@contextmanager
def _open(room: Room, listener: socket.socket, command: str) -> Iterator[None]:
    try:
        with reviewing_meanwhile(room.settings), computers_playing(room), serving(room, listener):
            yield
    except KeyboardInterrupt:
        _say("")
        raise typer.Exit(130) from None
    finally:
        number = room.session.id
        if room.session.match.over:
            _say(f"Match {number} is over. Try `spades review {number}`.")
        else:
            _say(f"Match {number} is saved. Go on with `spades {command} --match {number}`.")


def _until_stopped(room: Room) -> NoReturn:
    _say("Ctrl-C closes the table.")
    was_stuck = False
    while True:
        failure = room.failure
        if bool(failure) != was_stuck:
            _say(f"{failure} The table waits, and keeps trying." if failure else "Play goes on.")
        was_stuck = bool(failure)
        time.sleep(0.2)


def _wait_for_enter(prompt: str) -> None:
    with suppress(EOFError):
        input(prompt)


def open_table(
    room: Room, listener: socket.socket, remarks: Sequence[str], serve_only: bool, plain: bool
) -> None:
    with _open(room, listener, "host"):
        links, out = {seat.label: room.link(seat) for seat in room.company()}, console(plain)
        _say(*remarks)
        unread = sum(len(out.render_lines(remark)) for remark in remarks)
        for number, codes in enumerate(screens_of_codes(links, out)):
            height = len(out.render_lines(codes))
            if unread and unread + height + LAST_LINES > out.height and is_interactive():
                _wait_for_enter(f"Press Enter for the {'other ' if number else ''}codes. ")
                unread = 0
            out.print(codes, crop=False)
            unread += height
        _say(f"This is match {room.session.id}. Send each friend their own link; South is yours.")
        if serve_only:
            _until_stopped(room)
        if has_table(plain):  # which will cover the links
            _wait_for_enter("Press Enter to sit down. There, `link north` shows a link again. ")
        room.arrive(room.owner, lambda: None)  # a terminal looks for news by itself
        run(Sharing(room, room.owner, room.settings), plain)


def play_in_browser(session: Session, settings: Settings, remarks: Sequence[str]) -> None:
    (links := Links()).renew(owner := session.timeline.owner)
    with address.listen(address.LOOPBACK, 0) as listener:
        room = Room(session, settings, links, address.address_of(listener))
        with _open(room, listener, "play --browser"):
            _say(f"{owner.label} {room.link(owner)}", *remarks)
            webbrowser.open(room.link(owner))
            _until_stopped(room)
