"""Reading what is written in `rules/`."""

import tomllib
from functools import cache
from typing import Any

from spades_cli.home import bundled


@cache
def written(*path: str) -> dict[str, Any]:
    return tomllib.loads(bundled("rules").joinpath(*path).read_text("utf-8"))


def unwrapped(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
