"""This module lays out the running notes on the play."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.text import Text

from spades_cli.app.messages import Content, Reader
from spades_cli.explain.commentary import Commentary
from spades_cli.explain.compact_notes import Line, folded
from spades_cli.explain.technique_pages import technique
from spades_cli.frontends.render.text import link, styled, topic_names

COACHING = "green"


def running_notes(contents: Iterable[Content], reader: Reader) -> Iterator[Text]:
    teach = reader.settings["teach"] == "on"
    for _, run in groupby(contents, type):
        steps = [*run]
        moves = [step for step in steps if isinstance(step, Commentary)]
        yield from (styled(step, "italic") for step in steps if isinstance(step, str))
        numbered = any(step.number for step in moves)
        for line in folded(moves, reader.you, teach, reader.full_screen):
            yield (
                _numbers(line).append_text(_line(line, reader)) if numbered else _line(line, reader)
            )


def _numbers(line: Line) -> Text:
    ends = sorted({*line.moves[:1], *line.moves[-1:]})
    return Text.assemble((f"{'-'.join(map(str, ends)):>7} ", "dim"))


def _line(line: Line, reader: Reader) -> Text:
    style = COACHING if line.coaching else "" if line.routine else "bold"
    text = styled("".join(words for words, _ in line.phrases), style)
    start = 0
    for words, topic in line.phrases if reader.full_screen else ():
        text.stylize(link(topic) if topic else "", start, start + len(words))
        start += len(words)
    if line.topics:
        text.append(" ").append(topic_names(line.topics, reader.full_screen))
    return text


def move_notes(said: Commentary, reader: Reader) -> Text:
    """Return all that there is to say of one step, each note with its rule."""
    notes = [note for note in (said.note, *said.trick) if note]
    lines = [
        Text.assemble(
            styled(note.text, "" if note.routine else "bold"),
            " It was forced. " if said.forced and note is said.note else " ",
            topic_names(note.rules, reader.full_screen),
        )
        for note in notes
    ]
    if said.idea and (name := said.idea.technique):
        brief = styled(technique(name).brief, COACHING)
        lines.insert(1, Text.assemble(brief, " ", topic_names([name], reader.full_screen)))
    return Text("\n").join(lines)
