"""This module runs the web server for `spades host`, and keeps the program open meanwhile."""

import socket
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NoReturn

import typer

from spades_cli.app.background_reviews import reviewing_meanwhile
from spades_cli.app.play.computers import computers_playing
from spades_cli.app.play.room import Room
from spades_cli.app.shared_table import driver_for_key, seat_at
from spades_cli.button import Button
from spades_cli.cli.run_screen import has_table, run, terminal_context
from spades_cli.frontends.terminal.printer import Printer
from spades_cli.frontends.terminal.qr_code import screens_of_codes
from spades_cli.frontends.terminal.safe_text import is_interactive
from spades_cli.frontends.web.server import serving

LAST_LINES = 3  # These follow the codes: a sentence, a prompt and the cursor.


@contextmanager
def until_interrupted(farewell: Callable[[], Sequence[str | Button]]) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        Printer().lines("", *farewell())
        raise typer.Exit(130) from None
    except SystemExit:  # The program has been told to end.
        Printer().lines(*farewell())
        raise


def stay_open(failure_of: Callable[[], Exception | None], how_to_close: str) -> NoReturn:
    say, was_stuck = Printer().lines, False
    say(how_to_close)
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
    own_seat = partial(seat_at, terminal_context(room.settings, plain), room, room.owner)
    with (
        until_interrupted(lambda: own_seat().farewell()),
        reviewing_meanwhile(room.settings),
        computers_playing(room),
        serving(partial(driver_for_key, room), listener) as site,
    ):
        _show_links(room, remarks, Printer(plain))
        if serve_only:
            stay_open(lambda: room.failure or site.failure, "Ctrl-C closes the table.")
        if has_table(plain):  # which will cover the links
            _wait_for_enter("Press Enter to sit down. There, `link north` shows a link again. ")
        run(own_seat(), plain)
