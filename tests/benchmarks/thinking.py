"""Part of `make bench-review`: print the seconds that hints and reviews take, in some hands.

It is also run in a copy of an earlier release, so it uses only names that both have.
"""

import json
import sys
from time import process_time

from spades_cli.coach.advice import hint, judge
from spades_cli.game.dealing import keyed_random
from spades_cli.game.match import step
from spades_cli.players.levels import PLAYERS
from tests.benchmarks.tables import SEED, is_souths_choice, seated

medium = PLAYERS["medium"]


def seconds(think, *keys):
    """For each of South's choices in a hand. `medium` plays it, so that any release meets them."""
    match, found = seated(), []
    match = step(match, match.next_deal(keyed_random(SEED, *keys))).after
    while match.in_play:
        move = medium(match.mover, 0)
        if is_souths_choice(match):
            began = process_time()
            think(match.mover, move)
            found.append(process_time() - began)
        match = step(match, move).after
    return found


if __name__ == "__main__":
    hands = json.load(sys.stdin)
    seconds(judge, "loading the networks")
    hints = [each for n in hands for each in seconds(lambda view, _: hint(view), "hints", n)]
    print(json.dumps([hints, [sum(seconds(judge, "reviews", n)) for n in hands]]))
