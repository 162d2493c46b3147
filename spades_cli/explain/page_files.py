"""This module reads the pages and lessons that are bundled in `rules/`."""

import tomllib
from functools import cache
from typing import Any

from spades_cli.game.rule_ids import Rule
from spades_cli.paths import bundled
from spades_cli.techniques.playbook import FAMILIES

RULES = {rule.value: rule for rule in Rule}


@cache
def written(*path: str) -> dict[str, Any]:
    """Return the contents of a TOML file under `rules/`. It is cached, so do not change it."""
    return tomllib.loads(bundled("rules").joinpath(*path).read_text("utf-8"))


def title(topic: str) -> str:
    """Return the title of the rule, technique or guide that has this id."""
    return str(page_file(topic)["title"])


def page_file(topic: str) -> dict[str, Any]:
    """Return the contents of the file of the rule, technique or guide that has this id."""
    folder = "pages" if topic in RULES else "techniques" if topic in FAMILIES else "guides"
    return written(folder, f"{topic}.toml")


def unwrapped(text: str) -> str:
    """Return the text with each paragraph on one line."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
