"""This module recognises common mistakes, such as overbidding or trumping partner's winner.

It only names the mistake. Working out how many points it cost is left to the engine.
"""

from enum import Enum, auto

from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.cards import Card
from spades_cli.game.scoring import is_nil
from spades_cli.game.table import View
from spades_cli.techniques.bidding import count_your_tricks
from spades_cli.techniques.nil import nil_checklist
from spades_cli.techniques.situation import Plan, Situation
from spades_cli.techniques.sure_tricks import sure_spades


class Slip(Enum):
    """A slip is a common mistake that a simple check can spot, like trumping partner's winner."""

    OVERBID = auto()
    UNDERBID = auto()
    RISKY_NIL = auto()
    BUSTED_OWN_NIL = auto()
    LEFT_NIL_UNCOVERED = auto()
    RESCUED_THEIR_NIL = auto()
    TRUMPED_PARTNER = auto()
    OVERTOOK_PARTNER = auto()
    WASTED_HONOUR = auto()


def find_slip(view: View, action: Action) -> Slip | None:
    """Return the common mistake that this bid or card makes, such as an overbid, or None."""
    if isinstance(action, Bid):
        return _in_bid(view, action.tricks)
    if isinstance(action, Play) and view.table.trick:
        return _in_card(Situation(view), action.card)
    return None


def _in_bid(view: View, bid: int) -> Slip | None:
    counted = count_your_tricks(view).tricks
    if is_nil(view.table.rules, bid):
        return Slip.RISKY_NIL if counted and not nil_checklist(view) else None
    sure = sure_spades(view.table.rules.deck, view.cards, view.unseen)
    if abs(bid - counted) < 2 or not counted or counted < bid <= sure:
        return None
    return Slip.OVERBID if bid > counted else Slip.UNDERBID


def _in_card(now: Situation, card: Card) -> Slip | None:
    partner_ahead = now.partner_is_winning
    if card in now.losers:
        if partner_ahead and now.covering and now.winners:
            return Slip.LEFT_NIL_UNCOVERED
        had_lower = now.suit[card] == now.led and now.count_above(now.legal[0]) > now.count_above(
            card
        )
        wanted = now.plan is not Plan.DUCK and not now.on_nil
        return Slip.WASTED_HONOUR if had_lower and wanted and card[0] in "AKQ" else None
    if not now.losers:
        return None
    if now.on_nil:
        return Slip.BUSTED_OWN_NIL if now.is_last else None
    if now.their_nil is not None and now.winning_seat == now.their_nil:
        return Slip.RESCUED_THEIR_NIL
    if (
        partner_ahead
        and now.partner_helps_contract
        and (now.is_last or now.is_boss(now.winning_card))
    ):
        return Slip.TRUMPED_PARTNER if now.table.is_trumping(card) else Slip.OVERTOOK_PARTNER
    return None
