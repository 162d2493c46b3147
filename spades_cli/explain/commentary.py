"""This module gathers all the notes on one step of a match, for one reader."""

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


class Commentary(NamedTuple):
    """A commentary holds all that one reader is told about one step of a match.

    A step is a deal, a move, a claim or a resignation. Its commentary has a note on the step
    itself, and notes on any trick, hand or match that it finished.
    """

    hand: int
    """This is the number of the hand in the match."""
    table: Table
    """This is the table as the step left it."""
    move: Action | None
    note: Note | None
    """This is the note on the deal or the move itself. Looking at one's cards has none."""
    forced: bool = False
    """This is true if the move was the only legal one, and the reader may know that."""
    trick: tuple[Note, ...] = ()
    """If the step finished a trick, these notes say who won it and then what that decided."""
    scored: HandScored | None = None
    ending: Note | None = None
    """If the step finished a hand, this note says why the match is over, or nearly is."""
    number: int | None = None
    """This is the number of the move, in a replay that counts them."""
    technique: str | None = None
    """This is the id of the technique that gives the move, if the reader may know that."""

    @property
    def notes(self) -> list[Note]:
        return list(filter(None, [self.note, *self.trick, self.ending]))

    @property
    def rules(self) -> list[Rule]:
        """These are the rules that the notes speak of, in order and without repeats."""
        return list(dict.fromkeys(rule for note in self.notes for rule in note.rules))


def visible_move(step: Step, open_seats: Collection[Seat]) -> Action | None:
    """Return the step's move as a reader sees it who may look at the hands of `open_seats`.

    A pass comes without its cards, unless one of that side's hands is open.
    """
    secret = isinstance(step.move, Pass) and set(step.seat.team.seats).isdisjoint(open_seats)
    return Pass(step.seat, ()) if secret else step.move


def commentary(
    step: Step, you: Seat | None = None, open_seats: Collection[Seat] = ()
) -> Commentary:
    """Return the notes on a step, with only what the reader could know at the table.

    `you` is the reader's seat, if they have one. They may also see the hands of `open_seats`.
    """
    before, after = step.before.table, step.after.table
    command = step.command
    move = visible_move(step, open_seats if you is None else (you, *open_seats))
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
    """Return a step's commentary, adding whether the move was forced or which technique it was.

    Either would give a hand away, so they are added only for the moves of `open_seats`.
    """
    said = commentary(step, you, open_seats)
    if step.move is None or step.seat not in open_seats or step.before.table.claimed:
        return said
    view = step.before.mover
    if len(legal_actions(view)) == 1:
        return said._replace(forced=True)
    return said._replace(technique=technique_behind(view, step.move))
