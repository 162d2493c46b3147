"""Writes docs/commands.md from `--help`, and docs/words.md from the list of words."""

import os
from pathlib import Path

from spades_cli.app.keywords import Keyword
from spades_cli.cli.app import COMMANDS
from tests.support import spades

DOCS = Path(__file__).parents[2] / "docs"
INTRO = """# Command reference

`make docs` writes this page from `--help`.

Exit status: 0 done; 1 refused or failed, with one message on standard error;
2 bad usage; 130 Ctrl-C.
"""
WORDS_INTRO = """# What to type

`make docs` writes this page from the list that the program reads. `help` shows the words that
apply to what you are doing. Those from `hand` to `quit` work wherever there is a table. The
rest lead to the other screens, which `home` lists. They do not work at a hosted table, or in
`analyse`.

A card may be typed as `QS`, `sq`, `Q♠`, `10h`, `th` or `queen of spades`, and as `q`, `7` or
`hearts` if one legal card fits. At the full-screen table a bare `q` only picks the queen, for
Enter to play. Nil may be typed as `0`. In a replay, Enter alone is `next`.

| type | key | to |
|---|---|---|
"""


def reference():
    parts = [INTRO]
    for words in [(), *((name,) for name in COMMANDS)]:
        parts.append(
            f"## {' '.join(('spades', *words))}\n\n```text\n{spades(*words, '--help').out}```\n"
        )
    return "\n".join(parts)


def words():
    rows = []
    for word in Keyword:
        typed = dict.fromkeys([*word.usage.split(", "), *word.spellings])
        key = word.value.key.capitalize()
        rows.append(
            f"| {', '.join(f'`{each}`' for each in typed)} | {key} | {word.value.meaning} |"
        )
    return WORDS_INTRO + "\n".join(rows) + "\n"


PAGES = {"commands.md": reference, "words.md": words}

if __name__ == "__main__":
    os.environ["COLUMNS"] = "80"
    for name, write in PAGES.items():
        (DOCS / name).write_text(write(), "utf-8")
