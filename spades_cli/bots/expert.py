"""The expert player: the hard player's choice, unless search finds a better one."""

import numpy as np

from spades_cli.bots.hard import hard, ranked_bids, ranked_cards
from spades_cli.bots.manners import natural_card
from spades_cli.bots.search import analyse
from spades_cli.bots.stakes import stakes_of
from spades_cli.game.moves import Move
from spades_cli.game.table import View

FIRST_LOOK, SECOND_LOOK = 48, 160  # layouts
EVERY_CARD_FROM = 6  # tricks left; before that, only the network's favourites
FAVOURITES, FINALISTS = 4, 3


def expert(view: View, seed: int = 0) -> Move:
    table = view.table
    # In plain points the bidding network is surer than a few hundred playouts.
    if view.face_down or (table.bidding and not stakes_of(table.rules, table.standing).near_end):
        return hard(view)
    early = table.tricks_left > EVERY_CARD_FROM
    moves: list[Move] = [*(ranked_bids(view) if table.bidding else ranked_cards(view, early))]
    if early:
        moves = moves[:FAVOURITES]
    if len(moves) > 1:
        rng = np.random.default_rng(seed)
        analysis = analyse(view, moves, FIRST_LOOK, rng)
        hopeful = [
            m for m in analysis.finalists(FINALISTS)[1:] if sum(analysis.gain(m, moves[0])) > 0.3
        ]
        if hopeful and not analysis.exact:
            analysis = analysis.only([moves[0], *hopeful]).deepened(SECOND_LOOK, rng)
        moves = analysis.ranked()
    return moves[0] if isinstance(moves[0], int) else natural_card(view, moves[0])
