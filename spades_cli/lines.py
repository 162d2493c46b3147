"""The line mode, for pipes and screen readers: print a position, read a line."""

import sys
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from spades_cli.activities.activity import Driver
from spades_cli.ui.output import show
from spades_cli.ui.position import position
from spades_cli.ui.scene import Message
from spades_cli.ui.streams import inert
from spades_cli.ui.text import styled


def run_lines(driver: Driver, out: Console) -> None:
    show(out, driver.activity.opening())
    shown = None
    while not driver.activity.done:
        activity = driver.activity
        if activity.progress:
            from spades_cli.ui.progress import tracked

            steps = tracked(
                _long_work(driver), activity.progress[1], "Reviewing", plain=not out.color_system
            )
            show(out, (message for messages in list(steps) for message in messages))
        elif activity.busy:
            show(out, driver.work())
        else:
            scene = activity.scene()
            if scene != shown:
                out.print()
                out.print(position(scene, activity.settings["sort"]))
            shown = scene
            choices = [
                option for option in scene.options if option in activity.words or option == "quit"
            ]
            show(
                out,
                driver.answer(
                    _ask(
                        out,
                        scene.prompt + (f" ({', '.join(map(str, choices))})" if choices else ""),
                    )
                ),
            )


def _long_work(driver: Driver) -> Iterator[list[Message]]:
    while driver.activity.progress:
        yield driver.work()


def _ask(out: Console, prompt: str) -> str:
    out.print(styled(f"{prompt} > "), end="", soft_wrap=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line or not sys.stdin.isatty():  # no terminal has echoed it
        out.print(Text(inert(line.strip()[:80])))
    return line.strip() if line else "quit"
