"""This module splits a file in Portable Bridge Notation (PBN) 2.1 into its games.

A game is one deal, described by tags like `[Dealer "N"]`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spades_cli.errors import SpadesError

LOOKS_LIKE = re.compile(r'(?:^|[\r\n])[ \t]{0,40}\[[ \t]*\w+\s+"')
"""This matches a line that starts like `[Dealer "`, which marks a file as PBN and not TOML."""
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
"""These PBN tags affect the hand, so a malformed one is an error. Others can be skipped."""


class Tag(NamedTuple):
    """A tag is one entry of a PBN file, like `[Dealer "N"]`, with any words that follow it."""

    value: str
    section: list[str]
    """These are the words between this tag and the next."""


@dataclass
class Game:
    """A game is PBN's word for one deal and its tags. It starts at this `line` of the file."""

    line: int
    tags: dict[str, Tag] = field(default_factory=dict)
    """The tags are kept by name, in lower case."""

    def value(self, name: str) -> str:
        """Return the value of the tag with this name, or "" if it is absent or unknown ("?")."""
        return self.tags[name].value if name in self.tags and self.tags[name].value != "?" else ""


def read_games(text: str) -> tuple[list[Game], list[int]]:
    """Return the games in a PBN file, and the line numbers of any deals that are commented out."""
    text = re.sub(r"\r\n?", "\n", text)
    games: list[Game] = []
    commented = []
    tag = Tag("", [])
    game_ended = True
    for token, line, after_blank in _tokens(text):
        if after_blank:
            game_ended = True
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
        elif (game_ended and token[0].startswith('"')) or _BARE_DEAL.match(token[0]):
            # This tag has lost its bracket. An empty game gets its line reported to the user.
            games.append(Game(line))
        elif token["word"]:
            tag.section.append(token[0])
        elif token["tag"]:
            # A file that lacks its blank lines would otherwise lose every deal but one.
            if game_ended or (name in _ONCE_A_GAME and name in games[-1].tags):
                games.append(Game(line))
            game_ended = False
            tag = Tag(re.sub(r'\\(["\\])', r"\1", token["value"]).strip(), [])
            games[-1].tags.setdefault(name, tag)
    _inherit(games)
    return games, commented


def _tokens(text: str) -> Iterator[tuple[re.Match[str], int, bool]]:
    """Yield each token with its line number, and whether a blank line comes before it.

    In a file that is double-spaced throughout, it takes two blank lines to count as one.
    """
    double_spaced = not re.search(r"\S[^\S\n]*+\n[^\S\n]*+\S", text)
    usual_gap = 2 if double_spaced else 1
    line = 1
    end = 0
    for token in _TOKEN.finditer(text):
        gap = text.count("\n", end, token.start())
        yield token, line + gap, gap > usual_gap
        line += gap + token[0].count("\n")
        end = token.end()


def _inherit(games: list[Game]) -> None:
    """Fill in the tag values that PBN lets a game copy from earlier games in the file.

    `#` repeats the tag's last value, and `##text` holds for every game until it is replaced.
    """
    last: dict[str, str] = {}
    carried: dict[str, Tag] = {}
    for game in games:
        for name, (value, section) in game.tags.items():
            if value.startswith("##") and name in (*_NEEDED, *_ONCE_A_GAME):
                carried[name] = Tag(value[2:], [])
            elif value != "#":
                carried.pop(name, None)
            last[name] = last.get(name, "") if value == "#" else value.removeprefix("##")
            game.tags[name] = Tag(last[name], section)
        game.tags = carried | game.tags
