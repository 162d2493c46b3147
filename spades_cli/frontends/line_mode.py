"""Line mode is the front end that prints ordinary lines, for pipes and screen readers.

It prints only what has changed since the last prompt.
"""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text

from spades_cli.frontends.terminal.printer import Printer, tracked
from spades_cli.frontends.terminal.safe_text import inert
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Block, Form, Panel, prose

if TYPE_CHECKING:
    from spades_cli.app.driver import Driver


def run_lines(driver: "Driver", printer: Printer) -> None:
    lines = Lines(printer)
    with driver.attended():
        lines.paint(driver.frame())
        with driver.running(lines.paint):
            while driver.wait_until_asked():
                line = sys.stdin.readline() if sys.stdin else ""
                if not line or not sys.stdin.isatty():  # No terminal has echoed it.
                    printer.console.print(Text(inert(line.strip()[:80])))
                lines.at_prompt = False
                driver.send(line.strip() if line else "quit", lines.asked.stamp)


class Lines:
    """This prints frames, and remembers the last one that asked for an answer."""

    def __init__(self, printer: Printer) -> None:
        self.printer = printer
        self.asked = Frame("")
        self.at_prompt = False
        """This is true while the cursor stands after the prompt."""
        self._bar: Iterator[object] | None = None
        self._steps_shown = 0

    def paint(self, frame: Frame) -> None:
        self._advance_bar(frame.progress)
        if self.at_prompt:  # Somebody else has done something, at a shared table.
            unchanged = (frame.scene, frame.prompt) == (self.asked.scene, self.asked.prompt)
            if unchanged and not frame.messages:
                self.asked = frame
                return
            self.printer.lines("")
        self.printer.panels(frame.messages)
        self.at_prompt = not (frame.busy or frame.done)
        if self.at_prompt:
            self._ask(frame, self.asked)
            self.asked = frame

    def _advance_bar(self, progress: tuple[int, int] | None) -> None:
        if progress and not self._bar:
            left, plain = progress[1] - progress[0], not self.printer.console.color_system
            self._bar = iter(tracked(range(left), left, "Working", plain))
            self._steps_shown = progress[0] - 1  # The first `next` only draws the bar.
        if self._bar and progress:
            for _ in range(self._steps_shown, progress[0]):
                next(self._bar, None)
            self._steps_shown = progress[0]
        elif self._bar:
            self._bar = None  # Dropping the iterator takes the bar down.

    def _ask(self, frame: Frame, before: Frame) -> None:
        """Print whatever differs from the frame before, and then the prompt."""
        is_new = frame.title != before.title
        panels = frame.panels if is_new or not before.panels else _changes(frame, before)
        self.printer.panels([Panel([], frame.title)] if is_new and not frame.scene else [])
        self.printer.panels(panels)
        if frame.scene:
            said = before.scene.described if before.scene and not is_new else {}
            rows = {k: text for k, text in frame.scene.described.items() if said.get(k) != text}
            if not is_new:
                rows.pop("Last trick", None)  # The notes have told of it.
            if is_new or rows:
                self.printer.lines("")
                self.printer.position(frame.title if is_new else "", rows)
        answers = f" ({', '.join(each.words for each in frame.buttons)})" if frame.buttons else ""
        asked = frame.prompt or "`help` lists what you can type."
        prompt = self.printer.painter.text(prose(asked, f"{answers} > "))
        self.printer.console.print(prompt, end="", soft_wrap=True)
        self.printer.console.file.flush()


def _changes(frame: Frame, before: Frame) -> list[Panel]:
    """Return what is new in the frame's panels. Of a form, only the changed fields are kept."""
    old = [block for each in before.panels for block in each.blocks]
    old_fields = [field for block in old if isinstance(block, Form) for field in block.fields]
    old_titles = {each.title for each in before.panels}

    def changed(panel: Panel) -> Panel:
        new: list[Block] = [
            Form([f for f in block.fields if f not in old_fields])
            if isinstance(block, Form)
            else block
            for block in panel.blocks
            if block not in old
        ]
        return Panel(new, "" if panel.title in old_titles else panel.title)

    return list(map(changed, frame.panels))
