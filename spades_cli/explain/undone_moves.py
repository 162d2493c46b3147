"""This module describes the moves that a rewind would take back, without naming hidden cards."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from spades_cli.explain.names import Names
from spades_cli.game.actions import Claim, Pass, Play, Resign
from spades_cli.game.cards import show
from spades_cli.game.dealing import Deal
from spades_cli.game.english import counted, listed, players_in_words
from spades_cli.game.match import Step

MOST_CARDS_NAMED = 2


def undone_text(steps: Sequence[Step], names: Names = Names()) -> str:
    """Describe the moves and deals that a rewind would take back, in the order they happened.

    An example is "West's bid, 5 cards played and the score of hand 2".
    """
    hands = [list(hand) for _, hand in groupby(steps, lambda step: step.after.number)]
    parts: list[str] = []
    for is_whole, run in groupby(hands, _is_whole_hand):
        some = list(run)
        first, last = some[0][0].after.number, some[-1][0].after.number
        if not is_whole:
            parts += [part for hand in some for part in _parts(hand, names)]
        elif first == last:
            parts.append(f"all of hand {first}")
        else:
            parts.append(f"all of hands {first} to {last}")
    return listed(parts)


def _is_whole_hand(steps: list[Step]) -> bool:
    return isinstance(steps[0].command, Deal) and steps[-1].after.table.finished


def _parts(steps: list[Step], names: Names) -> Iterator[str]:
    """Yield phrases such as "West's bid" or "5 cards played" for some moves from a single hand."""
    bidders = [step.seat for step in steps if step.move and step.before.table.bidding]
    if len(bidders) == len((form := steps[0].after.table.form).seats):
        yield f"all {players_in_words(form)} bids"
    else:
        yield from (f"{names.whose(seat)} bid" for seat in bidders)
    yield from (f"{names.whose(step.seat)} pass" for step in steps if isinstance(step.move, Pass))
    plays = [step.move for step in steps if isinstance(step.move, Play)]
    if len(plays) > MOST_CARDS_NAMED:
        yield f"{counted(len(plays), 'card')} played"
    else:
        yield from (f"{names.whose(seat)} {show(card)}" for seat, card in plays)
    for step in steps:
        if isinstance(step.command, Claim | Resign):
            deed = "claim" if isinstance(step.command, Claim) else "resignation"
            yield f"{names.whose(step.seat)} {deed}"
    if steps[-1].after.table.finished:
        yield f"the score of hand {steps[-1].after.number}"
