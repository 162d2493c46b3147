"""This module writes out a whole match as text, to be printed all at once."""

from collections.abc import Iterator
from itertools import count

from spades_cli.app.replay.source import Source
from spades_cli.explain.commentary import Commentary, annotated
from spades_cli.game.table import View
from spades_cli.present.cards import hand_text
from spades_cli.present.notes import running_notes
from spades_cli.present.panels import Panel, Place, panel, paragraph, verbatim
from spades_cli.present.scores import hand_score_panel


def transcript(source: Source, sort: str) -> Iterator[Panel]:
    """Yield each hand's deal, its numbered moves and its score."""
    record, numbers, wanted = source.record, count(1), set(source.hands)

    def notes(steps: list[Commentary]) -> Panel:
        return Panel(list(running_notes(steps, teach=True)), place=Place.NOTE)

    yield panel(paragraph(verbatim(source.name)), place=Place.NOTE)
    for hand, steps in record.hands().items():
        numbered = [(step, next(numbers) if step.move else None) for step in steps]
        if hand not in wanted:
            continue
        seats = source.open_seats(hand)
        said = [
            annotated(step, source.you, seats, source.names.people)._replace(number=n)
            for step, n in numbered
        ]
        yield notes(said[:1])
        if not (hand in record.hidden and steps[-1].after.face_down(source.seat)):
            dealt = (View(said[0].table, seat, steps[0].after.hands[seat]) for seat in seats)
            yield panel(*(f"  {view.seat.label:<5} {hand_text(view, sort)}" for view in dealt))
        yield notes(said[1:])
        if said[-1].scored:
            yield hand_score_panel(said[-1])
    if source.notice:
        yield panel(source.notice, place=Place.NOTE)
