"""Print a position, read a line."""

import sys
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from spades_cli.app.driver import Driver
from spades_cli.app.messages import Message
from spades_cli.app.scene import Scene
from spades_cli.frontends.plain.output import show
from spades_cli.frontends.plain.position import position
from spades_cli.frontends.render.progress import tracked
from spades_cli.frontends.render.streams import inert
from spades_cli.frontends.render.text import styled


def run_lines(driver: Driver, out: Console) -> None:
    messages, shown = driver.activity.opening(), None
    while True:
        activity = driver.activity
        while activity.busy and activity.paced and activity.scene().table.trick:
            messages += driver.work()  # so that the cards of a trick can share a line
        show(out, messages, driver.reader)
        if activity.done:
            return
        if activity.progress:
            left = activity.progress[1] - activity.progress[0]
            steps = tracked(_long_work(driver), left, "Reviewing", not out.color_system)
            messages = [message for step in steps for message in step]
        elif activity.busy:
            messages = driver.work()
        else:
            if changes := position(scene := activity.scene(), activity.settings["sort"], shown):
                out.print(Text("\n") + changes)
            messages, shown = driver.answer(_ask(out, scene)), scene


def _long_work(driver: Driver) -> Iterator[list[Message]]:
    while driver.activity.progress:
        yield driver.work()


def _ask(out: Console, scene: Scene) -> str:
    listed = scene.buttons and (not scene.table.bidding or {"yes", "quit"} & set(scene.buttons))
    answers = f" ({', '.join(scene.buttons)})" if listed else ""
    out.print(styled(f"{scene.prompt}{answers} > "), end="", soft_wrap=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line or not sys.stdin.isatty():  # no terminal has echoed it
        out.print(Text(inert(line.strip()[:80])))
    return line.strip() if line else "quit"
