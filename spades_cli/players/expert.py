"""The expert player: the best by search, of the moves that the network likes."""

from spades_cli import engine
from spades_cli.game.actions import Action
from spades_cli.game.legality import legal_actions
from spades_cli.game.table import View
from spades_cli.techniques.holdings import has_choice, natural

LOOKS = (800, 1200, 1400)  # layouts times tricks left, since late ones are cheap
FAVOURITES, FINALISTS = 4, 3
WORTH_A_LOOK = 1  # points that a move might gain


def expert(view: View, seed: int = 0) -> Action:
    if not has_choice(view):
        return natural(view, legal_actions(view)[0])
    liked = engine.candidates(view)
    actions = liked if engine.needs_thought(view, liked[0]) else liked[:FAVOURITES]
    first, *later = (look // view.table.tricks_left for look in LOOKS)
    analysis = engine.analyse(view, first, actions, seed).wary_of_strangers()
    for limit in later:
        if (contenders := analysis.contenders(FINALISTS, WORTH_A_LOOK))[1:]:
            analysis = analysis.only(contenders).deepened(limit)
    return natural(view, analysis.ranked()[0])
