"""The running notes on the play."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.text import Text

from spades_cli.app.messages import Content, Reader
from spades_cli.frontends.render.text import link, rule_names, styled
from spades_cli.tutor.commentary import Commentary
from spades_cli.tutor.folding import Line, folded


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
    text = styled("".join(words for words, _ in line.phrases), "" if line.routine else "bold")
    start = 0
    for words, rule in line.phrases if reader.full_screen else ():
        text.stylize(link(rule) if rule else "", start, start + len(words))
        start += len(words)
    if line.rules:
        text.append(" ").append(rule_names(line.rules, reader.full_screen))
    return text


def move_notes(said: Commentary, reader: Reader) -> Text:
    """All that there is to say of one step, each note with its rule."""
    notes = [note for note in (said.note, *said.trick) if note]
    lines = [
        Text.assemble(
            styled(note.text, "" if note.routine else "bold"),
            " It was forced. " if said.forced and note is said.note else " ",
            rule_names(note.rules, reader.full_screen),
        )
        for note in notes
    ]
    return Text("\n").join(lines)
