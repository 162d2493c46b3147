"""These functions read the bids and the tricks that are typed for a score pad, like "3 4 2 nil".

The figures come in the order of the players' names. One may stand for a whole side.
"""

import re
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.english import counted
from spades_cli.game.form import Form
from spades_cli.game.match import IllegalMove
from spades_cli.game.pad import Figures, PadHand
from spades_cli.game.pad_checks import has_nil
from spades_cli.game.rule_ids import Refusal, Rule
from spades_cli.game.scoring import is_nil
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Table
from spades_cli.records.notation import number_spelled, tidy
from spades_cli.records.typed_move import Unreadable


class Figure(NamedTuple):
    """A figure is one bid or count of tricks. Its number is None if the partner's covers both."""

    number: int | None
    blind: bool = False


def figures_in(typed: str) -> list[Figure]:
    """Return the figures in a line of text, in which a dash is a place left empty.

    >>> figures_in("3, blind nil / -")
    [Figure(number=3, blind=False), Figure(number=0, blind=True), Figure(number=None, blind=False)]
    """
    text = re.sub("[–—−]", "-", tidy(typed)).rstrip(".")
    figures = []
    for blind, word in re.findall(r"(blind[ -]?)?([^ ,;/]+)", text):
        number = 0 if word == "none" else number_spelled(word)
        if number is None and (blind or word != "-"):
            raise Unreadable(f"{(blind + word)[:40]!r} is not a number, `nil` or `blind nil`.")
        figures.append(Figure(number, bool(blind)))
    return figures


def bids_in(table: Table, typed: str) -> list[Figure]:
    """Return the bids in a line of text. Raise an error at a nil, if the rules have none."""
    figures = figures_in(typed)
    if "nil" in tidy(typed) and not table.rules.nil:
        raise IllegalMove(Refusal(Rule.NIL, "These rules have no nil. A bid of no tricks is 0."))
    return figures


def tricks_in(typed: str) -> list[Figure]:
    if any(each.blind for each in figures_in(typed)):
        raise SpadesError("Only a bid can be blind. Give the tricks that were taken.")
    return figures_in(typed)


def with_bids(hand: PadHand, given: Mapping[Seat, Figure]) -> PadHand:
    blind = frozenset(seat for seat, figure in given.items() if figure.blind)
    return hand._replace(bids=by_seat(given), blind=blind)


def by_seat(given: Mapping[Seat, Figure]) -> Figures:
    return tuple(given[seat].number if seat in given else None for seat in SEATS)


def read_bids(table: Table, hand: PadHand, typed: str) -> PadHand:
    """Return the hand with the bids that were typed, which have not been checked."""

    def fits(seat: Seat, figure: Figure, is_for_the_side: bool) -> bool:
        is_contract = figure.blind and bool(figure.number)
        return not is_nil(table.rules, figure.number) if is_for_the_side else not is_contract

    return with_bids(
        hand, _placed(table.form, bids_in(table, typed), fits, example(table.form, True))
    )


def read_tricks(table: Table, hand: PadHand, typed: str) -> PadHand:
    """Return the hand with the tricks that were typed, which have not been checked."""

    def fits(seat: Seat, figure: Figure, is_for_the_side: bool) -> bool:
        return not (is_for_the_side and has_nil(table, hand, table.side_of(seat)))

    placed = _placed(table.form, tricks_in(typed), fits, example(table.form, False))
    return hand._replace(took=by_seat(placed))


def example(form: Form, of_bids: bool) -> str:
    """Return a line that gives a whole hand's bids or tricks, like "took 4 5 3 1"."""
    figures = [4, 5, 3][: len(form.seats) - 1]
    last = form.tricks - sum(figures) - of_bids
    return " ".join(["bids" if of_bids else "took", *map(str, figures), str(last or "nil")])


def _placed(
    form: Form, figures: list[Figure], fits: Callable[[Seat, Figure, bool], bool], like: str
) -> dict[Seat, Figure]:
    """Return whose each figure is. A side's one figure stands in its first player's place.

    `fits` says whether a figure could be a seat's own or, if its last argument is true, its side's.
    """
    merged, teams = len(form.seats) - len(figures), [side for side in form.sides if side.is_team]
    readings = []
    for sides in combinations(teams, merged) if merged >= 0 else ():
        seats = [seat for seat in form.seats if all(seat not in side.seats[1:] for side in sides)]
        readings.append((sides, dict(zip(seats, figures, strict=True))))
    fitting = [
        reading
        for sides, reading in readings
        if all(fits(s, figure, form.side_of(s) in sides) for s, figure in reading.items())
    ]
    if len(fitting) == 1 or len(readings) == 1:  # The checks will say what is wrong with a misfit.
        return (fitting or [readings[0][1]])[0]
    unclear = ", and it is not clear whose they are" if readings else ""
    dash = " Put a dash for one who is in their partner's figure." if teams else ""
    raise SpadesError(
        f"That is {counted(len(figures), 'figure')}{unclear}. Give one for each player, in the "
        f"order of the names, like {like}.{dash}"
    )
