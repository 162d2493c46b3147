"""`make bench-odds`: do the coach's odds come true? Name parts to run only those."""

import random
import sys
from functools import partial
from itertools import count
from math import sqrt
from statistics import fmean

from spades_cli import engine
from spades_cli.coach.advice import hint
from spades_cli.game.dealing import keyed_random
from spades_cli.game.match import step
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seating import Level
from spades_cli.game.seats import SEATS, Seat, Side
from spades_cli.players.levels import medium
from spades_cli.records.presets import load_rules
from spades_cli.techniques.nil import nil_risk
from tests.benchmarks.tables import (
    SEED,
    bold,
    is_souths_choice,
    is_weak,
    onward,
    pool,
    seated,
    some_choice,
)

CASES, ALLOWED = 400, 0.05  # in each cell; and the gap, beside a standard error
GLANCE, ROUND = 16, 100  # layouts with which a position is screened; positions at a time
SLIGHT_RISK = 2  # by the nil checklist: such hands give most of the nils whose odds are high
LOW, HIGH, WHOLE = (0.1, 0.5), (0.5, 0.9), (0.1, 0.9)
KINDS = "our contract", "their contract", "nils"
EVERY_CELL = [(kind, span) for kind in KINDS for span in (LOW, HIGH)]


def kind_of(goal):
    return "nils" if goal.seat is not None else KINDS[Seat.S not in goal.side.seats]


def cells_of(figures, cells):
    """The cells that these figures fall in, each with the first that does."""
    stated = [(goal, odds) for goal, odds in figures if goal.rule != Rule.BAGS]
    return {
        (kind, (low, high)): (goal, odds)
        for goal, odds in stated[::-1]
        for kind, (low, high) in cells
        if kind in (kind_of(goal), "all") and low <= odds < high
    }


def hand_cases(start, name, cells, number):
    """At most one for each cell, so that a cell's cases are independent. The screening sees no
    more than the coach does."""
    keys, only_nils = ("stated odds", name, number), {kind for kind, _ in cells} == {"nils"}
    if only_nils and not _may_give_a_nil(start, keyed_random(SEED, *keys), cells):
        return []
    person = bold if number % 2 or only_nils else medium  # whose bids are more often in doubt
    match, seed = some_choice(start, *keys, person=person)
    view = match.mover
    if only_nils and not any(map(view.table.nil_alive, SEATS)):
        return []
    glance = engine.analyse(
        view, GLANCE, [each.action for each in engine.ranked_priors(view)[:3]], seed
    )
    if not any(cells_of(glance.outlook(each).figures.items(), cells) for each in glance.actions):
        return []
    cases = {}
    for choice in hint(view).choices:
        if fresh := cells_of(choice.figures, [cell for cell in cells if cell not in cases]):
            after = step(match, choice.action).after
            end = after if after.table.finished else _hand_end(after, seed)
            for cell, ((_, side, seat), odds) in fresh.items():
                made = end.table.need(side) <= 0 if seat is None else end.table.nil_alive(seat)
                cases[cell] = odds, made
    return list(cases.items())


def _may_give_a_nil(start, seed, cells):
    """Doubtful nils are rare, so deals that are unlikely to have one are passed over unplayed."""
    view = next(onward(start, seed)).view(Seat.S)
    return is_weak(view) and (("nils", LOW) in cells or nil_risk(view) <= SLIGHT_RISK)


def _hand_end(match, seed):
    return next(each for each in onward(match, seed) if each.table.finished)


def match_cases(cells, number):
    """From a match at the default table: one standing, and one hint near its end."""
    seed = keyed_random(SEED, "match", number)
    rng, positions = random.Random(seed), list(onward(seated(), seed))
    table = rng.choice([each.table for each in positions if each.table.finished])
    stated = engine.win_chance(table, table.standing, Side.NS)
    cases = [(("the match, between hands", WHOLE), (stated, positions[-1].winner == Side.NS))]
    late = [m for m in positions if engine.near_end(m.rules, m.standing) and is_souths_choice(m)]
    if late and ("the match, in a hint", WHOLE) in cells:
        choice = hint((match := rng.choice(late)).mover).choices[0]
        after = step(match, choice.action).after
        *_, end = after, *onward(after, seed)
        cases.append((("the match, in a hint", WHOLE), (choice.win, end.winner == Side.NS)))
    return [(cell, case) for cell, case in cases if WHOLE[0] <= case[0] < WHOLE[1]]


def _at(name, start, cells=(("all", WHOLE),)):
    return partial(hand_cases, start, name), cells


PARTS = {
    "default": _at("default", seated(), EVERY_CELL),
    **{form: _at(form, seated(rules=load_rules(form)), EVERY_CELL) for form in ("solo", "three")},
    "easy": _at("easy", seated(Level.EASY)),
    "hard": _at("hard", seated(Level.HARD)),
    "jokers": _at("jokers", seated(rules=load_rules("jokers"))),
    "match": (match_cases, [(f"the match, {at}", WHOLE) for at in ("between hands", "in a hint")]),
}


def measured(workers, name):
    cases_of, cells = PARTS[name]
    found, met = {cell: [] for cell in cells}, True
    for first in count(step=ROUND):
        if not (lacking := [cell for cell in cells if len(found[cell]) < CASES]):
            break
        numbers = range(first, first + ROUND)
        for cases in workers.map(partial(cases_of, lacking), numbers, chunksize=5):
            for cell, case in cases:
                found[cell].append(case)
    for (kind, (low, high)), cases in found.items():
        stated, true = map(fmean, zip(*cases, strict=True))
        error = sqrt(true * (1 - true) / len(cases))
        met &= abs(stated - true) <= ALLOWED + error
        print(
            f"{name}, {kind}, {low:.0%} to {high:.0%}: stated {stated:.1%}, true {true:.1%}, "
            f"standard error {error:.1%}, {len(cases)} cases",
            flush=True,
        )
    return met


if __name__ == "__main__":
    with pool() as workers:
        met = [measured(workers, name) for name in sys.argv[1:] or PARTS]
    sys.exit(not all(met))
