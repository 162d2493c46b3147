"""A whole replay at once, as lines or as JSON."""

from collections.abc import Iterator
from itertools import count

from rich.text import Text

from spades_cli.activities.source import Source
from spades_cli.game.match import Step
from spades_cli.game.seats import SEATS, USER
from spades_cli.records.notation import format_deal
from spades_cli.store.codec import Json, by_seat, line_json, standing_json
from spades_cli.teach.commentary import commentary
from spades_cli.ui.moves import told
from spades_cli.ui.position import hand_text
from spades_cli.ui.scene import Kind, Message, reply
from spades_cli.ui.streams import one_line


def transcript(source: Source, sort: str) -> Iterator[Message]:
    record, numbers, wanted = source.record, count(1), set(source.hands)
    yield Message(Kind.NOTE, Text(one_line(source.name), "bold"))
    for step in record.steps:
        number = "" if step.move is None else next(numbers)
        if step.after.number not in wanted:
            continue
        hidden = step.after.number in record.hidden
        for message in told(step, source.you, hindsight=not hidden):
            if isinstance(message.body, Text):
                message, number = (
                    message._replace(body=Text(f"{number:>3} ").append(message.body)),
                    "",
                )
            yield message
        if step.after.number > step.before.number:
            visible = not hidden or not record.hand(step.after.number)[-1].after.face_down(USER)
            for seat in [USER] * visible if hidden else SEATS:
                cards = hand_text(record.rules.deck, step.after.hands[seat], sort)
                yield reply(f"    {seat.label:<5} {cards}")
    if source.notice:
        yield reply(source.notice)
    if source.session and (lines := len(source.session.timeline.abandoned)):
        yield reply(f"Abandoned lines: {lines}. Add `--line {lines}` to see the last.")


def replay_json(source: Source) -> Json:
    record, hands = source.record, source.record.hands()
    winner = record.end.winner
    return {
        "title": record.title,
        "rules": record.rules.options(),
        "hands": [_hand_json(hands[number], number in record.hidden) for number in source.hands],
        "winner": None if winner is None else winner.name,
        "notice": source.notice,
    }


def _hand_json(steps: list[Step], hidden: bool) -> Json:
    end, moves = steps[-1].after, []
    for step in steps:
        if step.move is not None:
            said = commentary(step, hindsight=not hidden)
            assert said.note
            first = (
                said.note.text
                if said.note.text.endswith(".")
                else f"{step.seat.label} {said.note.text}."
            )
            note = " ".join(
                [first, *["Forced."] * said.forced, *(each.text for each in said.notes[1:])]
            )
            moves.append(
                {
                    "seat": step.seat.name,
                    "move": step.move,
                    "rules": said.rules,
                    "note": note,
                    "forced": said.forced,
                }
            )
    return {
        "number": end.number,
        "dealer": end.table.dealer.name,
        "deal": None if hidden else format_deal(steps[0].after.hands),
        "rules": commentary(steps[0]).rules,
        "moves": moves,
        "tricks": by_seat(end.table.taken),
        "lines": [line_json(line) for line in commentary(steps[-1]).lines or ()],
        **standing_json(end.standing),
    }
