"""This module gathers a hand's bids or tricks one figure at a time, as a keypad gives them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spades_cli.game.english import counted
from spades_cli.game.match import IllegalMove
from spades_cli.game.pad import PadHand
from spades_cli.game.pad_checks import has_nil, refuse_bids, refuse_blind_bids
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.seats import Seat
from spades_cli.game.table import Table
from spades_cli.records.typed_figures import Figure, by_seat, with_bids


class Draft(NamedTuple):
    """A draft is the figures given so far for a hand's bids, or for its tricks. It is not saved."""

    table: Table
    hand: PadHand
    """This is the hand as it read before the draft was begun."""
    of_bids: bool
    by_side: bool = False
    """This is true if a side is asked for one figure, where that will do."""
    given: Sequence[Mapping[Seat, Figure]] = ()
    """Each answer is here, as the figures that it gave to one player or to a whole side."""

    @property
    def figures(self) -> dict[Seat, Figure]:
        return {seat: figure for answer in self.given for seat, figure in answer.items()}

    @property
    def to_come(self) -> list[Seat]:
        """These seats have no figure yet. Bids are asked for in the order that they are made."""
        order = self.table.bid_order if self.of_bids else self.table.form.seats
        return [seat for seat in order if seat not in self.figures]

    @property
    def asked(self) -> tuple[Seat, ...]:
        """This is the player, or else the side, whose figure comes next."""
        seat, *others = self.to_come
        side, partner = self.table.side_of(seat), self.table.form.partner_of(seat)
        may_share = self.of_bids or not has_nil(self.table, self.hand, side)
        is_for_both = self.by_side and may_share and partner in others
        return side.seats if is_for_both else (seat,)

    @property
    def written(self) -> PadHand:
        """This is the hand with the figures so far."""
        if not self.given:
            return self.hand
        if self.of_bids:
            return with_bids(self.hand, self.figures)
        return self.hand._replace(took=by_seat(self.figures))

    def answered(self, figure: Figure, called: Sequence[str]) -> "Draft":
        """Return the draft with one more figure, or raise an error if the rules forbid it."""
        seats = self.asked
        if figure.blind and figure.number and self.table.form.partner_of(seats[0]) in self.to_come:
            seats = self.table.side_of(seats[0]).seats  # A blind contract is the whole side's.
        draft = self._with(seats, figure)
        if not self.of_bids:
            if not 0 <= (figure.number or 0) <= self._tricks_left:
                reason = f"That cannot be, with {counted(self._tricks_left, 'trick')} left."
                raise IllegalMove(Refusal(Rule.TRICK_WINNER, reason))
            return draft._with_the_rest()
        hand, table = draft.written, self.table
        new = hand._replace(blind=hand.blind - self.hand.blind)
        refusal = refuse_blind_bids(table, new, called)
        if refusal := refusal or refuse_bids(table, hand, called, draft.to_come):
            raise IllegalMove(refusal)
        return draft

    @property
    def _tricks_left(self) -> int:
        return self.table.form.tricks - sum(figure.number or 0 for figure in self.figures.values())

    def _with(self, seats: Sequence[Seat], figure: Figure) -> "Draft":
        answer = dict.fromkeys(seats, Figure(None)) | {seats[0]: figure}
        return self._replace(given=[*self.given, answer])

    def _with_the_rest(self) -> "Draft":
        """Return the draft with any tricks filled in that the others leave no doubt about."""
        left = self._tricks_left
        if self.to_come and (not left or len(self.asked) == len(self.to_come)):
            return self._with(self.asked, Figure(left))._with_the_rest()
        return self
