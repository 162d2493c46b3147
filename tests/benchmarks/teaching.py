"""`make bench-teaching`: is the playbook a ladder, has the coach one opinion, and is it true?"""

import random
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from itertools import chain
from multiprocessing import get_context
from statistics import fmean

from spades_cli import engine
from spades_cli.coach.advice import guesses_at, hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.coach.hand_reading import readings
from spades_cli.explain.advice_text import reason_text, verdict_text
from spades_cli.game.dealing import keyed_random, shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.scoring import Standing
from spades_cli.game.seating import Level, Seating
from spades_cli.game.seats import Seat
from spades_cli.players.arena.contest import Contest, play_from_each_side
from spades_cli.players.arena.report import report
from spades_cli.players.levels import PLAYERS, action_of
from spades_cli.records.presets import load_rules
from spades_cli.techniques.equal_cards import has_choice, lowest_equal
from spades_cli.techniques.playbook import FAMILIES
from spades_cli.techniques.technique import Family
from tests.benchmarks.tables import share
from tests.coach.checker import faults
from tests.support import PRESETS

SEED = 2028
DEALS, REASONS, CHECKING_LAYOUTS = 2000, 2000, 600


def ladder(pool):
    nets = []
    for preset in PRESETS:
        contest = Contest((("medium",) * 2, ("easy",) * 2), load_rules(preset), SEED, False, 1, {})
        results = pool.map(partial(play_from_each_side, contest), range(DEALS), chunksize=50)
        nets.append(net := report(contest, list(results))["net"])
        print(
            f"medium against easy, {preset}: {net['mean']:+.1f} ± {net['margin']:.1f}", flush=True
        )
    return all(net["mean"] >= 10 for net in nets)


def some_step(south, rules, standing, *keys):
    """A real choice of South's, beside `hard` and against `medium`, and the move that was made."""
    seed, levels = keyed_random(SEED, *keys), ("hard", "medium", south, "medium")
    start = Match.new(rules, standing, Seating.alone(Level.MEDIUM, Level.HARD).levels)
    steps = [step(start, shuffled(rules, seed, 1))]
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
    view = a_step("causes", number).before.mover
    choices, reason = hint(view)
    approved = reason.action, *reason.equals
    erred = any(judge(view, action).grade != Grade.GOOD for action in approved)
    # Near the end of a match, the chance to win is the measure.
    shown = [round(each.points if each.win is None else 100 * each.win) for each in choices]
    rivals = [
        figure for each, figure in zip(choices, shown, strict=True) if each.action not in approved
    ]
    return erred, any(figure > shown[0] for figure in rivals)


def _is_for(technique, view, goal):
    """Whether a technique of card play is meant to gain on this goal, going by its chapter."""
    family = FAMILIES[technique]
    nils = {Family.NIL: [view.seat], Family.COVERING: [view.partner]}
    nils[Family.ATTACKING] = view.rival.seats
    if family in nils or goal.seat is not None:
        return goal.seat in nils.get(family, ())
    is_for_bags = family is Family.BAGS or technique == "duck-when-safe"
    return is_for_bags == (goal.rule == Rule.BAGS and view.table.bags_cost)


def is_misnamed(number):
    """Whether a card's technique is named, and a fresh search finds that more is gained otherwise.

    That is so if its own goals gain nothing, or if another kind of goal surely gains more.
    """
    view, reason, _ = a_reason(number)
    if not (reason.technique and view.table.playing):
        return None
    moves = [lowest_equal(view, choice.action) for choice in reason.comparison[:2]]
    analysis = engine.analyse(view, CHECKING_LAYOUTS, moves, SEED)
    pairs = list(zip(*map(analysis.playouts, moves), strict=True))
    gains = defaultdict(lambda: [0.0] * len(pairs))
    for place, (better, worse) in enumerate(pairs):
        for goal in better.worth:
            kind = _is_for(reason.technique, view, goal) or (goal.rule, goal.seat)
            gains[kind][place] += better.worth[goal] - worse.worth[goal]
    own, weights = gains.pop(True), [better.weight for better, _ in pairs]

    def surely_exceeds(other):
        gaps = [a - b for a, b in zip(other, own, strict=True)]
        mean = fmean(gaps, weights)
        variance = sum((w * (gap - mean)) ** 2 for w, gap in zip(weights, gaps, strict=True))
        return mean > 2 * variance**0.5

    return fmean(own, weights) <= 0 or any(map(surely_exceeds, gains.values()))


def guesses(number):
    """Whether each thing that `read` calls probable is true."""
    match = a_step("causes", number).before
    found = readings(match.mover, guesses_at(match.mover))
    return [each.card in match.hands[each.holder] for each in found if not each.is_sure]


@lru_cache(maxsize=1)
def a_reason(number):
    """Hints and verdicts by turns: the view, the reason and its text."""
    view = (taken := a_step("causes", number)).before.mover
    if number % 2:
        verdict = judge(view, taken.command)
        return view, verdict.reason, verdict_text(view, verdict)
    return view, hint(view).reason, reason_text(view, hint(view).reason)


def all_checks(number):
    """Every check looks at the same position, so that its opinion is worked out once."""
    view, reason, text = a_reason(number)
    wrong = faults(view, reason.action, text)
    if misnamed := is_misnamed(number):
        print(f"{number}, {reason.technique}: {text}", flush=True)
    if wrong:
        print(f"{number}: {text}", wrong, flush=True)
    return *contradictions(number), bool(wrong), misnamed, guesses(number)


def reasons(pool):
    erred, outscored, wrong, misnamed, read = zip(
        *pool.map(all_checks, range(REASONS), chunksize=10), strict=True
    )
    named, right = [each for each in misnamed if each is not None], list(chain(*read))
    print(f"Of {REASONS} hints, {sum(erred)} are errors and {sum(outscored)} outscored (targets 0)")
    print(f"Reasons with a false or unread statement: {sum(wrong)} of {REASONS} (target 0)")
    print(f"Techniques that are not for what is gained: {sum(named)} of {len(named)} (target 0)")
    print(f"What `read` calls probable is true in {share(right)} (target 67%)")
    return not any((*erred, *outscored, *wrong, *named)) and fmean(right) >= 2 / 3


def main():
    parts = {part.__name__: part for part in (ladder, reasons)}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        met = [parts[name](pool) for name in sys.argv[1:] or parts]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
