"""An external bot is somebody else's program, which plays by reading and writing lines of JSON."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

import msgspec

from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Bid, BlindBid, Decline, Pass, Play
from spades_cli.game.table import View
from spades_cli.records.formats.bot_protocol import write_position
from spades_cli.records.notation import parse_bid, parse_card, parse_cards

LONGEST_REPLY = 65_536


class _Reply(msgspec.Struct):
    """A reply is the JSON object with which a bot answers a request."""

    move: int | str | list[str]


def read_reply(line: str, view: View) -> Action:
    """Return the action that a bot's reply names, without checking that it is legal."""
    try:
        move = msgspec.json.decode(line, type=_Reply).move
    except (msgspec.DecodeError, RecursionError) as error:
        raise SpadesError(f'{line.strip()[:80]!r} is not a reply like {{"move": "2C"}}.') from error
    table = view.table
    seat = view.seat
    if table.passing:
        return Pass(seat, parse_cards(move))
    if table.offering and str(move).lower() == "no":
        return Decline(seat)
    if table.bidding:
        bid = parse_bid(move, seat)
        return BlindBid(seat, bid.tricks) if table.offering and isinstance(bid, Bid) else bid
    return Play(seat, parse_card(move))


class ExternalBot:
    """An external bot runs an outside program, and can be called like any other player.

    Each call writes one line of JSON to the program and waits for one line in reply. It raises
    SpadesError if the program dies, hangs or replies with something that is not a move.
    """

    def __init__(self, command: str, timeout: float, environment: Mapping[str, str]) -> None:
        self.timeout = timeout
        self.replies: SimpleQueue[str] = SimpleQueue()
        try:
            self.process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                env=environment,
                start_new_session=True,  # Whatever it starts can then be stopped with it.
            )
        except (OSError, ValueError) as error:
            raise SpadesError(f"It could not be started: {error}.") from error
        # A thread does the reading, as there is no portable way to read a pipe with a time limit.
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        """Queue each line of the program's output, and then an empty string when it ends."""
        assert self.process.stdout
        while line := self.process.stdout.readline(LONGEST_REPLY):
            self.replies.put(line)
        self.replies.put("")

    def __call__(self, view: View, seed: int) -> Action:
        with suppress(OSError):  # If it has died, the end of its output says so below.
            print(write_position(view), file=self.process.stdin, flush=True)
        try:
            line = self.replies.get(timeout=self.timeout)
        except Empty:
            raise SpadesError(f"It hung: no reply within {self.timeout:g} s.") from None
        if not line:
            raise SpadesError("It died before it replied.")
        return read_reply(line, view)

    def stop(self) -> None:
        """Kill the program and, except on Windows, whatever it has started."""
        with suppress(OSError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
