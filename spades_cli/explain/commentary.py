"""All the notes on one step of a match, for one reader."""

from collections.abc import Collection
from typing import NamedTuple

from spades_cli.explain.notes import Note, action_note, deal_note, ending_note, trick_notes
from spades_cli.game.actions import Action, Claim, Pass, Resign
from spades_cli.game.dealing import Deal
from spades_cli.game.events import HandScored, TrickWon
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table
from spades_cli.techniques.playbook import technique_behind


class Idea(NamedTuple):
    """The technique behind a move, or one that it went against."""

    technique: str | None
    remark: str = ""


class Commentary(NamedTuple):
    hand: int
    table: Table
    """As the step left it."""
    move: Action | None
    note: Note | None
    """On the deal or the move itself; a look at one's cards has none."""
    forced: bool = False
    trick: tuple[Note, ...] = ()
    """If it finished one: who won, then what that decided."""
    scored: HandScored | None = None
    ending: Note | None = None
    number: int | None = None
    """The move's, where a replay counts them."""
    idea: Idea | None = None

    @property
    def notes(self) -> list[Note]:
        return list(filter(None, [self.note, *self.trick, self.ending]))

    @property
    def rules(self) -> list[Rule]:
        return list(dict.fromkeys(rule for note in self.notes for rule in note.rules))


def seen_move(step: Step, open_seats: Collection[Seat]) -> Action | None:
    """A pass comes without its cards, unless one of that side's hands is open."""
    secret = isinstance(step.move, Pass) and set(step.seat.team.seats).isdisjoint(open_seats)
    return Pass(step.seat, ()) if secret else step.move


def commentary(
    step: Step, you: Seat | None = None, open_seats: Collection[Seat] = ()
) -> Commentary:
    """What the reader could say at the table."""
    before, after, command = step.before.table, step.after.table, step.command
    move = seen_move(step, open_seats if you is None else (you, *open_seats))
    if isinstance(command, Deal):
        dealt = deal_note(after, you, command.thrown_in)
        return Commentary(step.after.number, after, None, dealt)
    if move is None:
        note = action_note(before, command, you) if isinstance(command, Claim | Resign) else None
        return Commentary(step.after.number, after, None, note)
    scored = next((event for event in step.events if isinstance(event, HandScored)), None)
    won = any(isinstance(event, TrickWon) for event in step.events)
    return Commentary(
        step.after.number,
        after,
        move,
        action_note(before, move, you),
        trick=tuple(trick_notes(before, after, you)) if won else (),
        scored=scored,
        ending=ending_note(after, scored.standing) if scored else None,
    )


def annotated(step: Step, you: Seat | None, open_seats: Collection[Seat]) -> Commentary:
    """With what would give a hand away: that its move was forced, or its technique."""
    said = commentary(step, you, open_seats)
    if step.move is None or step.seat not in open_seats or step.before.table.claimed:
        return said
    view = step.before.mover
    if len(legal_actions(view)) == 1:
        return said._replace(forced=True)
    technique = technique_behind(view, step.move)
    return said._replace(idea=Idea(technique)) if technique else said
