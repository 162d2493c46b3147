"""The report sums up a contest between computer players, with 95% confidence intervals."""

from collections import Counter
from math import fsum, sqrt
from statistics import NormalDist, fmean
from typing import Any

from spades_cli.game.rule_ids import Rule
from spades_cli.players.arena.contest import Contest, DuplicateResult

Z_95 = NormalDist().inv_cdf(0.975)


def interval(totals: list[float], sizes: list[int]) -> dict[str, float | None]:
    """Return an average, such as points per hand, with its 95% margin of error.

    The average is the sum of `totals` over the sum of `sizes`. Each total must be an independent
    sample, so all the plays of one deal belong in the same total. The margin is None if there is
    only one sample.
    """
    mean = fsum(totals) / sum(sizes)
    n = len(totals)
    squares = fsum((total - mean * size) ** 2 for total, size in zip(totals, sizes, strict=True))
    margin = Z_95 * sqrt(squares * n / (n - 1)) / sum(sizes) if n > 1 else None
    return {"mean": mean, "margin": margin}


def report(contest: Contest, results: list[DuplicateResult]) -> dict[str, Any]:
    """Return the statistics of a contest between two contestants, ready to be written as JSON.

    Point differences and the share of matches won are given for the first of them.
    """
    hands = [result.counts[0]["hands"] for result in results]
    plays = len(contest.rules.form.sides)
    points = [r.counts[0]["points"] - r.counts[1]["points"] / (plays - 1) for r in results]
    wins = [float(result.counts[0]["wins"]) for result in results]
    return {
        "seed": contest.seed,
        "rules": contest.rules.differences(),
        "matches" if contest.whole_matches else "deals": len(results)
        * (plays if contest.whole_matches else 1),
        "hands": sum(hands),
        "net": interval([result.net for result in results], hands),
        "points": interval(points, hands),
        "won": interval(wins, [plays] * len(wins)) if contest.whole_matches else None,
        "sides": [_side_figures(contest, results, side) for side in (0, 1)],
    }


def _side_figures(contest: Contest, results: list[DuplicateResult], side: int) -> dict[str, Any]:
    counts: Counter[str] = Counter()
    for result in results:
        counts.update(result.counts[side])
    seconds = sorted(each for result in results for each in result.seconds[side])
    made = counts[Rule.CONTRACT_MADE] + counts[Rule.TEN_FOR_200]
    return {
        "name": " + ".join(dict.fromkeys(contest.contestants[side])),
        "points_a_hand": counts["points"] / counts["hands"],
        "contracts": made + counts[Rule.CONTRACT_SET],
        "contracts_made": made,
        "nils": counts[Rule.NIL_MADE] + counts[Rule.NIL_FAILED],
        "nils_made": counts[Rule.NIL_MADE],
        "bags_a_hand": counts[Rule.BAGS] / counts["hands"],
        "ms_a_move": 1000 * fmean(seconds),
        "ms_95th_percentile": 1000 * seconds[int(0.95 * len(seconds))],
    }
