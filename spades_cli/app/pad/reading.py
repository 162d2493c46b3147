"""This module has the base class of the screens that show a score pad."""

from abc import abstractmethod

from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Handler, Screen
from spades_cli.errors import SpadesError
from spades_cli.game.pad import Pad
from spades_cli.game.ruleset import RuleSet
from spades_cli.present.pad import corrections, scored_panel, sheet_panels
from spades_cli.present.pages import house_rules_panel
from spades_cli.present.panels import Block, Panel, Place
from spades_cli.store.pad_timeline import PadStep


class PadReadingScreen(Screen):
    """This screen has the commands that only read a pad, such as `hand 3` and `rules`."""

    @property
    @abstractmethod
    def pad(self) -> Pad: ...

    @abstractmethod
    def entries(self) -> list[PadStep]:
        """Return the entries that have made the pad read as it does."""

    @property
    def rules(self) -> RuleSet:
        return self.pad.rules

    def past_hands(self) -> list[Panel]:
        """Return the last hand's score, and the sheet. Line mode prints those only as asked."""
        pad = self.pad
        if self.context.line_mode or not pad.scored:
            return []
        return [scored_panel(pad, pad.scored[-1]), *sheet_panels(pad, self.context.on_page, "hand")]

    def keywords(self) -> dict[Keyword, Handler]:
        return {
            Keyword.SEE_HAND: self._hand,
            Keyword.SCORE: self._sheet,
            Keyword.RULES: self._rules,
        }

    def scored_hand(self, typed: str) -> int:
        """Return the number of the scored hand that the text names, by default the last one."""
        last, number = len(self.pad.scored), typed.removeprefix("hand").strip()
        if not last:
            raise SpadesError("No hand has been scored yet.")
        if number and not (number.isdecimal() and 1 <= int(number) <= last):
            raise SpadesError(f"Give the number of a scored hand. The last is hand {last}.")
        return int(number or last)

    def offers_for(self, number: int) -> list[Block]:
        """Return any buttons to show with the score of a hand."""
        return []

    def _hand(self, typed: str) -> None:
        number = self.scored_hand(typed)
        page = scored_panel(self.pad, self.pad.scored[number - 1], Place.PAGE)
        page.blocks += [*corrections(self.entries(), number), *self.offers_for(number)]
        self.say(page)

    def _sheet(self, _: str) -> None:
        self.scored_hand("")
        (sheet,) = sheet_panels(self.pad, self.context.on_page, "hand")
        self.say(Panel(sheet.blocks, sheet.title, Place.PAGE))

    def _rules(self, _: str) -> None:
        self.say(house_rules_panel(self.rules, "The rules of this table", self.context.at_terminal))
