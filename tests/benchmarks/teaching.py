"""`make bench-teaching`: is the playbook a ladder, has the coach one opinion, and is it true?"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from spades_cli.coach.advice import hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.explain.advice_text import reason_text, verdict_text
from spades_cli.game.dealing import keyed_random, shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level, Seating
from spades_cli.game.seats import Seat
from spades_cli.players.arena.contest import Contest, play_both_ways
from spades_cli.players.arena.report import report
from spades_cli.players.levels import PLAYERS, action_of
from spades_cli.records.presets import load_rules
from spades_cli.techniques.equal_cards import has_choice
from tests.coach.checker import faults
from tests.support import PRESETS

SEED = 2028
DEALS, REASONS = 2000, 2000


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


def a_step(purpose, number):
    """Half of these are near the end of a match, and half under other rules."""
    rng = random.Random(keyed_random(SEED, purpose, number))
    rules, standing = load_rules(rng.choice(["standard", rng.choice(PRESETS)])), Standing()
    if rng.random() < 0.5:
        score = [rules.target - rng.randint(1, 130) for _ in range(2)]
        standing = Standing(tuple(score), tuple(rng.randrange(rules.bag_limit or 9) for _ in score))
    return some_step(rng.choice(["easy", "random", "hard"]), rules, standing, purpose, number)


def contradictions(number):
    """Whether the advice, or a move called as good, is an error; and whether it is outscored."""
    view = a_step("opinion", number).before.mover
    choices, reason = hint(view)
    approved = reason.action, *reason.equals
    erred = any(judge(view, action).grade != Grade.GOOD for action in approved)
    # Near the end of a match, the chance to win is the measure.
    shown = [round(each.points if each.win is None else 100 * each.win) for each in choices]
    rivals = [
        figure for each, figure in zip(choices, shown, strict=True) if each.action not in approved
    ]
    return erred, any(figure > shown[0] for figure in rivals)


def opinion(pool):
    erred, outscored = map(
        sum, zip(*pool.map(contradictions, range(REASONS), chunksize=10), strict=True)
    )
    print(f"Of {REASONS} hints, {erred} graded as errors and {outscored} outscored (targets 0)")
    return not (erred or outscored)


def a_reason(number):
    """Hints and verdicts by turns."""
    view = (taken := a_step("reason", number)).before.mover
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
    parts = {part.__name__: part for part in (ladder, opinion, words)}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        met = [parts[name](pool) for name in sys.argv[1:] or parts]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
