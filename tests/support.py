"""Ways to set up positions that many tests share."""

import random

import numpy as np

from spades_cli.game.dealing import shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.moves import legal_moves
from spades_cli.game.scoring import Standing
from spades_cli.game.seats import SEATS

PRESETS = ("standard", "casual", "classic", "quick", "jokers", "mirror", "whiz", "suicide")


def random_hand(rules, seed, moves=56, standing=Standing()):
    """A match after this many random legal bids and cards."""
    rng = random.Random(seed)
    match = step(Match.new(rules, standing), shuffled(rules.deck, seed, 1)).after
    while match.table.moves_made < moves:
        legal = legal_moves(match.mover)
        match = step(match, rng.choice(legal[:5] if match.table.bidding else legal)).after
    return match


def true_layout(match):
    view = match.mover
    holder = {card: (seat - view.seat) % 4 for seat in SEATS for card in match.hands[seat]}
    return np.array([[holder[card] for card in view.unseen]], np.int8)
