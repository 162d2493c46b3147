"""What the engine's benchmarks share: tables, positions at them, and a pool of workers."""

import random
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from multiprocessing import get_context
from statistics import fmean

from spades_cli.game.actions import Bid
from spades_cli.game.dealing import keyed_random
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import zero_standing_with_bids
from spades_cli.game.seating import Level, Seating
from spades_cli.game.seats import Seat
from spades_cli.players.levels import PLAYERS, action_of, medium
from spades_cli.techniques.bidding import count, nearest_bid
from spades_cli.techniques.equal_cards import has_choice
from spades_cli.techniques.nil import may_try_nil

SEED = 2031


def pool():
    return ProcessPoolExecutor(mp_context=get_context("spawn"))


def seated(opponents=Level.MEDIUM, rules=STANDARD):
    """The default table, with `hard` for the partner."""
    seating = Seating.alone(opponents, Level.HARD, form=rules.form)
    return Match.new(rules, zero_standing_with_bids(rules), seating.levels)


def is_weak(view):
    return count(view).tricks <= 2


def bold(view, seed):
    """Someone who bids nil on a weak hand, and two too many on any other."""
    if view.face_down or not view.table.bidding:
        return medium(view)
    if is_weak(view) and may_try_nil(view):
        return Bid(view.seat, 0)
    return nearest_bid(view, count(view).tricks + 2)


def onward(match, seed, person=medium):
    """Every later position of the match. The engine is not told how the person plays."""
    while not match.over:
        player = PLAYERS.get(match.table.levels[match.table.turn], person)
        command = action_of(player, match, seed) if match.in_play else match.next_deal(seed)
        yield (match := step(match, command).after)


def is_souths_choice(match):
    view = match.mover
    return match.in_play and view.seat == Seat.S and not view.face_down and has_choice(view)


def some_choice(start, *keys, tricks=range(13), person=medium):
    """One of South's in a fresh hand, each in a deal of its own, and that deal's seed."""
    seed = keyed_random(SEED, *keys)
    trick = random.Random(seed).choice(tricks)
    for match in onward(start, seed, person):
        if not match.in_play or len(match.table.tricks) > trick:
            break
        wanted = len(match.table.tricks) == trick and (match.table.playing or seed % 2)
        if wanted and is_souths_choice(match):
            return match, seed
    return some_choice(start, *keys, 0, tricks=tricks, person=person)


def share(results):
    """With its 95% interval, by Wilson's rule."""
    n, mean = len(results), fmean(results)
    middle, half = mean + 1.92 / n, 1.96 * sqrt(mean * (1 - mean) / n + 0.96 / n**2)
    low, high = ((middle + way * half) / (1 + 3.84 / n) for way in (-1, 1))
    return f"{mean:.1%} of {n} ({max(low, 0):.0%} to {high:.0%})"
