"""This module turns a button into text for a terminal: what to type, or a shell command."""

import re

from spades_cli.button import Button

_COMMANDS = {
    r"match": "play",
    r"match (\d+)": r"play --match \1",
    r"match solo": "play --rules solo",
    r"match (\w+)": r"play --level \1",
    r"host (\d+)": r"host --match \1",
    r"pad (\d+)": r"pad --match \1",
    r"standings": "pad --standings",
    r"learn": "explain",
    r"learn (\w+)": r"explain --course \1",
    r"explain": "explain --list",
    r"(explain|history|stats) (all|review)": r"\1 --\2",
    r"drill (.+)": r"drill --theme \1",
    r"themes": "drill --list",
    r"settings(.*)": r"config\1",
}
"""This maps what is typed inside the program to the shell command that does the same.

Anything that fits no pattern, like `replay 12`, is the same in both.
"""


def worded(button: Button) -> str:
    """Return a button's label and what to type for it.

    >>> worded(Button("Practise it", "drill bags"))
    'Practise it: `spades drill --theme bags`'
    """
    if button.works_here:
        return f"{button.label}: `{button.words}`"
    for pattern, command in _COMMANDS.items():
        if found := re.fullmatch(pattern, button.words):
            return f"{button.label}: `spades {found.expand(command)}`"
    return f"{button.label}: `spades {button.words}`"
