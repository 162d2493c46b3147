"""Somebody else's program, playing through the protocol."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from spades_cli.bots.protocol import read_reply, request
from spades_cli.errors import SpadesError
from spades_cli.game.moves import Move
from spades_cli.game.table import View

LONGEST_REPLY = 65_536


class Outsider:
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
                start_new_session=True,  # so that whatever it starts can be stopped with it
            )
        except (OSError, ValueError) as error:
            raise SpadesError(f"It could not be started: {error}.") from error
        # A thread, because there is no portable way to read a pipe with a time limit.
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        while line := self.process.stdout.readline(LONGEST_REPLY):
            self.replies.put(line)
        self.replies.put("")

    def __call__(self, view: View, seed: int) -> Move:
        with suppress(OSError):  # if it has died, the end of its output says so below
            print(json.dumps(request(view)), file=self.process.stdin, flush=True)
        try:
            line = self.replies.get(timeout=self.timeout)
        except Empty:
            raise SpadesError(f"It hung: no reply within {self.timeout:g} s.") from None
        if not line:
            raise SpadesError("It died before it replied.")
        return read_reply(line, view)

    def stop(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
