"""The medium player: a fair club player.

It follows suit and handles a nil as the hard player does. But it bids by counting honours, leads
its winners as soon as it can, and does not look at the score.
"""

from spades_cli.bots.easy import easy
from spades_cli.bots.hard import hard
from spades_cli.game.moves import Move
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS
from spades_cli.game.table import View


def medium(view: View, seed: int = 0) -> Move:
    table = view.table
    if table.bidding or not (table.trick or any(map(table.nil_alive, SEATS))):
        return easy(view)
    return hard(view._replace(table=table._replace(standing=Standing())))
