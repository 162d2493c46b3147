"""This module gathers the sentences that explain one move or deal to one player or spectator."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from spades_cli.explain.names import Names
from spades_cli.explain.rule_notes import Note, action_note, deal_note, ending_note, trick_notes
from spades_cli.game.actions import Action, Claim, Pass, Resign
from spades_cli.game.dealing import Deal
from spades_cli.game.events import HandScored, TrickWon
from spades_cli.game.legality import legal_actions, legal_cards
from spades_cli.game.match import Step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table
from spades_cli.techniques.playbook import technique_behind


class Commentary(NamedTuple):
    """A commentary holds all that a player or spectator is told about one move or deal.

    It has a note (a sentence or two) on the move or deal itself, and notes on any trick, hand or
    match that it finished. A claim or a resignation has a commentary too.
    """

    hand: int
    """This is the number of the hand in the match."""
    table: Table
    """This is the public state of the hand, such as its bids and tricks, after the move or deal."""
    names: Names
    move: Action | None
    note: Note | None
    """This is the note on the deal or the move itself. Looking at one's cards has none."""
    forced: bool = False
    """This is true if the move was the only legal one, and that player's cards may be shown."""
    trick: tuple[Note, ...] = ()
    """If the move ended a trick, these notes say who won it, and any nil, set or bag it settled."""
    scored: HandScored | None = None
    ending: Note | None = None
    """If the move ended a hand, this note says why the match is over, or nearly is."""
    number: int | None = None
    """This is the number of the move, in a replay that counts them."""
    technique: str | None = None
    """This is the id of the rule of thumb that recommends the move, such as "lead-low".

    It is None if there is none, or if naming it would give away the player's hidden cards.
    """

    @property
    def notes(self) -> list[Note]:
        return list(filter(None, [self.note, *self.trick, self.ending]))

    @property
    def rules(self) -> list[Rule]:
        """These are the rules of Spades that the notes explain, in order and without repeats."""
        return list(dict.fromkeys(rule for note in self.notes for rule in note.rules))


def visible_move(step: Step, open_seats: Collection[Seat]) -> Action | None:
    """Return a recorded move as it looks to someone who may see only the hands of `open_seats`.

    Cards passed between partners are left out, unless one of those partners' hands may be seen.
    """
    secret = isinstance(step.move, Pass) and set(step.before.mover.side.seats).isdisjoint(
        open_seats
    )
    return Pass(step.seat, ()) if secret else step.move


def commentary(
    step: Step,
    you: Seat | None = None,
    open_seats: Collection[Seat] = (),
    people: Mapping[Seat, str] = {},
) -> Commentary:
    """Return the notes that explain one move or deal, without giving away any hidden card.

    `you` is the seat of the person who will read them, or None for a spectator. That person may
    also see the hands of `open_seats`. `people` has the names of any players who have given one.
    """
    before, after = step.before.table, step.after.table
    command, names = step.command, Names(you, people)
    move = visible_move(step, open_seats if you is None else (you, *open_seats))
    if isinstance(command, Deal):
        dealt = deal_note(after, names, command.thrown_in)
        return Commentary(step.after.number, after, names, None, dealt)
    if move is None:
        note = action_note(before, command, names) if isinstance(command, Claim | Resign) else None
        return Commentary(step.after.number, after, names, None, note)
    scored = next((event for event in step.events if isinstance(event, HandScored)), None)
    won = any(isinstance(event, TrickWon) for event in step.events)
    return Commentary(
        step.after.number,
        after,
        names,
        move,
        action_note(before, move, names),
        trick=tuple(trick_notes(before, after, names)) if won else (),
        scored=scored,
        ending=ending_note(after, scored.standing, names) if scored else None,
    )


def annotated(
    step: Step, you: Seat | None, open_seats: Collection[Seat], people: Mapping[Seat, str] = {}
) -> Commentary:
    """Return the notes on a move, adding that it was forced or which rule of thumb it followed.

    Either fact would give away something about the player's cards, so it is added only if the
    player is in `open_seats`, the seats whose hands may be seen.
    """
    said = commentary(step, you, open_seats, people)
    if step.move is None or step.seat not in open_seats or step.before.table.claimed:
        return said
    view = step.before.mover
    legal = legal_cards(view) if view.table.playing else legal_actions(view)  # Cards are quicker.
    if len(legal) == 1:
        return said._replace(forced=True)
    return said._replace(technique=technique_behind(view, step.move))
