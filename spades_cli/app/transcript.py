"""A transcript is a whole replay at once, for printing."""

from collections.abc import Iterator
from itertools import count

from spades_cli.app.messages import Dealt, Message, hand_score, note, reply
from spades_cli.app.source import Source
from spades_cli.explain.commentary import annotated
from spades_cli.game.dealing import Deal
from spades_cli.game.table import View


def transcript(source: Source) -> Iterator[Message]:
    record, numbers, wanted = source.record, count(1), set(source.hands)
    for step in record.steps:
        number, hand = next(numbers) if step.move else None, step.after.number
        if hand not in wanted:
            continue
        said = annotated(step, source.you, source.open_seats(hand))._replace(number=number)
        yield from [note(said), *hand_score(said)]
        if isinstance(step.command, Deal):
            seats = source.open_seats(hand)
            if hand in record.hidden and record.hand(hand)[-1].after.face_down(source.seat):
                seats = ()
            yield from (reply(Dealt(View(said.table, s, step.after.hands[s]))) for s in seats)
    if source.notice:
        yield reply(source.notice)
    if source.session and (lines := source.session.timeline.steps.abandoned):
        yield reply(f"Abandoned lines: {lines}. Add `--line {lines}` to see the last.")
