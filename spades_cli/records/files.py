"""Reading a user's file, and naming the place of a fault in it."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spades_cli.errors import SpadesError
from spades_cli.game.words import suggestion

SIZE_LIMIT = 2_000_000  # bytes; a saved match is about 4,000


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put `place` in front of any error raised inside."""
    try:
        yield
    except SpadesError as error:
        raise SpadesError(f"{place}: {error}") from error


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise SpadesError(f"Cannot read it: {error.strerror}.") from error
    if len(data) > SIZE_LIMIT:
        raise SpadesError(f"The file is over the size limit of {SIZE_LIMIT // 1_000_000} MB.")
    return data


def parse_toml(data: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise SpadesError("This is not UTF-8 text. Save it as UTF-8 and try again.") from error
    except (ValueError, RecursionError) as error:
        raise SpadesError(f"This is not valid TOML: {error}.{_line_of(error, data)}") from error


def _line_of(error: Exception, data: bytes) -> str:
    """The faulty line, spelled so that a no-break space or a curly quote stands out."""
    if not (found := re.search(r"at line (\d+)", str(error))):
        return ""
    line = data.decode("utf-8-sig").split("\n")[int(found[1]) - 1].strip("\r")
    return f" The line is {line[:80]!a}."


def table_of(value: Any, known: Collection[str]) -> dict[str, Any]:
    """A TOML table with its keys in lower case, all of them known."""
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
    return typed.strip().lower().replace("-", "_")
