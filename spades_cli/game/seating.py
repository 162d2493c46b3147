"""A seating says which person or computer sits in each seat."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from spades_cli.game.form import PARTNERSHIP, Form
from spades_cli.game.seats import SEATS, Seat


class Level(StrEnum):
    """A level is the strength of a computer player. They are listed weakest first."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True)
class Person:
    """A person is a human player, who may have given a name."""

    name: str = ""

    def __str__(self) -> str:
        return "human"


Occupant = Person | Level
Levels = tuple[Level | None, ...]
"""This type gives the strength of the computer in each seat, or None for a person or unknown."""
PEOPLE: Levels = (None,) * 4
"""This is the list of computer strengths, one per seat, when no seat is known to be a computer."""


class Seating(NamedTuple):
    """A seating says who sits in each seat, and on which person's computer the match is saved."""

    occupants: tuple[Occupant | None, ...]
    """For each seat, this is the person in it, the strength of the computer in it, or None."""
    owner: Seat
    """This is the seat of the user on whose computer the match is saved."""

    @classmethod
    def alone(
        cls, level: Level, partner: Level, seat: Seat = Seat.S, form: Form = PARTNERSHIP
    ) -> "Seating":
        """Return a seating of one person, any computer partner, and opponents of this `level`."""
        own: dict[Seat | None, Occupant] = {seat: Person(), form.partner_of(seat): partner}
        return cls(form.by_seat((own.get(each, level) for each in form.seats), None), seat)

    def occupant(self, seat: Seat) -> Occupant:
        """Return who sits in a seat that is in use."""
        occupant = self.occupants[seat]
        assert occupant is not None
        return occupant

    @property
    def levels(self) -> Levels:
        return tuple(each if isinstance(each, Level) else None for each in self.occupants)

    @property
    def people(self) -> tuple[Seat, ...]:
        """These are the seats in which people sit."""
        return tuple(filter(self.is_person, SEATS))

    @property
    def names(self) -> dict[Seat, str]:
        """These are the names of the people who have given one, by seat."""
        seated = zip(SEATS, self.occupants, strict=True)
        return {seat: who.name for seat, who in seated if isinstance(who, Person) and who.name}

    def giving(self, seat: Seat, occupant: Occupant) -> "Seating":
        """Return this seating with the seat given to a new occupant."""
        occupants = list(self.occupants)
        occupants[seat] = occupant
        return self._replace(occupants=tuple(occupants))

    def is_person(self, seat: Seat) -> bool:
        return isinstance(self.occupants[seat], Person)
