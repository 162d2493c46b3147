"""This module gives the words by which the coach speaks of a side, to the player being advised.

With partners those are "your side" and "they". With none, they are "you" and a name such as "West".
"""

from spades_cli.explain.names import singular
from spades_cli.game.seats import Side
from spades_cli.game.table import View


def who(view: View, side: Side) -> str:
    """Return the side as the subject of a clause."""
    if side == view.side:
        return "your side" if side.is_team else "you"
    return "they" if side.is_team else side.label


def whom(view: View, side: Side) -> str:
    """Return the side as the object of a verb: "you", "them" or a name."""
    if side == view.side:
        return "you"
    return "them" if side.is_team else side.label


def agreeing(view: View, side: Side, verb: str) -> str:
    """Return a plural verb as it must follow `who`, such as "need" or "needs"."""
    return verb if who(view, side) in ("you", "they") else singular(verb)


def does(view: View, side: Side, verb: str) -> str:
    """Return the start of a clause, such as "your side needs", "you need" or "West needs"."""
    return f"{who(view, side)} {agreeing(view, side, verb)}"


def its_bid(view: View, side: Side) -> str:
    """Return the side's bid as it follows `who`: "its bid", "your bid" or "their bid"."""
    return {"your side": "its bid", "you": "your bid"}.get(who(view, side), "their bid")


def makes_its_bid(view: View, side: Side) -> str:
    return f"{does(view, side, 'make')} {its_bid(view, side)}"
