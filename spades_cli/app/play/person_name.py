"""This module checks the name that a person gives at a shared table."""

import unicodedata

from spades_cli.errors import SpadesError
from spades_cli.game.seats import SEATS

LONGEST_NAME = 20  # letters
MOST_CODE_POINTS = 100
_JOINERS = {"\N{ZERO WIDTH JOINER}", "\N{ZERO WIDTH NON-JOINER}", "\N{MONGOLIAN VOWEL SEPARATOR}"}
_FLAG_TAGS = set(map(chr, range(0xE0020, 0xE0080)))
_SPELLING = _JOINERS | _FLAG_TAGS
"""These invisible characters are part of how Persian, Hindi, some emoji and more are written."""


def checked_name(typed: str) -> str:
    """Return a person's name on one line, without any character that controls how text is shown.

    Raise an error if the name is empty, is too long, or is what a seat is called, like "North".
    Accents, vowel signs and joiners do not count toward its length.
    """
    kept = (c for c in " ".join(typed.split()) if c in _SPELLING or not _is_control(c))
    name = unicodedata.normalize("NFC", "".join(kept)).strip()
    letters = [c for c in name if c not in _SPELLING and unicodedata.category(c)[0] != "M"]
    if not 0 < len(letters) <= LONGEST_NAME or len(name) > MOST_CODE_POINTS:
        raise SpadesError(f"Give a name of 1 to {LONGEST_NAME} characters.")
    if name.capitalize() in ("You", *(seat.label for seat in SEATS)):
        raise SpadesError("That is what a seat is called. Give another name.")
    return name


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")
