"""These functions read a user's file, and say where in it a fault lies."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any

import tomlkit
from charset_normalizer import from_bytes
from tomlkit.exceptions import ParseError, TOMLKitError

from spades_cli.errors import SpadesError
from spades_cli.game.english import suggestion

SIZE_LIMIT = 2_000_000
"""No file of more than this many bytes is read. A saved match takes about 4,000."""
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put `place`, such as "trick 3", before the message of any `SpadesError` from the block."""
    try:
        yield
    except SpadesError as error:
        raise SpadesError(f"{place}: {error}", error.button) from error


def read_text(path: Path) -> str:
    """Return the text of a user's file, which may be in UTF-8, UTF-16 or Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise SpadesError(f"Cannot read it: {error.strerror}.") from error
    return text_of(data)


def text_of(data: bytes) -> str:
    """Return the text in the bytes of a user's file, or refuse them if there are too many."""
    if len(data) > SIZE_LIMIT:
        raise SpadesError(f"The file is over the size limit of {SIZE_LIMIT // 1_000_000} MB.")
    # `.best()` is no use here: it can mistake UTF-8 with a rare character in it for Windows-1252.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)
    if not readings:
        raise SpadesError("This is not text in UTF-8, UTF-16 or Latin-1.")
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))


def parse_toml(text: str) -> dict[str, Any]:
    """Return the TOML as plain Python values, or raise an error that says what is wrong with it."""
    try:
        return tomlkit.parse(text).unwrap()
    except ParseError as error:
        # The line is shown with ASCII escapes, so that a no-break space or curly quote stands out.
        line = "".join(text.splitlines()[error.line - 1 : error.line])[:80]
        raise SpadesError(f"This is not valid TOML: {error}. The line is {line!a}.") from error
    except (TOMLKitError, ValueError) as error:
        raise SpadesError(f"This is not valid TOML: {error}") from error
    except RecursionError as error:
        raise SpadesError("This TOML is nested too deeply.") from error


def table_of(value: Any, known: Collection[str]) -> dict[str, Any]:
    """Return a TOML table with its keys in lower case, and underscores in place of hyphens.

    Raise an error if the value is not a table, or if a key is not `known` or is given twice.
    """
    if not isinstance(value, Mapping):
        raise SpadesError(f"Expected a table of keys and values, not {value!r}.")
    table = {}
    for typed, item in value.items():
        key = plain_key(typed)
        if key not in known:
            raise SpadesError(f"Unknown key {typed!r}.{suggestion(key, known)}")
        if key in table:
            raise SpadesError(f"The key {key} is given twice.")
        table[key] = item
    return table


def plain_key(typed: str) -> str:
    """Return the key in lower case, with underscores for hyphens and no spaces around it."""
    return typed.strip().lower().replace("-", "_")
