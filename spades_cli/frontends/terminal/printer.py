"""This module prints panels and scenes as ordinary lines, for commands and for line mode."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from spades_cli.button import Button
from spades_cli.frontends.terminal.painter import Painter
from spades_cli.present.panels import GAP, Block, Panel, Place, panel, paragraph, prose, verbatim

T = TypeVar("T")


class Printer:
    """A printer writes to standard output, or to standard error. With `plain` it uses no colour."""

    def __init__(self, plain: bool = False, stderr: bool = False) -> None:
        self.console = Console(
            stderr=stderr,
            markup=False,
            emoji=False,
            highlight=False,
            color_system=None if plain else "auto",
        )

    @property
    def painter(self) -> Painter:
        return Painter(self.console.width, ascii_only=self.console.options.ascii_only)

    def panels(self, panels: Iterable[Panel]) -> None:
        for each in panels:
            title = [GAP, paragraph(verbatim(each.title), role="strong")] if each.title else []
            end = [GAP] if each.place in (Place.PAGE, Place.RESULT) else []
            self._blocks([*title, *each.blocks, *end], each.place in (Place.PAGE, Place.ASIDE))

    def lines(self, *lines: str | Button) -> None:
        """Print sentences and buttons unwrapped, so that a command in them can be copied."""
        for drawn in self.painter.blocks(panel(*lines).blocks):
            self.console.print(drawn, soft_wrap=True)

    def position(self, title: str, described: Mapping[str, str]) -> None:
        """Print the state of the card table as labelled lines, under a title if one is given."""
        heading = [paragraph(verbatim(title), role="strong")] if title else []
        rows = (paragraph(prose(f"{k + ':':<12}", role="quiet"), v) for k, v in described.items())
        self._blocks([*heading, *rows])

    def _blocks(self, blocks: Iterable[Block], always_wrap: bool = False) -> None:
        console, width = self.console, self.console.width
        for drawn in self.painter.blocks(blocks):
            is_whole = isinstance(drawn, Text) and not (always_wrap and drawn.cell_len > width)
            if is_whole and not console.is_terminal:  # A pipe gets each note on one line.
                print(drawn, file=console.file)
            else:
                console.print(drawn)
        console.file.flush()


def tracked(work: Iterable[T], total: int, label: str, plain: bool = False) -> Iterable[T]:
    """Wrap an iterable in a progress bar, which shows only on a terminal and is then erased."""
    errors = Printer(stderr=True).console
    if plain or not errors.is_terminal:
        return work
    from rich.progress import track  # which is slow to load, and seldom needed

    return track(work, label, total, console=errors, transient=True)
