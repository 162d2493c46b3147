"""Messages as lines of output."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from spades_cli.ui.scene import Kind, Message
from spades_cli.ui.streams import one_line


def show(out: Console, messages: Iterable[Message]) -> None:
    for message in messages:
        if message.title:
            out.print()
            out.print(Text(one_line(message.title), "bold"))
        if message.kind in (Kind.NOTE, Kind.REPLY) and not out.is_terminal:
            print(message.body, file=out.file)  # a pipe gets each line whole
        else:
            out.print(message.body)
        if message.kind == Kind.PAGE:
            out.print()
    out.file.flush()
