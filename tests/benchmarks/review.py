"""`make bench-review`: does a review find the errors, and does the engine think quickly enough?"""

import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, islice, pairwise
from math import inf
from pathlib import Path
from statistics import fmean, quantiles
from time import process_time

from spades_cli import engine
from spades_cli.coach.findings import grade_of
from spades_cli.game.dealing import keyed_random
from spades_cli.game.legality import legal_actions
from spades_cli.game.match import Match
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.seating import Level
from spades_cli.game.seats import SEATS, Seat
from spades_cli.players.levels import medium
from spades_cli.techniques.equal_cards import lowest_equal
from tests.benchmarks import flagging, thinking
from tests.benchmarks.tables import SEED, is_souths_choice, onward, pool, seated, share, some_choice

MOVES, HANDS, HANDS_IN_A_ROW, EXPERTS_CHOICES = 1000, 20, 5, 600
BASELINE = "1a849cd"  # which is release 1.1.0
ROOT = Path(__file__).parents[2]
SCREENING, LOOKS = 400, (9000, 18000, 18000)  # layouts, and then layouts times tricks left


@contextmanager
def baseline_release():
    """Give a folder that holds it."""
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", BASELINE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)
        yield folder


def answer_of(script, folder, question):
    """Run a script with the release in this folder. It reads JSON, and prints JSON."""
    command, environment = [sys.executable, script.__file__], {"PYTHONPATH": str(folder)}
    answer = subprocess.check_output(
        command, input=json.dumps(question), text=True, cwd=folder, env=os.environ | environment
    )
    return json.loads(answer)


def card_and_cost(number):
    """Of a card in tricks 1 to 10: the playbook's in a third of them, and otherwise any.

    The card is given as its deal's seed, the bids, and the cards played, of which it is the last.
    """
    match, seed = some_choice(seated(), "errors", number, tricks=range(10))
    if not (view := match.mover).table.playing:
        return card_and_cost((number, 0))
    action = random.Random(seed).choice(legal_actions(view)) if seed % 3 else medium(view)
    cards = [play.card for play in (*view.table.plays, action)]
    return (seed, view.table.bids, cards), true_cost(view, lowest_equal(view, action))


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


def _flags_by_cost(label, flags, costs):
    """Print the share that is flagged of large errors, small ones and good cards. Return each."""
    bands = {"12 or more": (12, inf), "4 to 12": (4, 12), "under 1": (-inf, 1)}
    found = [
        [flag for flag, cost in zip(flags, costs, strict=True) if low <= cost < high]
        for low, high in bands.values()
    ]
    for band, flagged in zip(bands, found, strict=True):
        print(f"{label} flags {sum(flagged)} that cost {band}: {share(flagged)}")
    return list(map(fmean, found))


def errors():
    """Both releases review the same cards."""
    with pool() as workers:
        cards, costs = zip(*workers.map(card_and_cost, range(MOVES)), strict=True)
    with baseline_release() as baseline, ThreadPoolExecutor() as threads:
        before, now = threads.map(lambda each: answer_of(flagging, each, cards), (baseline, ROOT))
    large_before, small_before, _ = _flags_by_cost("The baseline", before, costs)
    large, small, false = _flags_by_cost("The review", now, costs)
    print("The targets are 95%, 70% and under 2%, and as many errors as the baseline")
    return large >= max(0.95, large_before) and small >= max(0.7, small_before) and false < 0.02


def times():
    """On one core, by turns with the baseline release."""
    with baseline_release() as baseline:
        turns = [
            [
                answer_of(thinking, each, [*range(n, n + HANDS_IN_A_ROW)])
                for each in (baseline, ROOT)
            ]
            for n in range(0, HANDS, HANDS_IN_A_ROW)
        ]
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
