"""This module has the base class of the screens that advise on a hand which the user entered."""

from abc import abstractmethod
from collections.abc import Callable

from spades_cli.app.follow_up import Advice
from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Handler
from spades_cli.app.table_screen import TableScreen
from spades_cli.coach.advice import hint
from spades_cli.game.table import View
from spades_cli.present.coaching import hint_panel
from spades_cli.present.panels import Panel
from spades_cli.present.read_and_plan import plan_panel, read_panel
from spades_cli.records.typed_position import ASKER


class AdvisingScreen(TableScreen):
    """This screen answers the coach's commands, such as `hint` and `plan`, for the user's turn."""

    @abstractmethod
    def view_to_move(self) -> View:
        """Return what the user can see at their turn, or raise an error if it is not their turn."""

    def keywords(self) -> dict[Keyword, Handler]:
        def ask(the_coach: Callable[[View], Panel]) -> Handler:
            return lambda _: self.say(the_coach(self.view_to_move()))

        own: dict[Keyword, Handler] = {
            Keyword.HINT: self.give_hint,
            Keyword.SHOW: lambda _: self.advice().show(self.context, ASKER),
            Keyword.FIGURES: lambda _: self.say(self.advice().figures(ASKER)),
            Keyword.READ: ask(read_panel),
            Keyword.PLAN: ask(plan_panel),
        }
        return own | super().keywords()

    def give_hint(self, _: str = "") -> None:
        self.say(hint_panel(view := self.view_to_move(), hint(view)))

    def advice(self) -> Advice:
        choices, reason = hint(view := self.view_to_move())
        return Advice(view, reason, choices)
