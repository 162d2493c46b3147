"""All the notes on one step of a match, with what hindsight may add."""

from typing import NamedTuple

from spades_cli.game.dealing import Deal
from spades_cli.game.events import HandScored, TrickWon
from spades_cli.game.match import Step
from spades_cli.game.moves import legal_moves
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import ScoreLine
from spades_cli.game.seats import Seat
from spades_cli.teach.notes import Note, deal_note, ending_note, move_note, trick_notes


class Commentary(NamedTuple):
    note: Note | None
    """On the deal or the move itself; a look at one's cards has none."""
    forced: bool
    trick: list[Note]
    lines: tuple[ScoreLine, ...] | None
    ending: Note | None

    @property
    def notes(self) -> list[Note]:
        return list(filter(None, [self.note, *self.trick, self.ending]))

    @property
    def rules(self) -> list[Rule]:
        return list(dict.fromkeys(rule for note in self.notes for rule in note.rules))


def commentary(step: Step, you: Seat | None = None, hindsight: bool = False) -> Commentary:
    """That a move was forced tells of the hand, so it is said only with `hindsight`."""
    before, after = step.before.table, step.after.table
    if step.move is None:
        dealt = deal_note(after, you) if isinstance(step.command, Deal) else None
        return Commentary(dealt, False, [], None, None)
    scored = next((event for event in step.events if isinstance(event, HandScored)), None)
    return Commentary(
        move_note(before, step.move, you),
        hindsight and len(legal_moves(step.before.mover)) == 1,
        trick_notes(before, after, you)
        if any(isinstance(e, TrickWon) for e in step.events)
        else [],
        scored.lines if scored else None,
        ending_note(after, scored.standing.score) if scored else None,
    )
