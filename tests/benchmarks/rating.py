"""`make bench-rating`: does the rating tell who is better, by how much, and how surely?

Each player sits South in whole matches at the default table, with `hard` for the partner, and its
hands go through the log and the background reviewer as a person's would.
"""

import os
import random
import sys
import tempfile
from dataclasses import replace
from functools import partial
from statistics import fmean

from spades_cli import engine
from spades_cli.app.session import Session, new_match
from spades_cli.coach.background import catch_up
from spades_cli.coach.progress import LATEST, Progress
from spades_cli.coach.rating import A_NET_POINT, PLACES, rating_of
from spades_cli.game.dealing import keyed_random
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import Level, Seating
from spades_cli.players.easy import easy
from spades_cli.players.levels import PLAYERS, action_of, at_random
from spades_cli.players.medium import medium
from spades_cli.store.log import Log
from spades_cli.techniques.holdings import natural
from tests.benchmarks.strength import against_medium, mean_said
from tests.benchmarks.tables import SEED, pool

LEVEL_HANDS = {"easy": 160, "medium": 160, "hard": 80, "expert": 40}
SAMPLE, RESAMPLES, DEALS = 20, 4000, 2000


def network(view, seed):
    return natural(view, engine.instinct(view)[0].action)


def split(bidder, player):
    return lambda view, seed: (bidder if view.table.bidding else player)(view, seed)


def sometimes(share, odd, usual):
    return lambda view, seed: (odd if random.Random(seed).random() < share else usual)(view, seed)


MIXED = {
    "bids well, plays as easy": split(network, easy),
    "bids as easy, plays well": split(easy, network),
    "medium, with one card in eight at random": split(medium, sometimes(1 / 8, at_random, medium)),
    "half easy, half the network": sometimes(1 / 2, easy, network),
    "half medium, half the network": sometimes(1 / 2, medium, network),
}
PLAYERS.update(MIXED)  # for the arena


def reviewed_hands(name, count):
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPADES_HOME"], played = home, 0
        log, start = Log(), new_match(STANDARD, Seating.alone(Level.MEDIUM, Level.HARD))
        while played < count:
            seed = keyed_random(SEED, "rating", name, played) % 2**53
            session = Session.begin(log, [replace(start, seed=seed)])
            while played < count and not session.match.over:
                own = session.awaited is not None and action_of(PLAYERS[name], session.match, seed)
                played += session.commit(own or session.next_command()).after.table.finished
        catch_up()
        return Progress.of(log).hands


def sampled(hands, rng, size=SAMPLE):
    return rating_of(rng.choices(hands, k=size))


def levels(workers):
    """These are what the scale and the margin are fitted to."""
    hands = dict(
        zip(
            LEVEL_HANDS, workers.map(reviewed_hands, LEVEL_HANDS, LEVEL_HANDS.values()), strict=True
        )
    )
    for name, some in hands.items():
        print(f"{name}: {rating_of(some)}; stated place {PLACES[name]}", flush=True)
    for name, deals in (("easy", DEALS), ("hard", DEALS // 2)):
        mean_said(f"{name} in the arena", against_medium(workers, (name, name), STANDARD, deals))
    rng = random.Random(SEED)
    trios = (
        [sampled(hands[n], rng).mean for n in ("easy", "medium", "hard")] for _ in range(RESAMPLES)
    )
    ordered = fmean(low < middle < high for low, middle, high in trios)
    print(f"In order from {SAMPLE} hands each: {ordered:.1%}; target 90%")
    return ordered >= 0.9


def mixed(workers):
    met, rng = True, random.Random(SEED)
    for name, hands in zip(
        MIXED, workers.map(partial(reviewed_hands, count=LATEST), MIXED), strict=True
    ):
        net = mean_said(name, against_medium(workers, (name, name), STANDARD, DEALS))
        rating = rating_of(hands)
        predicted = (rating.mean - PLACES[Level.MEDIUM]) / A_NET_POINT
        print(f"  {rating} predicts {predicted:+.1f}; limit 5 either way")
        met &= abs(predicted - net) <= 5
        for size in (5, SAMPLE, LATEST):
            samples = [sampled(hands, rng, size) for _ in range(RESAMPLES)]
            held = fmean(abs(each.mean - rating.mean) <= each.margin for each in samples)
            print(f"  from {size} hands the margin holds {held:.1%} of the time", flush=True)
            met &= held >= 0.92 and (held <= 0.99 or size < SAMPLE)
    return met


if __name__ == "__main__":
    parts = {part.__name__: part for part in (levels, mixed)}
    with pool() as workers:
        met = [parts[name](workers) for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
