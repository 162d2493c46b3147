"""`make bench-review`: does a review find the errors, and does the engine think quickly enough?"""

import random
import sys
from itertools import takewhile
from statistics import fmean, quantiles
from time import process_time

from spades_cli import engine
from spades_cli.coach.advice import hint, judge
from spades_cli.coach.findings import Grade, grade_of
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.players.levels import expert, medium
from spades_cli.techniques.equal_cards import lowest_equal
from tests.benchmarks.tables import SEED, is_souths_choice, onward, pool, seated, share, some_choice

MOVES, HANDS = 400, 20
SCREENING, LOOKS = 400, (9000, 18000, 18000)  # layouts, and then layouts times tricks left


def cost_and_flag(number):
    """Of a card in tricks 1 to 10: the playbook's in a third of them, and otherwise any."""
    match, seed = some_choice(seated(), "flagging", number, tricks=range(10))
    if not (view := match.mover).table.playing:
        return cost_and_flag((number, 0))
    action = random.Random(seed).choice(legal_actions(view)) if seed % 3 else medium(view)
    return true_cost(view, lowest_equal(view, action)), judge(view, action).grade != Grade.GOOD


def true_cost(view, made):
    """By a search of its own, with about ten times the layouts that a review uses."""
    deep = engine.analyse(view, SCREENING, seed=SEED)
    for look in LOOKS:
        rivals = deep.contenders(3)
        most = max(deep.gain(each, made).at_most for each in rivals)
        if look != LOOKS[0] and grade_of(deep.gain(rivals[0], made).at_least) == grade_of(most):
            break
        deep = deep.only([*rivals, made]).deepened(look // view.table.tricks_left)
    return deep.gain(deep.ranked()[0], made).points


def errors():
    with pool() as workers:
        moves = list(workers.map(cost_and_flag, range(MOVES)))
    big, small, none = (
        [flagged for cost, flagged in moves if low <= cost < high]
        for low, high in ((12, 1000), (4, 12), (-1000, 1))
    )
    print(f"Errors of 12 or more flagged: {share(big)}; target 95%")
    print(f"Errors from 4 to 12 flagged: {share(small)}; target 70%")
    print(f"Moves that cost under 1 flagged: {share(none)}; target under 2%")
    return fmean(big) >= 0.95 and fmean(small) >= 0.7 and fmean(none) < 0.02


def _seconds(think, purpose):
    """For each of South's choices, hand by hand."""
    for number in range(HANDS):
        hand = takewhile(lambda m: m.in_play, onward(seated(), keyed_random(SEED, purpose, number)))
        seconds = []
        for match in filter(is_souths_choice, hand):
            began = process_time()
            think(match.mover)
            seconds.append(process_time() - began)
        yield seconds


def times():
    """On one core."""
    experts, hints = (
        [each for hand in _seconds(think, think.__name__) for each in hand]
        for think in (expert, hint)
    )
    reviews = list(map(sum, _seconds(lambda view: judge(view, medium(view)), "reviews")))
    slow = quantiles(experts, n=20)[-1]
    print(
        f"An expert's choice: {fmean(experts):.2f} s on average, 95% within {slow:.2f}; limit 0.5"
    )
    print(f"A hint: {fmean(hints):.2f} s on average, {max(hints):.2f} at most; limit 0.5")
    print(
        f"A hand's review: {fmean(reviews):.1f} s on average, {max(reviews):.1f} at most; limit 4"
    )
    return slow <= 0.5 and max(hints) <= 0.5 and max(reviews) <= 4


if __name__ == "__main__":
    parts = {part.__name__: part for part in (times, errors)}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
