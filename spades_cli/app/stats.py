"""This module has the screen that shows how the user is doing."""

from collections.abc import Iterator

from spades_cli.app.screen import Context, Screen
from spades_cli.coach.backlog import NowhereToKeep, move_by_move
from spades_cli.coach.progress import Progress
from spades_cli.paths import without_folders
from spades_cli.present.daily import record_panels
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Panel, panel, prose
from spades_cli.present.progress import progress_panel
from spades_cli.present.results import recent_charts, stats_panel
from spades_cli.store.days import DailyRecord, days_among
from spades_cli.store.history import summaries


class StatsScreen(Screen):
    """This screen shows the user's results and skill rating.

    With `review_first`, the coach first reviews any finished hands that have no review yet.
    """

    def __init__(self, context: Context, review_first: bool = False) -> None:
        super().__init__(context)
        self.log = context.log()
        self.pending = Progress.of(self.log).pending if review_first else []
        self.reviews: Iterator[str | None] = move_by_move(self.log, self.pending)
        self.reviewed = 0
        self.panels = [] if self.pending else self._figures()

    def _figures(self) -> list[Panel]:
        matches, progress = summaries(self.log), progress_panel(Progress.of(self.log))
        daily = record_panels(DailyRecord.of(days_among(matches)))
        if self.context.at_terminal:
            return [stats_panel(matches), progress, *daily]
        return [progress, *daily, panel(*recent_charts(matches)), stats_panel(matches)]

    def bookmark(self) -> list[str]:
        return ["stats"]

    def frame(self) -> Frame:
        if self.panels:
            return Frame("My progress", self.panels)
        progress = self.reviewed, len(self.pending)
        prompt = prose("The coach is reviewing your hands: {} of {}.".format(*progress))
        return Frame("My progress", prompt=prompt, progress=progress)

    @property
    def wait(self) -> float | None:
        return None if self.panels else 0

    def work(self) -> None:
        try:
            if (fault := next(self.reviews)) is None:  # The hand has more moves to judge.
                return
            self.reviewed += 1
        except NowhereToKeep as error:
            fault, self.reviewed = str(error), len(self.pending)
        if fault:
            self.reply(without_folders(fault) if self.context.on_page else fault)
        if self.reviewed == len(self.pending):
            self.panels = self._figures()
