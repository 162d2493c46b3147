"""This module reads the pages and lessons that are bundled in `rules/`."""

import tomllib
from functools import cache
from typing import Any

from spades_cli.paths import bundled


@cache
def written(*path: str) -> dict[str, Any]:
    """Return the contents of a TOML file under `rules/`. It is cached, so do not change it."""
    return tomllib.loads(bundled("rules").joinpath(*path).read_text("utf-8"))


def unwrapped(text: str) -> str:
    """Return the text with each paragraph on one line."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
