"""Small pieces of English that refusals, notes and reasons share."""

from collections.abc import Iterable
from difflib import get_close_matches

from spades_cli.game.cards import Card, show


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def cards_listed(cards: Iterable[Card], last: str = "and") -> str:
    return listed(map(show, cards), last)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "es" if noun.endswith("ch") else "s")


def some(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}"


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence to follow "no such thing", or nothing when no name is close."""
    close = get_close_matches(typed[:80], list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""
