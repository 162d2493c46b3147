"""This module checks the names that people give, at a shared table or on a score pad."""

import unicodedata
from collections.abc import Sequence

from spades_cli.errors import SpadesError
from spades_cli.game.english import counted
from spades_cli.game.form import Form
from spades_cli.game.seats import SEATS
from spades_cli.records.notation import tidy

LONGEST_NAME = 20  # letters
MOST_CODE_POINTS = 100
_JOINERS = {"\N{ZERO WIDTH JOINER}", "\N{ZERO WIDTH NON-JOINER}", "\N{MONGOLIAN VOWEL SEPARATOR}"}
_FLAG_TAGS = set(map(chr, range(0xE0020, 0xE0080)))
_SPELLING = _JOINERS | _FLAG_TAGS
"""These invisible characters are part of how Persian, Hindi, some emoji and more are written."""


def name_key(name: str) -> str:
    """Return what two names have in common if they differ only in case or spacing."""
    return "".join(tidy(name).casefold().split())


def is_a_seats_name(name: str) -> bool:
    return name_key(name) in ("you", *(seat.label.lower() for seat in SEATS))


def checked_name(typed: str) -> str:
    """Return a name to sit at a shared table by, which cannot be one like "North" or "You"."""
    if is_a_seats_name(name := plain_name(typed)):
        raise SpadesError("That is what a seat is called. Give another name.")
    return name


def checked_players(typed: Sequence[str], form: Form) -> tuple[str, ...]:
    """Return the names for a score pad, or raise an error unless each seat has one of its own."""
    if len(typed) != (players := len(form.seats)):
        other = " For three players, choose the rules `three`." * (len(typed) == 3)
        given = counted(len(typed), "name")
        raise SpadesError(f"That is {given}. Give {players}, clockwise round the table.{other}")
    names = tuple(map(plain_name, typed))
    if len(set(map(name_key, names))) < len(names):
        raise SpadesError("Two players have the same name. Add an initial to one.")
    return names


def split_names(typed: str) -> list[str]:
    """Return the names in a line, which has commas between them if any has a space in it."""
    return [each for each in typed.split("," if "," in typed else None) if each.strip()]


def plain_name(typed: str) -> str:
    """Return a person's name on one line, without any character that controls how text is shown.

    Raise an error if the name is empty or too long. Accents, vowel signs and joiners do not count
    toward its length.
    """
    kept = (c for c in " ".join(typed.split()) if c in _SPELLING or not _is_control(c))
    name = unicodedata.normalize("NFC", "".join(kept)).strip()
    letters = [c for c in name if c not in _SPELLING and unicodedata.category(c)[0] != "M"]
    if not 0 < len(letters) <= LONGEST_NAME or len(name) > MOST_CODE_POINTS:
        raise SpadesError(f"Give a name of 1 to {LONGEST_NAME} characters.")
    return name


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")
