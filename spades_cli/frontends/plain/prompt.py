"""The line mode's loop prints a position, and reads a line."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from rich.console import Console
from rich.text import Text

from spades_cli.app.activity import GLANCE
from spades_cli.app.driver import Driver
from spades_cli.app.messages import Message
from spades_cli.app.scene import Scene
from spades_cli.frontends.plain.output import show
from spades_cli.frontends.plain.position import position
from spades_cli.frontends.render.progress import tracked
from spades_cli.frontends.render.streams import inert
from spades_cli.frontends.render.text import styled


def run_lines(driver: Driver, out: Console) -> None:
    lines = _Lines(driver, out)
    lines.tell(driver.activity.opening())
    while not driver.activity.done:
        with lines.listening():
            line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():  # no terminal has echoed it
            out.print(Text(inert(line.strip()[:80])))
        lines.tell(driver.answer(line.strip() if line else "quit"))


class _Lines:
    """This prints what an activity has to say, and remembers which scene was shown last."""

    def __init__(self, driver: Driver, out: Console) -> None:
        self.driver, self.out = driver, out
        self.shown: Scene | None = None

    def tell(self, messages: list[Message]) -> None:
        """Print these messages and all that follows from them, up to the next question."""
        driver, out = self.driver, self.out
        while True:
            activity = driver.activity
            while (
                not activity.done
                and activity.busy
                and activity.paced
                and activity.scene().table.trick
            ):
                messages += driver.work()  # so that the cards of a trick can share a line
            show(out, messages, driver.reader)
            if activity.done:
                return None
            if activity.progress:
                left = activity.progress[1] - activity.progress[0]
                steps = tracked(self._long_work(), left, "Reviewing", not out.color_system)
                messages = [message for step in steps for message in step]
            elif activity.busy:
                messages = driver.work()
            else:
                return self._ask(activity.scene())

    def _long_work(self) -> Iterator[list[Message]]:
        while self.driver.activity.progress:
            yield self.driver.work()

    def _ask(self, scene: Scene) -> None:
        if changes := position(scene, self.driver.activity.settings["sort"], self.shown):
            self.out.print(Text("\n") + changes)
        self.shown, words = scene, set(scene.buttons)
        listed = words and (not scene.table.bidding or {"yes", "quit"} & words)
        answers = f" ({', '.join(scene.buttons)})" if listed else ""
        self.out.print(styled(f"{scene.prompt}{answers} > "), end="", soft_wrap=True)
        self.out.file.flush()

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Print the others' moves at a shared table, while the prompt waits in the block."""
        activity, answered = self.driver.activity, Event()

        def listen() -> None:
            while activity.shared and not (answered.wait(GLANCE) or activity.done):
                if activity.busy:
                    self.out.print()
                    self.tell([])

        (thread := Thread(target=listen, daemon=True)).start()
        try:
            yield
        finally:
            answered.set()
            thread.join()
