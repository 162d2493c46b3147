"""This module has the screen that shows how the user is doing."""

from collections.abc import Iterator

from spades_cli.app.screen import Context, Screen
from spades_cli.coach.backlog import NowhereToKeep, move_by_move
from spades_cli.coach.progress import Progress
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Panel, prose
from spades_cli.present.progress import progress_panel
from spades_cli.present.results import stats_panel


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
        return [stats_panel(self.log), progress_panel(Progress.of(self.log))]

    def frame(self) -> Frame:
        if self.panels:
            return Frame("Your progress", self.panels)
        progress = self.reviewed, len(self.pending)
        prompt = prose("The coach is reviewing your hands: {} of {}.".format(*progress))
        return Frame("Your progress", prompt=prompt, progress=progress)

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
            self.reply(fault)
        if self.reviewed == len(self.pending):
            self.panels = self._figures()
