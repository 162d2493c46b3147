"""These functions build small pieces of English for messages, such as lists and plurals."""

from collections.abc import Iterable
from difflib import get_close_matches

from spades_cli.game.cards import RANK_NAMES, Card, show
from spades_cli.game.form import Form


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join one or more items as "a, b and c", with `last` as the word before the final one."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def cards_listed(cards: Iterable[Card], last: str = "and") -> str:
    """Join one or more cards as people read them, such as "A♠, K♥ and 2♣"."""
    return listed(map(show, cards), last)


def counted(number: int, noun: str) -> str:
    """Return the number with its noun, such as "1 trick" or "3 tricks"."""
    if abs(number) == 1:
        return f"{number} {noun}"
    if noun.endswith("ry"):
        return f"{number} {noun[:-1]}ies"
    ending = "es" if noun.endswith("ch") else "s"
    return f"{number} {noun}{ending}"


def some(number: int, noun: str) -> str:
    """Return the number with its noun, such as "1 trick", "3 tricks" or, for 0, "no trick"."""
    return counted(number, noun) if number else f"no {noun}"


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the closest known name, or "" if none is close."""
    close = get_close_matches(typed[:80], list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def players_in_words(form: Form) -> str:
    """Return "three" or "four", for the number of players."""
    return RANK_NAMES[str(len(form.seats))]
