"""The form of the game says which seats play, which of them share a score, and for how long."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeVar

from spades_cli.game.seats import SEATS, TEAMS, Seat, Side

T = TypeVar("T")
Filler = TypeVar("Filler")
TITLES = {"partnership": "With partners", "solo": "Solo", "three": "Three-handed"}
"""This gives a heading for each form of the game, by the name that the form has in JSON."""


class Form:
    """A form is one way to seat the game: in partnerships, solo, or three-handed.

    Partnership is just the case in which a side has two seats. Three players leave North empty.

    >>> three = form_of(players=3, partners=False, cards=51)
    >>> three.name, three.tricks, three.left_of(Seat.W).label, three.partner_of(Seat.W)
    ('three', 17, 'East', None)
    >>> PARTNERSHIP.side_of(Seat.W).label, PARTNERSHIP.left_of(Seat.W).label
    ('East-West', 'North')
    """

    def __init__(self, players: int, partners: bool, cards: int) -> None:
        self._made_from = players, partners, cards
        self.name = "partnership" if partners else "solo" if players == len(SEATS) else "three"
        self.has_partners = partners
        self.seats = SEATS[-players:]
        self.sides = TEAMS if partners else tuple(Side[seat.name] for seat in self.seats)
        self.tricks = cards // players
        """A hand has this many tricks, so each player is dealt this many cards."""
        self.bids = range(self.tricks + 1)
        self._side = {seat: side for side in self.sides for seat in side.seats}
        self._partner = {a: b for s in self.sides for a in s.seats for b in s.seats if a != b}
        self._round = {s: self.seats[n:] + self.seats[:n] for n, s in enumerate(self.seats)}

    def __reduce__(self) -> tuple[object, ...]:
        return form_of, self._made_from  # so that a copy is the same object

    def side_of(self, seat: Seat) -> Side:
        return self._side[seat]

    def partner_of(self, seat: Seat) -> Seat | None:
        return self._partner.get(seat)

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        """Return every player's seat in clockwise order, starting with this one."""
        return self._round[seat]

    def clockwise(self, seat: Seat, steps: int) -> Seat:
        """Return the seat that is this many players clockwise from this one."""
        return self._round[seat][steps % len(self.seats)]

    def left_of(self, seat: Seat) -> Seat:
        """Return the next player clockwise, who plays after this one."""
        return self._round[seat][1]

    def right_of(self, seat: Seat) -> Seat:
        return self._round[seat][-1]

    def opposite(self, seat: Seat) -> Seat:
        """Return the seat across a table of four, which is where a partner sits."""
        assert len(self.seats) == len(SEATS), "Three players have nobody opposite."
        return self._round[seat][2]

    def by_seat(self, values: Iterable[T], empty: Filler) -> tuple[T | Filler, ...]:
        """Return one value for each player as a tuple indexed by seat, with `empty` for no one."""
        given = dict(zip(self.seats, values, strict=True))
        return tuple(given.get(seat, empty) for seat in SEATS)


@cache
def _only(players: int, partners: bool, cards: int) -> Form:
    return Form(players, partners, cards)


def form_of(players: int, partners: bool, cards: int) -> Form:
    """Return the form for this many players and cards. Each is built only once."""
    # A cache keeps calls by keyword apart from calls by position, so this makes them all alike.
    return _only(players, partners, cards)


def indexed_by_side(values: Mapping[Side, int]) -> tuple[int, ...]:
    """Return a figure for each side as a tuple that the sides index, with 0 in any spare place."""
    figures = [0] * (max(side.seats[0] for side in values) + 1)
    for side, value in values.items():
        figures[side] = value
    return tuple(figures)


PARTNERSHIP = form_of(players=4, partners=True, cards=52)
