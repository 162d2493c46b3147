"""The four seats and the two teams."""

from enum import IntEnum


class Team(IntEnum):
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
    N = 0
    E = 1
    S = 2
    W = 3

    def clockwise(self, steps: int) -> "Seat":
        return SEATS[(self + steps) % 4]

    @property
    def left(self) -> "Seat":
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
    return SEATS[seat:] + SEATS[:seat]
