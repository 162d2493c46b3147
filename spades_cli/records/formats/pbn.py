"""The syntax of Portable Bridge Notation 2.1: a file is games, and a game is tags."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spades_cli.errors import SpadesError

LOOKS_LIKE = re.compile(r'(?:^|[\r\n])[ \t]{0,40}\[[ \t]*\w+\s+"')
_OPENING = r'\[\s*+\w++\s*+"'
_TOKEN = re.compile(
    rf"""(?P<tag>\[\s*+(?P<name>\w++)\s*+"
            (?P<value>(?:\\.|[^"\\\n])*+(?="\s*+\])
                    | (?:(?!{_OPENING}).)*?)  # as some programs write it, with bare quotes inside
            "\s*+\])
      | (?P<faulty>\[\s*+(?P<meant>\w*)(?:(?!{_OPENING}).)*+)
      | (?P<comment>\{{[^}}]*+\}}?)
      | (?P<remark>;.*|^%.*)
      | (?P<word>"(?:\\.|[^"\\\n])*+"?|[^\s\[{{;,"]+)""",
    re.VERBOSE | re.MULTILINE,
)
_DEAL_TAG = re.compile(r'\[\s*+deal\s*+"', re.IGNORECASE)
_BARE_DEAL = re.compile(r'"[NESW]:', re.IGNORECASE)
_ONCE_A_GAME = ("event", "board", "dealer", "deal")
_NEEDED = ("deal", "dealer", "auction", "play", "gamecode", "gameoptionsjson")
"""A fault in any other tag cannot change the hand, so it is passed over."""


class Tag(NamedTuple):
    value: str
    section: list[str]
    """The words between this tag and the next."""


@dataclass
class Game:
    line: int
    tags: dict[str, Tag] = field(default_factory=dict)
    """By name, in lower case."""

    def value(self, name: str) -> str:
        """Empty if it is absent or unknown."""
        return self.tags[name].value if name in self.tags and self.tags[name].value != "?" else ""


def read_games(text: str) -> tuple[list[Game], list[int]]:
    """The games, and the line of each comment that has a deal inside it."""
    text = re.sub(r"\r\n?", "\n", text)
    games: list[Game] = []
    commented, tag, ended = [], Tag("", []), True
    for token, line, after_blank in _tokens(text):
        ended = ended or after_blank
        name = (token["name"] or token["meant"] or "").lower()
        if token["comment"] and not token[0].endswith("}"):
            raise SpadesError(f"line {line}: The comment that {{ opens here is never closed.")
        if token["faulty"] and name in _NEEDED:
            raise SpadesError(
                f'line {line}: A tag is written [Name "value"], not {token[0][:60]!r}.'
            )
        if (token["comment"] or token["remark"]) and _DEAL_TAG.search(token[0]):
            commented.append(line)
        elif token["faulty"]:
            tag = Tag("", [])
        elif (ended and token[0].startswith('"')) or _BARE_DEAL.match(token[0]):
            games.append(Game(line))  # a tag that lost its bracket
        elif token["word"]:
            tag.section.append(token[0])
        elif token["tag"]:
            # A file that lacks its blank lines would otherwise lose every deal but one.
            if ended or (name in _ONCE_A_GAME and name in games[-1].tags):
                games.append(Game(line))
            tag, ended = Tag(re.sub(r'\\(["\\])', r"\1", token["value"]).strip(), []), False
            games[-1].tags.setdefault(name, tag)
    _inherit(games)
    return games, commented


def _tokens(text: str) -> Iterator[tuple[re.Match[str], int, bool]]:
    """Each with its line, and whether a blank line comes before it."""
    double_spaced = not re.search(r"\S[^\S\n]*+\n[^\S\n]*+\S", text)
    line, end = 1, 0
    for token in _TOKEN.finditer(text):
        gap = text.count("\n", end, token.start())
        yield token, line + gap, gap > 1 + double_spaced
        line, end = line + gap + token[0].count("\n"), token.end()


def _inherit(games: list[Game]) -> None:
    """`#` repeats the tag's last value, and `##text` stands in every game until it is replaced."""
    last: dict[str, str] = {}
    standing: dict[str, Tag] = {}
    for game in games:
        for name, (value, section) in game.tags.items():
            if value.startswith("##") and name in (*_NEEDED, *_ONCE_A_GAME):
                standing[name] = Tag(value[2:], [])
            elif value != "#":
                standing.pop(name, None)
            last[name] = last.get(name, "") if value == "#" else value.removeprefix("##")
            game.tags[name] = Tag(last[name], section)
        game.tags = standing | game.tags
