"""`make bench-strength`: is `hard` strong under any rules, and `expert` stronger still?"""

import random
import sys
from functools import partial

from spades_cli.engine.training.curriculum import random_rules
from spades_cli.game.ruleset import STANDARD
from spades_cli.players.arena.contest import Contest, play_from_each_side
from spades_cli.players.arena.report import interval
from spades_cli.records.presets import load_rules
from tests.benchmarks.tables import SEED, pool

# From 0-0, the other presets play as standard does.
PRESETS = ("standard", "jokers", "mirror", "whiz", "suicide", "exchange", "kitchen")
PRESET_DEALS, ALONE_DEALS, ODD_RULE_SETS, ODD_DEALS = 400, 1000, 20, 100
PARTNER_DEALS, EXPERT_DEALS = 600, 400
FORMER_PARTNER = 21.9  # what medium+expert netted in release 1.1.0, on the same deals


def nets(workers, side, others, rules, deals, seed=SEED):
    """Net points a hand, deal by deal, with these players on each side in turn."""
    contest = Contest((side, (others,) * len(side)), rules, seed, False, 1, {})
    results = workers.map(partial(play_from_each_side, contest), range(deals), chunksize=10)
    return [result.net / len(rules.form.sides) for result in results]


def against_medium(workers, side, rules, deals):
    return nets(workers, side, "medium", rules, deals)


def interval_said(label, by_deal):
    """Print the mean with its 95% margin, and return both."""
    found = interval(by_deal, [1] * len(by_deal))
    mean, margin = found["mean"], found["margin"]
    print(f"{label}: {mean:+.1f} ± {margin:.1f} over {len(by_deal)} deals", flush=True)
    return mean, margin


def mean_said(label, by_deal):
    return interval_said(label, by_deal)[0]


def presets(workers):
    hard = partial(against_medium, workers, ("hard",) * 2, deals=PRESET_DEALS)
    return min([mean_said(name, hard(load_rules(name))) for name in PRESETS]) >= 15


def alone(workers):
    hard = partial(against_medium, workers, ("hard",), deals=ALONE_DEALS)
    return min([mean_said(name, hard(load_rules(name))) for name in ("solo", "three")]) >= 10


def odd(workers):
    """Training drew its own odd rules from another seed."""
    rng, hard = (
        random.Random(SEED),
        partial(against_medium, workers, ("hard",) * 2, deals=ODD_DEALS),
    )
    rule_sets = [random_rules(rng, STANDARD) for _ in range(ODD_RULE_SETS)]
    return min([mean_said(rules.differences(), hard(rules)) for rules in rule_sets]) >= 0


def partner(workers):
    hard, expert = (
        against_medium(workers, ("medium", level), STANDARD, PARTNER_DEALS)
        for level in ("hard", "expert")
    )
    mean_said("medium+hard", hard)
    mean_said("The gain", [e - h for e, h in zip(expert, hard, strict=True)])
    return mean_said("medium+expert", expert) >= FORMER_PARTNER


def expert(workers):
    found = nets(workers, ("expert",) * 2, "hard", STANDARD, EXPERT_DEALS, SEED + 1)
    return mean_said("expert against hard", found) >= 6


if __name__ == "__main__":
    parts = {part.__name__: part for part in (presets, alone, odd, partner, expert)}
    with pool() as workers:
        met = [parts[name](workers) for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
