"""This module has the home screen, which is the main menu, and the list of the user's matches."""

from spades_cli.app.screen import Context, Screen
from spades_cli.button import Button
from spades_cli.present.frame import Frame
from spades_cli.present.panels import panel, prose
from spades_cli.present.results import history_panel


class HomeScreen(Screen):
    """The home screen offers everything that there is to do."""

    def frame(self) -> Frame:
        buttons = panel(
            Button("Play, or go on with your match", "match"),
            Button("Choose a new match", "setup"),
            Button("Learn the rules, and then how to win", "learn"),
            Button("Solve puzzles", "drill"),
            Button("Your matches", "history"),
            Button("Your progress", "stats"),
            Button("Get advice on a hand", "analyse"),
            Button("Settings", "settings"),
        )
        return Frame("Home", [buttons], prose("What would you like to do?"))


class HistoryScreen(Screen):
    """This screen lists the user's recent matches, or all their matches if `every` is true."""

    def __init__(self, context: Context, every: bool) -> None:
        super().__init__(context)
        self.matches = history_panel(context.log(), every)

    def frame(self) -> Frame:
        how = " Type, say, `replay 1` or `match 1`." if self.context.line_mode else ""
        return Frame("Your matches", [self.matches], prose(f"Choose a match.{how}"))
