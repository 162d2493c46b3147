"""`make bench-rating`: does the rating tell who is better, by how much, and how surely?

Each player sits South in whole matches at the default table, with `hard` for the partner, and its
hands go through the log and the coach as a person's would.
"""

import os
import random
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from statistics import fmean, linear_regression

from spades_cli import engine
from spades_cli.app.play.session import Session, new_match
from spades_cli.coach.advice import judge
from spades_cli.coach.backlog import catch_up
from spades_cli.coach.progress import LATEST, Progress
from spades_cli.coach.rating import A_DEMERIT, A_NET_POINT, NO_DEMERITS, PLACES, demerit, rating_of
from spades_cli.game.dealing import keyed_random
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import Level, Seating
from spades_cli.players.levels import PLAYERS, action_of, at_random, easy, expert, hard, medium
from spades_cli.store.log import Log
from spades_cli.techniques.bidding import count, nearest_bid
from spades_cli.techniques.equal_cards import natural
from tests.benchmarks.strength import against_medium, interval_said, mean_said
from tests.benchmarks.tables import SEED, is_souths_choice, onward, pool, seated

HANDS, EXPERTS_MATCHES = 160, 20
EVEN_WITH_MEDIUM = 1500  # the point on the fitted line that stands for a net of 0
SAMPLE, RESAMPLES, DEALS = 20, 4000, 1000


def network(view, seed):
    return natural(view, engine.ranked_priors(view)[0].action)


def miscount(view, seed):
    if view.face_down:
        return medium(view)
    return nearest_bid(view, count(view).tricks + (-1, 1)[seed % 2])


def split(bidder, player):
    return lambda view, seed: (bidder if view.table.bidding else player)(view, seed)


def sometimes(share, odd, usual):
    def player(view, seed):
        lot = random.Random(keyed_random(seed, "lot")).random()  # apart from the move's own luck
        return (odd if lot < share else usual)(view, seed)

    return player


MIXED = {
    "bids well, plays as easy": split(network, easy),
    "bids as easy, plays well": split(easy, network),
    "medium, with one card in eight at random": split(medium, sometimes(1 / 8, at_random, medium)),
    "half easy, half the network": sometimes(1 / 2, easy, network),
    "half medium, half the network": sometimes(1 / 2, medium, network),
}
# Nothing is fitted to these, nor chosen with them in view.
STRANGERS = {
    "bids as medium, plays well": split(medium, network),
    "half easy, half medium": sometimes(1 / 2, easy, medium),
    "the network, with one move in four as easy": sometimes(1 / 4, easy, network),
    "the network, with one card in six at random": split(
        network, sometimes(1 / 6, at_random, network)
    ),
    "medium, with one bid in three a trick out": split(sometimes(1 / 3, miscount, medium), medium),
}
PLAYERS.update(MIXED | STRANGERS)  # for the arena


def reviewed_hands(name):
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPADES_HOME"], played = home, 0
        log, start = Log(), new_match(STANDARD, Seating.alone(Level.MEDIUM, Level.HARD))
        while played < HANDS:
            seed = keyed_random(SEED, "rating", name, played) % 2**53
            session = Session.begin(log, [replace(start, seed=seed)])
            while played < HANDS and not session.match.over:
                own = session.awaited is not None and action_of(PLAYERS[name], session.match, seed)
                played += session.commit(own or session.next_command()).after.table.finished
        assert not any(catch_up(log, Progress.of(log).pending, threads=1))
        return Progress.of(log).hands


def hands_of(workers, names):
    return dict(zip(names, workers.map(reviewed_hands, names), strict=True))


def sampled(hands, rng, size=SAMPLE):
    return rating_of(rng.choices(hands, k=size))


def arena_net(workers, name):
    return mean_said(name, against_medium(workers, (name, name), STANDARD, DEALS))


def levels(workers):
    """Whether each level's place is what it measures, and few hands keep the levels in order."""
    hands, met = hands_of(workers, ["easy", "hard", "medium"]), True
    for level in hands:
        rating, place = rating_of(hands[level]), PLACES[level]
        print(f"{level}: {rating}, and is placed at {place}", flush=True)
        met &= abs(rating.mean - place) <= rating.margin
    rng = random.Random(SEED)
    trios = (
        [sampled(hands[n], rng).mean for n in ("easy", "medium", "hard")] for _ in range(RESAMPLES)
    )
    ordered = fmean(low < middle < high for low, middle, high in trios)
    print(f"In order from {SAMPLE} hands each: {ordered:.1%}; target 90%")
    return met and ordered >= 0.9


def experts_leads(number):
    """Hand by hand in one of expert's matches, how much higher its moves rate than hard's would."""
    leads, player = Counter(), lru_cache(maxsize=1)(expert)  # Each move is asked for twice.
    for match in onward(seated(), seed := keyed_random(SEED, "lead", number), player):
        if is_souths_choice(match):
            moves = (action_of(each, match, seed) for each in (hard, player))
            hards, own = (demerit(judge(match.mover, move)) for move in moves)
            leads[match.number] += A_DEMERIT * (hards - own)
    return list(leads.values())


def lead(workers):
    """Both are judged in the same positions, since the luck of separate deals can hide the gap."""
    leads = list(chain(*workers.map(experts_leads, range(EXPERTS_MATCHES))))
    placed = PLACES[Level.EXPERT] - PLACES[Level.HARD]
    mean, margin = interval_said(f"expert is placed {placed} above hard, and measures", leads)
    return abs(mean - placed) <= margin


def scale(workers):
    """The line from demerits to results in the arena, and whether the rating's line is near it.

    The levels' demerits are those of their places, which `levels` checks.
    """
    names = ["easy", "medium", "hard"]
    demerits = [(NO_DEMERITS - PLACES[name]) / A_DEMERIT for name in names]
    for name, hands in hands_of(workers, MIXED).items():
        names.append(name)
        demerits.append(fmean(sum(map(demerit, tries)) for tries in hands))
    places = [EVEN_WITH_MEDIUM + A_NET_POINT * arena_net(workers, name) for name in names]
    slope, intercept = linear_regression(demerits, places)
    print(f"The best line: {intercept:.0f}, less {-slope:.0f} for each demerit")
    gaps = [intercept + slope * each - (NO_DEMERITS - A_DEMERIT * each) for each in demerits]
    print(f"The rating's line is at most {max(map(abs, gaps)):.0f} from it; limit 100")
    for name, each, place in zip(names, demerits, places, strict=True):
        print(f"  {name}: rated {NO_DEMERITS - A_DEMERIT * each:.0f}, and plays at {place:.0f}")
    return max(map(abs, gaps)) <= 5 * A_NET_POINT


def strangers(workers):
    met, rng = True, random.Random(SEED)
    for name, hands in hands_of(workers, STRANGERS).items():
        net, rating = arena_net(workers, name), rating_of(hands)
        predicted = (rating.mean - EVEN_WITH_MEDIUM) / A_NET_POINT
        print(f"  {rating} predicts {predicted:+.1f}; limit 5 either way")
        met &= abs(predicted - net) <= 5
        for size in (5, SAMPLE, LATEST):
            samples = [sampled(hands, rng, size) for _ in range(RESAMPLES)]
            held = fmean(abs(each.mean - rating.mean) <= each.margin for each in samples)
            print(f"  from {size} hands the margin holds {held:.1%} of the time", flush=True)
            met &= held >= 0.92 and (held <= 0.99 or size < SAMPLE)
    return met


if __name__ == "__main__":
    parts = {part.__name__: part for part in (levels, lead, scale, strangers)}
    with pool() as workers:
        met = [parts[name](workers) for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
