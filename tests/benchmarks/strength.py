"""`make bench-strength`: is `hard` strong under any rules, and `expert` a good partner?"""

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
PRESET_DEALS, ODD_RULE_SETS, ODD_DEALS, PARTNER_DEALS = 400, 20, 100, 600


def against_medium(workers, side, rules, deals):
    """Net points a hand, deal by deal."""
    contest = Contest((side, ("medium",) * 2), rules, SEED, False, 1, {})
    results = workers.map(partial(play_from_each_side, contest), range(deals), chunksize=10)
    return [result.net / 2 for result in results]


def mean_said(label, nets):
    net = interval(nets, [1] * len(nets))
    print(f"{label}: {net['mean']:+.1f} ± {net['margin']:.1f} over {len(nets)} deals", flush=True)
    return net["mean"]


def presets(workers):
    hard = partial(against_medium, workers, ("hard",) * 2, deals=PRESET_DEALS)
    return min([mean_said(name, hard(load_rules(name))) for name in PRESETS]) >= 10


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
    mean_said("medium+expert", expert)
    return mean_said("The gain", [e - h for e, h in zip(expert, hard, strict=True)]) >= 7


if __name__ == "__main__":
    parts = {part.__name__: part for part in (presets, odd, partner)}
    with pool() as workers:
        met = [parts[name](workers) for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
