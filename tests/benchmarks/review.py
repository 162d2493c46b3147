"""`make bench-review`: does a review find the errors, and does the engine think quickly enough?"""

import json
import os
import random
import subprocess
import sys
import tempfile
from itertools import count, islice, pairwise
from pathlib import Path
from statistics import fmean, quantiles
from time import process_time

from spades_cli import engine
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Grade, grade_of
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import Level
from spades_cli.game.seats import SEATS, Seat
from spades_cli.players.levels import medium
from spades_cli.techniques.equal_cards import lowest_equal
from tests.benchmarks import thinking
from tests.benchmarks.tables import SEED, is_souths_choice, onward, pool, seated, share, some_choice

MOVES, HANDS, HANDS_IN_A_ROW, EXPERTS_CHOICES = 400, 20, 5, 600
BASELINE = "1a849cd"  # which is release 1.1.0
ROOT = Path(__file__).parents[2]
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


def _timed(folder, first):
    """The seconds of some hints, and of some hands' reviews, by the release in this folder."""
    command = [sys.executable, thinking.__file__, str(first), str(first + HANDS_IN_A_ROW)]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return json.loads(subprocess.check_output(command, cwd=folder, env=environment))


def times():
    """On one core, by turns with the baseline release."""
    with tempfile.TemporaryDirectory() as baseline:
        files = subprocess.check_output(["git", "archive", BASELINE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=files, cwd=baseline, check=True)
        turns = [(_timed(baseline, n), _timed(ROOT, n)) for n in range(0, HANDS, HANDS_IN_A_ROW)]
    met = True
    for part, task in enumerate(("A hint", "A hand's review")):
        before, now = ([each for turn in turns for each in turn[n][part]] for n in (0, 1))
        ratio = fmean(now) / fmean(before)
        print(
            f"{task}: {fmean(now):.2f} s on average, {max(now):.2f} at most. "
            f"That is {ratio:.2f} of the baseline's {fmean(before):.2f} s; limit 0.5"
        )
        met &= ratio <= 0.5
    return met


def _experts_seconds(others):
    """For each of an expert's choices, in whole matches with a partner and opponents like this."""
    levels = tuple(Level.EXPERT if seat == Seat.S else others for seat in SEATS)
    start = Match.new(STANDARD, None, levels)
    for number in count():
        began = process_time()
        for before, _ in pairwise(onward(start, keyed_random(SEED, "expert", number))):
            if is_souths_choice(before):
                yield process_time() - began
            began = process_time()


def experts():
    """On one core."""
    met = True
    for name, others in (("`medium`", Level.MEDIUM), ("people", None)):
        seconds = list(islice(_experts_seconds(others), EXPERTS_CHOICES))
        slow = quantiles(seconds, n=20)[-1]
        print(
            f"An expert's choice among {name}: {fmean(seconds):.2f} s on average, "
            f"95% within {slow:.2f}, and {max(seconds):.2f} at most; limits 0.3 and 1"
        )
        met &= slow <= 0.3 and max(seconds) <= 1
    return met


if __name__ == "__main__":
    parts = {part.__name__: part for part in (times, experts, errors)}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
