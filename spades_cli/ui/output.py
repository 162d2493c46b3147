"""Messages as lines of output."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from spades_cli.ui.scene import Kind, Message
from spades_cli.ui.text import one_line


def show(out: Console, messages: Iterable[Message]) -> None:
    for message in messages:
        if message.title:
            out.print()
            out.print(Text(one_line(message.title), "bold"))
        # One line of text is left for the terminal to wrap, so that a pipe gets it whole.
        out.print(
            message.body, soft_wrap=message.kind in (Kind.NOTE, Kind.REPLY) and not out.is_terminal
        )
        if message.kind == Kind.PAGE:
            out.print()
