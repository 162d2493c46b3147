"""This module has the screen that shows why one card is better than another, by playing both."""

from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Context, Handler, Navigation, Pop
from spades_cli.app.table_screen import TableScreen
from spades_cli.coach.demonstration import Demonstration
from spades_cli.coach.findings import Reason
from spades_cli.engine import Playout
from spades_cli.errors import SpadesError
from spades_cli.explain.demonstration_text import deal_text, ending_text, point_text, trick_line
from spades_cli.game.actions import Action
from spades_cli.game.cards import show
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table, View
from spades_cli.present.panels import panel
from spades_cli.present.position import Position


class DemonstrationScreen(TableScreen):
    """This screen compares two cards that a player could choose, with all four hands face up.

    The user watches the play that follows the worse card, a trick at a time, and then the play that
    follows the better card on the same deal.
    """

    def __init__(
        self,
        context: Context,
        view: View,
        reason: Reason[Action],
        shown: Demonstration,
        you: Seat | None,
        real_was_tried: bool,
    ) -> None:
        super().__init__(context)
        self.view, self.reason, self.shown, self.you = view, reason, shown, you
        self.deal_text = deal_text(shown.is_real, real_was_tried)
        tricks = range(shown.parting + 1)
        self.stops = [(line, played) for line in (shown.worse, shown.better) for played in tricks]
        """These are the positions that the user steps through, in order.

        Each is a pair: the play that follows one of the two cards, and how many tricks of that play
        have been shown.
        """
        self._go(0)

    def _card(self, line: Playout) -> str:
        return show(next(card for seat, card in line.tricks[0] if seat == self.view.seat))

    def _table_after(self, line: Playout, tricks: int) -> Table:
        table = self.view.table
        for _, card in [play for trick in line.tricks[:tricks] for play in trick][
            len(table.trick) :
        ]:
            table = table.after_card(card)
        return table

    def position(self) -> Position:
        line, played = self.stops[self.cursor]
        table, deck = self._table_after(line, played), self.view.table.rules.deck
        left = [play for trick in line.tricks for play in trick if play not in table.plays]
        hands = tuple(deck.sorted(card for who, card in left if who == seat) for seat in SEATS)
        view = View(table, self.view.seat, hands[self.view.seat])
        title = (
            f"With {self._card(line)}, on {'the real cards' if self.shown.is_real else 'a guess'}"
        )
        is_last = self.cursor == len(self.stops) - 1
        enter = "to go back" if is_last else "for the next trick"
        if played == self.shown.parting and not is_last:
            enter = f"to see {self._card(self.shown.better)} played instead"
        answers = ("back", "return") if is_last else ("back", "next") if self.cursor else ("next",)
        return Position(title, view, table.standing, self.you, hands, enter=enter, answers=answers)

    def _go(self, cursor: int) -> None:
        self.cursor = cursor
        line, played = self.stops[cursor]
        if not played:
            start = f"{'Now the better' if cursor else 'First the worse'} card, {self._card(line)}."
            said = [self.deal_text, start] if not cursor else [start]
        else:
            said = [trick_line(self._table_after(line, played), self.you)]
        if played == self.shown.parting:
            said.append(point_text(self.view, self.reason, line))
            said.append(ending_text(self._table_after(line, len(line.tricks)), self.view.seat))
        self.say(panel(*filter(None, said), title=f"With {self._card(line)}"))

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.NEXT: self._next, Keyword.BACK: self._back} | super().keywords()

    def answer(self, text: str) -> Navigation:
        if text:
            raise SpadesError("Here you can only watch. `next` goes on, and `return` leaves.")
        return self._next(text)

    def _next(self, _: str) -> Navigation:
        if self.cursor == len(self.stops) - 1:
            return Pop()
        self._go(self.cursor + 1)
        return None

    def _back(self, _: str) -> Navigation:
        if not self.cursor:
            return Pop()
        self._go(self.cursor - 1)
        return None
