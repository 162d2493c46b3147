"""`make bench-teaching`: is the playbook a ladder, do errors have names, and are the words true?"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from multiprocessing import get_context

from spades_cli import engine
from spades_cli.coach.advice import hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.explain.advice_text import reason_text, verdict_text
from spades_cli.game.dealing import keyed_random, shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.ruleset import STANDARD
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level, Seating
from spades_cli.game.seats import Seat
from spades_cli.players.arena.contest import Contest, play_both_ways
from spades_cli.players.arena.report import report
from spades_cli.players.levels import PLAYERS, action_of
from spades_cli.records.presets import load_rules
from spades_cli.techniques.holdings import has_choice, lowest_equal
from tests.coach.checker import faults
from tests.support import PRESETS

SEED = 2028
DEALS, ERRORS, REASONS = 2000, 200, 2000
SCREENING, DEEP, FINALISTS = 300, 1500, 3  # the reference's layouts; the coach starts with 256
AS_GOOD = 2  # points


def ladder(pool):
    nets = []
    for preset in PRESETS:
        contest = Contest((("medium",) * 2, ("easy",) * 2), load_rules(preset), SEED, False, 1, {})
        results = pool.map(partial(play_both_ways, contest), range(DEALS), chunksize=50)
        nets.append(net := report(contest, list(results))["net"])
        print(
            f"medium against easy, {preset}: {net['mean']:+.1f} ± {net['margin']:.1f}", flush=True
        )
    return all(net["mean"] >= 10 for net in nets)


def some_step(south, rules, standing, *keys):
    """A real choice of South's, beside `hard` and against `medium`, and the move that was made."""
    seed, levels = keyed_random(SEED, *keys), ("hard", "medium", south, "medium")
    start = Match.new(rules, standing, Seating.alone(Level.MEDIUM, Level.HARD).levels)
    steps = [step(start, shuffled(rules.deck, seed, 1))]
    while (match := steps[-1].after).in_play:
        steps.append(step(match, action_of(PLAYERS[levels[match.table.turn]], match, seed)))
    own = [each for each in steps[1:] if each.seat == Seat.S and has_choice(each.before.mover)]
    return random.Random(seed).choice(own) if own else some_step(south, rules, standing, *keys, 0)


def an_error(south, number):
    """Whether it was a bid, what it cost, whether it has a sound name, and if not an aim."""
    for attempt in count():
        taken = some_step(south, STANDARD, Standing(), "error", south, number, attempt)
        if (verdict := judge(view := taken.before.mover, taken.command)).grade != Grade.GOOD:
            break
    made, advice = (lowest_equal(view, each) for each in (verdict.action, verdict.best))
    screened = engine.analyse(view, SCREENING, seed=number).ranked()[:FINALISTS]
    deep = engine.analyse(view, DEEP, list(dict.fromkeys([*screened, advice, made])), SEED + number)
    best = deep.ranked()[0]
    named = bool(verdict.technique) and deep.gain(best, advice).points <= AS_GOOD
    reason = verdict.reason
    explained = bool(
        reason.technique or reason.hinge or reason.brings or reason.comparison.decisive
    )
    return view.table.bidding, deep.gain(best, made).points, named, explained


def names(pool):
    shares = []
    for south in ("easy", "random"):
        errors = list(pool.map(partial(an_error, south), range(ERRORS)))
        bids, cards = ([e for e in errors if e[0] == bidding] for bidding in (True, False))
        shares.append(_named_share(errors))
        unexplained = sum(not explained for *_, explained in errors)
        print(
            f"Points lost by {south} with a sound name: {shares[-1]:.0%} (target 80%); "
            f"{_named_share(bids):.0%} over {len(bids)} bids, {_named_share(cards):.0%} over "
            f"{len(cards)} cards; {unexplained} show neither a name nor an aim",
            flush=True,
        )
    return min(shares) >= 0.8


def _named_share(errors):
    return sum(cost for _, cost, named, _ in errors if named) / sum(each[1] for each in errors)


def a_reason(number):
    """Hints and verdicts by turns. Half are near the end of a match, and half under other rules."""
    rng = random.Random(keyed_random(SEED, "reason", number))
    rules, standing = load_rules(rng.choice(["standard", rng.choice(PRESETS)])), Standing()
    if rng.random() < 0.5:
        score = [rules.target - rng.randint(1, 130) for _ in range(2)]
        standing = Standing(tuple(score), tuple(rng.randrange(rules.bag_limit or 9) for _ in score))
    taken = some_step(rng.choice(["easy", "random", "hard"]), rules, standing, "reason", number)
    view = taken.before.mover
    if number % 2:
        verdict = judge(view, taken.command)
        return view, verdict.reason.action, verdict_text(view, verdict)
    reason = hint(view).reason
    return view, reason.action, reason_text(view, reason)


def words(pool):
    wrong = 0
    for view, action, text in pool.map(a_reason, range(REASONS), chunksize=10):
        if found := faults(view, action, text):
            wrong += 1
            print(text, found, flush=True)
    print(f"Reasons with a false or unread statement: {wrong} of {REASONS} (target 0)")
    return not wrong


def main():
    parts = {part.__name__: part for part in (ladder, names, words)}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        met = [parts[name](pool) for name in sys.argv[1:] or parts]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
