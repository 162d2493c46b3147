"""Part of `make bench-review`: print whether a review calls each of some cards an error.

It is also run in a copy of an earlier release, so it uses only names that both have.
"""

import json
import sys

from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Grade
from spades_cli.game.actions import Bid, Play
from spades_cli.game.match import step
from tests.benchmarks.tables import seated


def is_flagged(seed, bids, cards):
    """Of the last of these cards, which were played in the deal that the seed gives."""
    match = seated()
    match = step(match, match.next_deal(seed)).after
    for seat in match.table.bid_order:
        match = step(match, Bid(seat, bids[seat])).after
    for card in cards:
        last = step(match, Play(match.table.turn, card))
        match = last.after
    return judge(last.before.mover, last.move).grade != Grade.GOOD


if __name__ == "__main__":
    print(json.dumps([is_flagged(*each) for each in json.load(sys.stdin)]))
