"""The medium player: a fair club player.

It follows suit and handles a nil as the hard player does. But it bids by counting honours, leads
its winners as soon as it can, and does not look at the score.
"""

from spades_cli.game.actions import Action
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS
from spades_cli.game.table import View
from spades_cli.players.easy import easy
from spades_cli.players.hard import hard


def medium(view: View, seed: int = 0) -> Action:
    table = view.table
    if table.bidding or not (table.trick or any(map(table.nil_alive, SEATS))):
        return easy(view)
    return hard(view._replace(table=table._replace(standing=Standing())))
