"""This module prints messages as lines."""

from collections.abc import Iterable
from itertools import groupby

from rich.console import Console, RenderableType
from rich.text import Text

from spades_cli.app.messages import Message, Place, Reader
from spades_cli.frontends.render.content import rendered
from spades_cli.frontends.render.notes import running_notes
from spades_cli.frontends.render.streams import one_line


def show(out: Console, messages: Iterable[Message], reader: Reader) -> None:
    for are_notes, run in groupby(messages, lambda message: message.place is Place.NOTE):
        if are_notes:
            for line in running_notes((message.content for message in run), reader):
                _write(out, line)
        else:
            for message in run:
                _show(out, message, reader)
    out.file.flush()


def _show(out: Console, message: Message, reader: Reader) -> None:
    if message.title:
        _write(out, Text.assemble("\n", (one_line(message.title), "bold")))
    body = rendered(message.content, reader)
    if message.place in (Place.REPLY, Place.RESULT):
        _write(out, body)
    else:
        out.print(body)
    if message.place in (Place.PAGE, Place.RESULT):
        _write(out, Text())


def _write(out: Console, body: RenderableType) -> None:
    if isinstance(body, Text) and not out.is_terminal:
        print(body, file=out.file)  # a pipe gets each line whole
    else:
        out.print(body)
