"""`why`: the coach's view of any player's move in a finished hand."""

from spades_cli.errors import SpadesError
from spades_cli.game.match import Step
from spades_cli.game.seats import USER, Seat
from spades_cli.records.notation import card_spelled, parse_seat
from spades_cli.teach.notes import whose
from spades_cli.ui.scene import Kind, Message


def named_move(hand: list[Step], text: str) -> Step:
    """A card, or a seat for its bid."""
    moves = [step for step in hand if step.move is not None]
    if card := card_spelled(text):
        found = [step for step in moves if step.move == card]
    else:
        try:
            seat = (
                USER
                if text in ("me", "you")
                else parse_seat(text.removeprefix("bid ").removesuffix(" bid"))
            )
        except SpadesError:
            raise SpadesError(
                "Name a card, like `why QS`, or a seat for its bid, like `why north`."
            ) from None
        found = [step for step in moves if step.seat == seat]
    if not found:
        raise SpadesError("That move is not in this hand.")
    return found[0]


def why(step: Step, you: Seat | None) -> Message:
    from spades_cli.teach.coach.advice import judge
    from spades_cli.ui.coaching import verdict_shown

    assert step.move is not None
    table = step.before.table
    verdict = judge(step.before.mover, step.move, you if step.seat == you else None)
    what = "bid" if table.bidding else f"card in trick {len(table.tricks) + 1}"
    title = f"{whose(step.seat, you)} {what}"
    return Message(Kind.ASIDE, verdict_shown(table, verdict), title.capitalize())
