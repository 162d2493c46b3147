"""This module formats the running commentary on the play, with links to the rules it mentions."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import Commentary
from spades_cli.explain.compact_notes import NoteLine, folded
from spades_cli.explain.page_files import title
from spades_cli.explain.technique_pages import technique
from spades_cli.game.match import IllegalMove
from spades_cli.present.panels import (
    Block,
    Panel,
    Paragraph,
    Place,
    Prose,
    Role,
    Span,
    panel,
    paragraph,
    prose,
)

Note = Commentary | str | Button | Paragraph
"""A note is one entry in the running commentary beside the table.

It is a description of a move or a deal, an announcement, a button, or a comment by the coach.
"""


def topic_links(topics: Iterable[str]) -> Prose:
    """Return links to the help pages on these rules or techniques, to append to a sentence.

    The text starts with a space, or is empty if there are no topics.
    """
    spans: Prose = []
    for topic in topics:
        spans.append(Span(", ", ("topic",)) if spans else Span(" "))
        spans.append(Span(title(topic), ("topic",), f"explain {topic}"))
    return spans


def refusal_panel(error: SpadesError) -> Panel:
    """Return an error as a message for the user, with a link to the rule if a move was illegal."""
    if isinstance(error, IllegalMove):
        rule, reason = error.refusal
        return panel(paragraph(reason, topic_links([rule])), place=Place.REPLY)
    return panel(str(error), *([error.button] if error.button else []), place=Place.REPLY)


def running_notes(notes: Iterable[Note], teach: bool, narrow: bool = False) -> Iterator[Block]:
    """Yield the running commentary for display, with consecutive ordinary cards on one line."""
    for _, run in groupby(notes, type):
        alike = list(run)
        yield from (paragraph(each, role="announced") for each in alike if isinstance(each, str))
        yield from (each for each in alike if isinstance(each, Button | Paragraph))
        steps = [each for each in alike if isinstance(each, Commentary)]
        numbered = any(step.number for step in steps)
        yield from (_paragraph(line, numbered) for line in folded(steps, teach, narrow))


def _paragraph(line: NoteLine, numbered: bool) -> Paragraph:
    role: Role | None = "coaching" if line.coaching else None if line.routine else "strong"
    spans: Prose = []
    if numbered:
        ends = sorted({*line.moves[:1], *line.moves[-1:]})
        spans.append(Span(f"{'-'.join(map(str, ends)):>7} ", ("quiet",)))
    for text, topic in line.phrases:
        spans += prose(text, role=role, words=f"explain {topic}" if topic else "")
    return Paragraph(spans + topic_links(line.topics))


def move_panel(said: Commentary) -> Panel:
    """Return the full commentary on one move or deal, with links to the rules involved."""
    lines = [
        paragraph(
            prose(note.text, role=None if note.routine else "strong"),
            " It was forced." if said.forced and note is said.note else "",
            topic_links(note.rules),
        )
        for note in (said.note, *said.trick)
        if note
    ]
    if name := said.technique:
        brief = prose(technique(name).brief, role="coaching")
        lines.insert(1, paragraph(brief, topic_links([name])))
    return panel(*lines)
