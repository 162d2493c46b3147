"""This module finds the moves that the user's settings say are to be made for them."""

from spades_cli.game.actions import Claim, Play
from spades_cli.game.claims import claim_costs_nothing, refuse_claim
from spades_cli.game.legality import legal_actions
from spades_cli.game.table import View
from spades_cli.store.settings import Settings


def automatic_move(view: View, settings: Settings) -> Play | Claim | None:
    """Return a lone legal card or a claim, if the settings ask for that, or else None."""
    if settings["auto_claim"] == "on" and is_offered_a_claim(view):
        return Claim(view.seat)
    legal = legal_actions(view) if settings["play_forced"] == "on" else ()
    return legal[0] if len(legal) == 1 and isinstance(legal[0], Play) else None


def is_offered_a_claim(view: View) -> bool:
    return view.table.tricks_left > 1 and not refuse_claim(view) and claim_costs_nothing(view)
