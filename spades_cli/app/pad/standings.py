"""This module has the screen that shows who wins most, on score pads and at hosted tables."""

from spades_cli.app.screen import Context, Screen
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Download, panel
from spades_cli.present.standings import standings_csv, standings_panels
from spades_cli.store.standings import standings_of


class StandingsScreen(Screen):
    """This screen shows the standings by player and by partnership."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        standings = standings_of(context.log())
        self.panels = standings_panels(standings)
        if context.on_page and standings.tables:
            file = Download("spades-standings.csv", standings_csv(standings).decode())
            self.panels.append(panel(file))

    def frame(self) -> Frame:
        return Frame("Standings", self.panels)

    def bookmark(self) -> list[str]:
        return ["standings"]
