"""This module carries out the command `why`, which has the coach judge a move in a past hand."""

import re

from spades_cli.coach.verdict_cache import judged
from spades_cli.errors import SpadesError
from spades_cli.explain.names import whose
from spades_cli.game.actions import Bid, BlindBid, BlindNil, Pass, Play
from spades_cli.game.form import Form
from spades_cli.game.match import Step
from spades_cli.game.seats import Seat
from spades_cli.present.coaching import verdict_panel
from spades_cli.present.panels import Panel
from spades_cli.records.notation import card_spelled
from spades_cli.records.typed_move import read_seat


def named_move(hand: list[Step], text: str, own: Seat) -> Step:
    """Return the move of a finished hand that the user's text refers to.

    A card, like `QS`, means the play of that card. A seat, like `north`, means that player's bid,
    and `north pass` means the cards that they passed.
    """
    if card := card_spelled(text):
        found = [step for step in hand if step.move == Play(step.seat, card)]
    else:
        who = re.sub(r"^(bid|pass) |('s)? (bid|pass)$", "", text)
        seat = (
            own if who in ("my", "bid", "pass") else _seat_named(who, own, hand[0].after.table.form)
        )
        kind = Pass if "pass" in text else Bid | BlindNil | BlindBid
        found = [step for step in hand if isinstance(step.move, kind) and step.seat == seat]
    if not found:
        raise SpadesError("That move is not in this hand.")
    return found[0]


def _seat_named(text: str, own: Seat, form: Form) -> Seat:
    try:
        return read_seat(text, own, form)
    except SpadesError:
        advice = "Name a card, like `why QS`, or a seat for its bid, like `why north`."
        raise SpadesError(advice) from None


def why_panel(step: Step, you: Seat | None, may_retry: bool = False) -> Panel:
    assert step.move
    view = step.before.mover
    what = "pass" if view.table.passing else "bid"
    if view.table.playing:
        what = f"card in trick {len(view.table.tricks) + 1}"
    title = f"{whose(step.seat, you)} {what}".capitalize()
    return verdict_panel(view, judged(step).verdict, you, title, may_retry=may_retry)
