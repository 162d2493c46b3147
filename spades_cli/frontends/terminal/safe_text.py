"""This module makes text safe to print: free of control characters, and fit for any encoding."""

import codecs
import io
import re
import sys
import unicodedata

LETTERS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}
_ASCII = (
    LETTERS | dict(zip("─━·•●○…█▄▀░↳›│┌┐└┘┤┬", "--|*#..#_'.>>|++++++", strict=True)) | {"±": "+-"}
)
_ACTIVE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """Spell out control characters, so that text from a file cannot act on the terminal."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return inert(text).replace("\n", "\\n")


def is_interactive() -> bool:
    """Return whether a person is at a terminal, both to read and to type."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _as_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = (
        _ASCII.get(c) or unicodedata.normalize("NFKD", c)[0]
        for c in error.object[error.start : error.end]
    )
    return "".join(letters).encode("ascii", "replace").decode(), error.end


def prepare_streams() -> None:
    """Make the standard streams write letters, where the encoding has no suit symbols."""
    codecs.register_error("spades", _as_ascii)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "spades"), (sys.stderr, "spades")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
