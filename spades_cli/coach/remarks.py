"""A remark follows the user's own move. It takes no search, so the table never waits for one."""

from spades_cli import engine
from spades_cli.coach.findings import Remark
from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.table import View
from spades_cli.techniques.holdings import has_choice, standing_for
from spades_cli.techniques.playbook import by_the_playbook
from spades_cli.techniques.slips import slip_in

LIKED, SHUNNED = 0.4, 0.005  # how often the network would make a move
A_HAND = 2  # techniques praised; slips are always named
COMMONPLACE = ("play-low", "lead-low")


class Remarker:
    """A remarker names every clear slip, and praises each technique once in a sitting."""

    def __init__(self) -> None:
        self.praised: dict[str, int] = {}
        """This has each technique that was praised, with the hand in which it was."""

    def on(self, hand: int, view: View, action: Action) -> Remark | None:
        if not isinstance(action, Bid | Play) or not has_choice(view):
            return None
        tip, slip = by_the_playbook(view), slip_in(view, action)
        book, made = standing_for(view, tip.action), standing_for(view, action)
        fresh = tip.technique not in (*self.praised, *COMMONPLACE)
        praise = made == book and fresh and list(self.praised.values()).count(hand) < A_HAND
        if not (praise or slip):
            return None
        liking = {hunch.action: hunch.liking for hunch in engine.ranked_priors(view)}
        if praise and liking.get(made, 0) >= LIKED:
            self.praised[tip.technique] = hand
            return Remark(view, action, tip.technique)
        if slip and made != book and liking.get(made, 0) <= SHUNNED:
            return Remark(
                view, action, tip.technique if liking.get(book, 0) >= LIKED else None, slip
            )
        return None
