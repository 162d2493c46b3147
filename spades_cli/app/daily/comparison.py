"""This module sets a friend's result for a daily deal beside the user's own."""

from spades_cli.app.daily.day import Day
from spades_cli.app.daily.result import FinishedDayScreen, hand_number, replay_of
from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Context, Handler, Navigation
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game import daily
from spades_cli.game.match import Step
from spades_cli.players.levels import PLAYERS, action_of
from spades_cli.present.daily import (
    comparison_panels,
    day_text,
)
from spades_cli.present.panels import Panel, panel
from spades_cli.records.formats.daily_code import DailyResult, read_daily_code, write_daily_code
from spades_cli.store import days

OTHER_COMPUTERS = (
    "The computers did not play alike for the two of you, as can happen with different releases. "
    "The cards were the same, but the results are not quite a fair match."
)


def comparison(context: Context, pasted: str) -> "ComparisonScreen":
    """Return the screen that sets a friend's code beside the user's own result for its day."""
    theirs = read_daily_code(pasted)
    begun = days.days_begun(log := context.log()).get(theirs.day)
    if not (begun and begun.is_finished):
        raise SpadesError(
            f"That is the deal of {day_text(theirs.day)}, and would show you its cards. "
            "Finish it first.",
            Button("Play it", f"daily {theirs.day}") if theirs.day <= days.today() else None,
        )
    return ComparisonScreen(context, Day.open(log, theirs.day), theirs)


def had_other_computers(result: DailyResult) -> bool:
    """Return whether any computer made a move in this result that ours would not make there."""
    seed = daily.seed_of(result.day)
    return any(
        action_of(PLAYERS[level], step.before, seed) != step.move
        for hand in result.hands
        for step in hand.steps
        if step.move and not step.before.table.claimed
        if (level := daily.SEATING.levels[step.seat])
    )


def played_differently(own: DailyResult, theirs: DailyResult) -> bool:
    """Return whether two results for a day were played with computers that differ."""
    pairs = list(zip(own.hands, theirs.hands, strict=True))
    partings = filter(None, (daily.first_parting(a.steps, b.steps) for a, b in pairs))
    return (
        any(a.par != b.par for a, b in pairs)
        or any(_is_a_computers_choice(*parting) for parting in partings)
        or had_other_computers(own) != had_other_computers(theirs)
    )


def _is_a_computers_choice(*steps: Step) -> bool:
    return all(s.seat != daily.SEATING.owner and not s.before.table.claimed for s in steps)


class ComparisonScreen(FinishedDayScreen):
    """This screen shows two people's results for a day, hand by hand."""

    def __init__(self, context: Context, day: Day, theirs: DailyResult) -> None:
        self.theirs = theirs
        super().__init__(context, day)

    def panels_on(self, own: DailyResult) -> list[Panel]:
        warning = [panel(OTHER_COMPUTERS)] if played_differently(own, self.theirs) else []
        return [*warning, *comparison_panels(own, self.theirs)]

    def bookmark(self) -> list[str]:
        return [f"compare {write_daily_code(self.theirs)}"]

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.THEIRS: self._replay_theirs} | super().keywords()

    def _replay_theirs(self, typed: str) -> Navigation:
        number = hand_number(typed, daily.HANDS)
        steps = self.theirs.hands[number - 1].steps
        return replay_of(self.context, steps, "As your friend played it")
