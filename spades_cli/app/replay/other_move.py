"""This module works out which real move the user wants to change when trying one in a replay."""

from collections.abc import Collection, Sequence

from spades_cli.app.replay.move_list import Stop
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Pass
from spades_cli.game.cards import Card, show
from spades_cli.game.legality import refuse
from spades_cli.game.match import IllegalMove, Step
from spades_cli.game.seats import Seat
from spades_cli.records.notation import card_spelled
from spades_cli.records.typed_move import read_action


def other_move(
    hand: Sequence[Stop], cursor: Stop, own: Seat, shown: Collection[Seat], text: str
) -> tuple[Stop, Action]:
    """Return the real move that the user wants to change in a replay, and their replacement.

    A typed card replaces whatever that card's holder played to the trick on display. A typed bid or
    pass replaces the bid or pass on display, or else the user's own.
    """
    moves = [stop for stop in hand if stop.step.move and stop.step.seat in shown]
    near = sorted(moves, key=lambda stop: (stop is not cursor, stop.step.seat != own))
    in_trick = [stop for stop in near if stop.trick == max(cursor.trick, 1)]
    if (card := card_spelled(text.removeprefix("play "))) and not cursor.step.before.table.passing:
        found = [stop for stop in in_trick if card in stop.step.before.mover.cards]
        missing = _not_held(cursor.step, card)
    else:
        table = cursor.step.before.table
        is_pass = text.startswith("pass ") or (table.passing and not text.startswith("bid"))
        is_bid = text.startswith(("bid", "nil", "blind", "look")) or not (cursor.trick or is_pass)
        if is_pass or is_bid:
            found = [s for s in near if not s.trick and isinstance(s.step.move, Pass) == is_pass]
        else:
            found = in_trick
        missing = (
            f"There is no {'pass' if is_pass else 'bid' if is_bid else 'card'} here to change."
        )
    if not found:
        read_action(cursor.step.before.mover, text)  # which says if it is no move at all
        raise SpadesError(missing)
    view = found[0].step.before.mover
    if refusal := refuse(view, action := read_action(view, text)):
        if view.face_down and "blind" not in text:
            raise SpadesError("That bid was blind. Try `look`, and then make an ordinary one.")
        raise IllegalMove(refusal)
    return found[0], action


def _not_held(cursor: Step, card: Card) -> str:
    if card in (play.card for play in cursor.after.table.plays):
        return f"{show(card)} was played to an earlier trick. Step back to try it there."
    return f"{show(card)} is not a known card of anyone who plays to this trick."
