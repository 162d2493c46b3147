"""This module runs the web server for `spades host` and `spades play --browser`."""

import socket
import time
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NoReturn

import typer

from spades_cli.app.background_reviews import reviewing_meanwhile
from spades_cli.app.driver import Driver
from spades_cli.app.navigation import confined, owners_context
from spades_cli.app.play.computers import computers_playing
from spades_cli.app.play.room import Room
from spades_cli.app.play.screen import PlayScreen, seat_on_a_page
from spades_cli.button import Button
from spades_cli.cli.run_screen import has_table, run, terminal_context
from spades_cli.frontends.terminal.printer import Printer
from spades_cli.frontends.terminal.qr_code import screens_of_codes
from spades_cli.frontends.terminal.safe_text import is_interactive
from spades_cli.frontends.web import address
from spades_cli.frontends.web.server import Doorman, serving
from spades_cli.store.invite_links import Links

LAST_LINES = 3  # These follow the codes: a sentence, a prompt and the cursor.


def doorman_of(room: Room, links: Links) -> Doorman:
    """Return the function that admits players to a hosted match by the secret key in their link.

    Given a key, that function returns a way to open the screen of the key's seat, or None if the
    key is unknown.
    """

    def doorman(key: str) -> Callable[[], Driver] | None:
        seat = links.seat_of(key)
        return None if seat is None else lambda: Driver(seat_on_a_page(room, seat))

    return doorman


@contextmanager
def _until_interrupted(farewell: Callable[[], Sequence[str | Button]]) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        Printer().lines("", *farewell())
        raise typer.Exit(130) from None
    except SystemExit:  # The program has been told to end.
        Printer().lines(*farewell())
        raise


def _stay_open(failure_of: Callable[[], Exception | None]) -> NoReturn:
    say, was_stuck = Printer().lines, False
    say("Ctrl-C closes the table.")
    while True:
        failure = failure_of()
        if bool(failure) != was_stuck:
            say(f"{failure} The table waits, and keeps trying." if failure else "Play goes on.")
        was_stuck = bool(failure)
        time.sleep(0.2)


def _wait_for_enter(prompt: str) -> None:
    with suppress(EOFError):
        input(prompt)


def _show_links(room: Room, remarks: Sequence[str], printer: Printer) -> None:
    links, out = {seat.label: room.link(seat) for seat in room.friends()}, printer.console
    printer.lines(*remarks)
    unread = sum(len(out.render_lines(remark)) for remark in remarks)
    for number, codes in enumerate(screens_of_codes(links, out)):
        height = len(out.render_lines(codes))
        if unread and unread + height + LAST_LINES > out.height and is_interactive():
            _wait_for_enter(f"Press Enter for the {'other ' if number else ''}codes. ")
            unread = 0
        out.print(codes, crop=False)
        unread += height
    printer.lines(
        f"This is match {room.session.id}. Send each friend their own link; South is yours."
    )


def open_table(
    room: Room, listener: socket.socket, remarks: Sequence[str], serve_only: bool, plain: bool
) -> None:
    assert room.links
    own_seat = partial(PlayScreen, confined(terminal_context(room.settings, plain)), room)
    with (
        _until_interrupted(lambda: own_seat().farewell()),
        reviewing_meanwhile(room.settings),
        computers_playing(room),
        serving(doorman_of(room, room.links), listener) as site,
    ):
        _show_links(room, remarks, Printer(plain))
        if serve_only:
            _stay_open(lambda: room.failure or site.failure)
        if has_table(plain):  # which will cover the links
            _wait_for_enter("Press Enter to sit down. There, `link north` shows a link again. ")
        run(own_seat(), plain)


def play_in_browser(room: Room, greeting: str, remarks: Sequence[str | Button]) -> None:
    """Serve the match to this machine only, and open it in the user's web browser.

    The page offers every screen that the terminal does. This runs until it is interrupted.
    """
    context = owners_context(room.settings, at_terminal=False, log=room.session.log)
    drivers = [Driver(PlayScreen(context, room, greeting=greeting, remarks=remarks))]
    (links := Links()).renew(room.owner)

    def new_driver() -> Driver:
        if drivers[-1].done:
            drivers.append(Driver(PlayScreen.of(context, room.session.id)))
        return drivers[-1]

    with (
        _until_interrupted(lambda: drivers[-1].farewell()),
        address.listen(address.LOOPBACK, 0) as listener,
        reviewing_meanwhile(room.settings),
        serving(lambda key: None if links.seat_of(key) is None else new_driver, listener) as site,
    ):
        link = f"{address.address_of(listener)}/{links.keys[room.owner.name]}"
        Printer().lines(f"{room.owner.label} {link}")
        webbrowser.open(link)
        _stay_open(lambda: site.failure)
