"""Who sits where."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from spades_cli.game.seats import SEATS, Seat


class Level(StrEnum):
    """The computer players, weakest first."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True)
class Person:
    name: str = ""

    def __str__(self) -> str:
        return "human"


Occupant = Person | Level
Levels = tuple[Level | None, ...]
"""By seat. None stands for a person, or for a player of whom nothing is known."""
PEOPLE: Levels = (None,) * 4


class Seating(NamedTuple):
    occupants: tuple[Occupant, ...]
    """Indexed by seat."""
    owner: Seat
    """The seat of the person whose log holds the match."""

    @classmethod
    def alone(cls, level: Level, partner: Level, seat: Seat = Seat.S) -> "Seating":
        """One person, and three computers."""
        side: dict[Seat, Occupant] = {seat: Person(), seat.partner: partner}
        return cls(tuple(side.get(each, level) for each in SEATS), seat)

    @property
    def opponent(self) -> Occupant:
        return self.occupants[self.owner.left]

    @property
    def partner(self) -> Occupant:
        return self.occupants[self.owner.partner]

    @property
    def levels(self) -> Levels:
        return tuple(each if isinstance(each, Level) else None for each in self.occupants)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(filter(self.is_person, SEATS))

    def giving(self, seat: Seat, occupant: Occupant) -> "Seating":
        others = self.occupants
        return self._replace(occupants=(*others[:seat], occupant, *others[seat + 1 :]))

    def is_person(self, seat: Seat) -> bool:
        return isinstance(self.occupants[seat], Person)
