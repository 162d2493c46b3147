"""This module carries out `show` and `figures`, the commands that expand on the coach's advice.

`show` plays out the reason for the advice, and `figures` lists the odds behind it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spades_cli.app.screen import Context, Push
from spades_cli.coach.findings import Choice, Reason, Verdict
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Play
from spades_cli.game.match import Match, Step
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.present.coaching import figures_blocks
from spades_cli.present.panels import Panel


class Advice(NamedTuple):
    """This is the coach's advice on one decision, kept in case the user asks for more detail."""

    view: View
    reason: Reason[Action]
    choices: Sequence[Choice[Action]]
    real: Match | None = None
    """This is the match at the moment of the decision, with all four players' real cards.

    It is None if the user may not see those cards.
    """

    @classmethod
    def on(cls, step: Step, verdict: Verdict[Action], cards_are_open: bool) -> "Advice":
        """Return the advice contained in the coach's verdict on a move.

        The move may be the one really made at `step`, or one that the user tried in its place.
        """
        real = step.before if cards_are_open else None
        return cls(step.before.mover, verdict.reason, verdict.choices, real)

    def figures(self, you: Seat | None) -> Panel:
        if not self.choices:
            raise SpadesError("The coach had nothing to weigh there, so there are no figures.")
        return Panel(figures_blocks(self.view, self.reason, self.choices, you), "Figures")

    def show(self, context: Context, you: Seat | None) -> Push:
        from spades_cli.app.demonstration import DemonstrationScreen
        from spades_cli.coach.demonstration import demonstrate

        view, reason = self.view, self.reason
        if not isinstance(reason.action, Play):
            raise SpadesError("`show` plays out the choice of a card. Here, try `figures`.")
        if not reason.comparison:
            raise SpadesError("Little is at stake in that choice, so there is nothing to show.")
        if not (found := demonstrate(view, reason.comparison, reason.mechanism, self.real)):
            raise SpadesError("No one deal shows it clearly. `figures` gives the odds.")
        return Push(DemonstrationScreen(context, view, reason, found, you, bool(self.real)))
