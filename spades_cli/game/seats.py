"""A seat is one player's place, and a side is the seats that share a score. Both index tuples.

Which of them are in use, and who sits next to whom, is said by the `Form` of the game.
"""

from enum import Enum, IntEnum


class Seat(IntEnum):
    """A seat is one player's place, named by the compass. Turns go clockwise, in this order."""

    N = 0
    E = 1
    S = 2
    W = 3

    @property
    def label(self) -> str:
        return ("North", "East", "South", "West")[self]


class Side(Enum):
    """A side is the players who share a contract and a score: two partners, or one player alone.

    A side indexes a tuple as its first seat does.

    >>> Side.EW.seats, Side.EW.label, (70, -50)[Side.EW]
    ((<Seat.E: 1>, <Seat.W: 3>), 'East-West', -50)
    """

    NS = 0
    EW = 1
    N = 2
    E = 3
    S = 4
    W = 5

    def __init__(self, _: int) -> None:
        self.seats = tuple(Seat[letter] for letter in self._name_)
        self.label = "-".join(seat.label for seat in self.seats)
        self.is_team = len(self.seats) > 1
        self._index = int(self.seats[0])

    def __index__(self) -> int:
        return self._index

    __hash__ = __index__


SEATS = tuple(Seat)
"""These are all four seats. A tuple that is indexed by seat has a place even for an empty one."""
TEAMS = (Side.NS, Side.EW)
