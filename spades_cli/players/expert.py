"""The expert player: the hard player's choice, unless search finds a better one."""

from spades_cli import engine
from spades_cli.game.actions import Action
from spades_cli.game.table import View
from spades_cli.players.hard import hard
from spades_cli.techniques.holdings import natural

FIRST_LOOK, SECOND_LOOK = 560, 1700  # layouts times tricks left, since late ones are cheap
PASS_LOOK = 60  # layouts
SEARCH_FROM = 10  # tricks left; before that, playouts are too noisy to better the network
EVERY_CARD_FROM = 6  # tricks left; before that, only the network's favourites
FAVOURITES, FINALISTS = 4, 3
CARD_CAUTION, BID_CAUTION = 0.6, 1.5  # standard errors
PRICE_OF_SURPRISE = 12  # points
WORTH_A_LOOK = 0.3  # points that a move might gain


def expert(view: View, seed: int = 0) -> Action:
    table = view.table
    # In plain points the bidding network is surer than a few hundred playouts.
    if table.bidding and not view.face_down and engine.near_end(table.rules, table.standing):
        bids = [hunch.action for hunch in engine.instinct(view)[:FAVOURITES]]
        return _searched(view, bids, seed).ranked(BID_CAUTION)[0] if bids[1:] else bids[0]
    if table.passing:
        return engine.analyse(view, PASS_LOOK, seed=seed).ranked(BID_CAUTION)[0]
    if table.tricks_left > SEARCH_FROM:
        return hard(view)
    hunches = engine.instinct(view)
    sensible = [hunch.action for hunch in hunches if hunch.sensible]
    early = table.tricks_left > EVERY_CARD_FROM
    plays = sensible[:FAVOURITES] if early else [hunch.action for hunch in hunches]
    return natural(view, _best(_searched(view, plays, seed), sensible) if plays[1:] else plays[0])


def _searched(view: View, actions: list[Action], seed: int) -> "engine.Analysis":
    tricks = view.table.tricks_left
    analysis = engine.analyse(view, FIRST_LOOK // tricks, actions, seed)
    first, *challengers = analysis.finalists(FINALISTS)
    hopeful = [each for each in challengers if analysis.gain(each, first).hoped > WORTH_A_LOOK]
    if analysis.exact or not hopeful:
        return analysis
    return analysis.only([first, *hopeful]).deepened(SECOND_LOOK // tricks)


def _best(analysis: "engine.Analysis", sensible: list[Action]) -> Action:
    """A card that would puzzle a partner has to be clearly better."""
    ranked = analysis.ranked(CARD_CAUTION)
    for play in ranked:
        sound = play in sensible and not analysis.is_dominated(play)
        if sound and analysis.gain(ranked[0], play).points < PRICE_OF_SURPRISE:
            return play
    return ranked[0]
