"""There are four seats and two teams. Both are integers, so that they can index tuples."""

from enum import IntEnum


class Team(IntEnum):
    """A team is two partners who sit opposite each other.

    The slice `by_seat[team::2]` picks their two entries from anything that is indexed by seat.
    """

    NS = 0
    EW = 1

    @property
    def other(self) -> "Team":
        return TEAMS[1 - self]

    @property
    def seats(self) -> tuple["Seat", "Seat"]:
        return SEATS[self], SEATS[self + 2]

    @property
    def label(self) -> str:
        return ("North-South", "East-West")[self]


class Seat(IntEnum):
    """A seat is one player's place, named by the compass. Turns go clockwise, in this order."""

    N = 0
    E = 1
    S = 2
    W = 3

    def clockwise(self, steps: int) -> "Seat":
        """Return the seat that is this many places clockwise from this one."""
        return SEATS[(self + steps) % 4]

    @property
    def left(self) -> "Seat":
        """This is the next seat clockwise, which plays after this one."""
        return SEATS[(self + 1) % 4]

    @property
    def partner(self) -> "Seat":
        return SEATS[(self + 2) % 4]

    @property
    def team(self) -> Team:
        return TEAMS[self % 2]

    @property
    def label(self) -> str:
        return ("North", "East", "South", "West")[self]


SEATS = tuple(Seat)
TEAMS = tuple(Team)


def clockwise_from(seat: Seat) -> tuple[Seat, ...]:
    """Return all four seats in clockwise order, starting with this one."""
    return SEATS[seat:] + SEATS[:seat]
