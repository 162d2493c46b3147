"""A remark follows the user's own move. It takes no search, so the table never waits for one."""

from spades_cli import engine
from spades_cli.coach.findings import Remark
from spades_cli.game.actions import Action, Bid, Play
from spades_cli.game.table import View
from spades_cli.techniques.holdings import has_choice, lowest_equal
from spades_cli.techniques.playbook import by_the_playbook
from spades_cli.techniques.slips import find_slip

LIKELY = 0.4
"""A move is praised or advised only if the network would make it at least this often."""
UNLIKELY = 0.005
"""A slip is named only if the network would make it no more often than this."""
PRAISES_PER_HAND = 2
COMMONPLACE = ("play-low", "lead-low")


class Remarker:
    """A remarker names every clear slip, and praises each technique once in a sitting."""

    def __init__(self) -> None:
        self.praised: dict[str, int] = {}
        """This has each technique that was praised, with the hand in which it was."""

    def on(self, hand: int, view: View, action: Action) -> Remark | None:
        if not isinstance(action, Bid | Play) or not has_choice(view):
            return None
        tip = by_the_playbook(view)
        slip = find_slip(view, action)
        advised = lowest_equal(view, tip.action)
        made = lowest_equal(view, action)
        is_fresh = tip.technique not in (*self.praised, *COMMONPLACE)
        has_praise_left = list(self.praised.values()).count(hand) < PRAISES_PER_HAND
        may_praise = made == advised and is_fresh and has_praise_left
        if not (may_praise or slip):
            return None
        probability = {prior.action: prior.probability for prior in engine.ranked_priors(view)}
        if may_praise and probability.get(made, 0) >= LIKELY:
            self.praised[tip.technique] = hand
            return Remark(view, action, tip.technique)
        if slip and made != advised and probability.get(made, 0) <= UNLIKELY:
            technique = tip.technique if probability.get(advised, 0) >= LIKELY else None
            return Remark(view, action, technique, slip)
        return None
