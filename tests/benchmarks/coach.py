"""`make bench-coach`: is the coach right? Training never meets these deals."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from statistics import fmean

from spades_cli.coach.advice import hint, judge
from spades_cli.coach.findings import LEAST_LOSS, Grade
from spades_cli.game.actions import Play
from spades_cli.game.dealing import keyed_random, shuffled
from spades_cli.game.match import Match, step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import STANDARD
from spades_cli.players.expert import expert
from spades_cli.players.hard import hard
from spades_cli.techniques.holdings import has_choice
from tests.engine.referee import possible_deals, worth_by_deal

SEED = 2027
HINTS, EXPERT_MOVES, BLUNDERS = 1200, 500, 100
ENOUGH = 300  # cases in a tenth of the range
MOST_LAYOUTS = 100  # the plain solver that prices a blunder is slow


def played_out(match):
    """Every position up to the end of the hand, between four hard players."""
    positions = [match]
    while positions[-1].in_play:
        positions.append(step(positions[-1], hard(positions[-1].mover)).after)
    return positions


def decisions(*keys):
    deal = shuffled(STANDARD.deck, keyed_random(SEED, *keys), 1)
    positions = played_out(step(Match.new(STANDARD), deal).after)[:-1]
    return [match for match in positions if has_choice(match.mover)]


def some_decision(*keys):
    found = decisions(*keys)
    return found[keyed_random(SEED, *keys, "which") % len(found)]


def stated_and_true(number):
    """Each figure of one hint, beside what happens when its move is made on the real cards."""
    match, began = some_decision("odds", number), time.process_time()
    choices = hint(match.mover).choices
    seconds, pairs = time.process_time() - began, []
    for choice in choices:
        end = played_out(step(match, choice.action).after)[-1].table
        for (rule, team, seat), odds in choice.figures:
            if rule != Rule.BAGS:
                pairs.append((odds, end.need(team) <= 0 if seat is None else end.nil_alive(seat)))
    return seconds, pairs


def faults_the_expert(number):
    view = some_decision("expert", number).mover
    return judge(view, expert(view, number)).is_mistake


def catches_a_blunder(number):
    """A card that is never better than another, and on average costs a blunder's worth more."""
    for attempt in count():
        for match in decisions("blunder", number, attempt)[::-1]:
            view = match.mover
            if view.table.tricks_left > 3 or len(deals := possible_deals(view)) > MOST_LAYOUTS:
                break
            worth = worth_by_deal(view, deals)
            worst, *_, best = sorted(worth, key=lambda card: fmean(worth[card]))
            costs = [good - bad for good, bad in zip(worth[best], worth[worst], strict=True)]
            if min(costs) >= 0 and fmean(costs) >= LEAST_LOSS[Grade.BLUNDER]:
                return judge(view, Play(view.seat, worst)).is_mistake
    raise AssertionError


def main():
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        caught = fmean(pool.map(catches_a_blunder, range(BLUNDERS)))
        print(f"Planted blunders caught: {caught:.0%} of {BLUNDERS} (target 95%)", flush=True)
        faulted = fmean(pool.map(faults_the_expert, range(EXPERT_MOVES)))
        print(
            f"Expert's moves faulted: {faulted:.1%} of {EXPERT_MOVES} (target under 1%)", flush=True
        )
        seconds, pairs = zip(*pool.map(stated_and_true, range(HINTS)), strict=True)
    print(f"A hint takes {fmean(seconds):.2f} s on average, and {max(seconds):.2f} s at most")
    print("Stated   Happened  Cases")
    gaps = []
    for tenth in range(10):
        cases = [pair for some in pairs for pair in some if min(int(pair[0] * 10), 9) == tenth]
        stated, happened = map(fmean, zip(*cases, strict=True))
        gaps += [abs(stated - happened)] * (len(cases) >= ENOUGH)
        print(
            f"{stated:6.1%} {happened:10.1%} {len(cases):6}{'  (too few)' * (len(cases) < ENOUGH)}"
        )
    print(f"Widest gap: {100 * max(gaps):.1f} points (target 5)")
    return caught < 0.95 or faulted >= 0.01 or max(gaps) > 0.05


if __name__ == "__main__":
    sys.exit(main())
