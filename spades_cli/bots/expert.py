"""The expert player: the hard player's choice, unless search finds a better one."""

import numpy as np

from spades_cli.bots.hard import hard, ranked_bids, ranked_cards
from spades_cli.bots.manners import natural_card, plain_sense
from spades_cli.bots.search import Analysis, analyse
from spades_cli.bots.stakes import stakes_of
from spades_cli.game.cards import Card
from spades_cli.game.moves import Move
from spades_cli.game.table import View

FIRST_LOOK, SECOND_LOOK = 560, 1700  # layouts times tricks left, since late ones are cheap
SEARCH_FROM = 10  # tricks left; before that, playouts are too noisy to better the network
EVERY_CARD_FROM = 6  # tricks left; before that, only the network's favourites
FAVOURITES, FINALISTS = 4, 3
CARD_CAUTION, BID_CAUTION = 0.6, 1.5  # standard errors
PRICE_OF_SURPRISE = 12  # points
WORTH_A_LOOK = 0.3  # points that a move might gain


def expert(view: View, seed: int = 0) -> Move:
    table, rng = view.table, np.random.default_rng(seed)
    # In plain points the bidding network is surer than a few hundred playouts.
    if view.face_down or (table.bidding and not stakes_of(table.rules, table.standing).near_end):
        return hard(view)
    if table.bidding:
        bids: list[Move] = [*ranked_bids(view)[:FAVOURITES]]
        return _searched(view, bids, rng).ranked(BID_CAUTION)[0] if bids[1:] else bids[0]
    if table.tricks_left > SEARCH_FROM:
        return hard(view)
    cards = ranked_cards(view)
    sensible = plain_sense(view, cards)
    if table.tricks_left > EVERY_CARD_FROM:
        cards = [card for card in cards if card in sensible][:FAVOURITES]
    card = _best_card(_searched(view, [*cards], rng), sensible) if cards[1:] else cards[0]
    return natural_card(view, card)


def _searched(view: View, moves: list[Move], rng: np.random.Generator) -> Analysis:
    tricks = view.table.tricks_left
    analysis = analyse(view, moves, FIRST_LOOK // tricks, rng)
    challengers = analysis.finalists(FINALISTS)[1:]
    hopeful = [move for move in challengers if sum(analysis.gain(move, moves[0])) > WORTH_A_LOOK]
    if analysis.exact or not hopeful:
        return analysis
    return analysis.only([moves[0], *hopeful]).deepened(SECOND_LOOK // tricks, rng)


def _best_card(analysis: Analysis, sensible: list[Card]) -> Card:
    """A card that would puzzle a partner has to be clearly better."""
    ranked = analysis.ranked(CARD_CAUTION)
    for card in ranked:
        sound = card in sensible and not analysis.is_dominated(card)
        if sound and analysis.gain(ranked[0], card)[0] < PRICE_OF_SURPRISE:
            return str(card)
    return str(ranked[0])
