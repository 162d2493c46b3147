"""Writes docs/commands.md from `--help`."""

import os
from pathlib import Path

from spades_cli.cli.app import app
from tests.support import spades

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
INTRO = """# Command reference

`make docs` writes this page from `--help`.

Exit status: 0 done; 1 refused or failed, with one message on standard error;
2 bad usage; 130 Ctrl-C.
"""


def reference():
    parts = [INTRO]
    for words in [(), *((command.name,) for command in app.registered_commands)]:
        parts.append(
            f"## {' '.join(('spades', *words))}\n\n```text\n{spades(*words, '--help').out}```\n"
        )
    return "\n".join(parts)


if __name__ == "__main__":
    os.environ["COLUMNS"] = "80"
    PAGE.write_text(reference(), "utf-8")
