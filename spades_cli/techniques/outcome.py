"""What the match comes to if the bids are made."""

from functools import lru_cache

from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, contract_of, contract_tricks, score_team
from spades_cli.game.seats import Team
from spades_cli.game.table import Table


def score_if_made(table: Table, team: Team) -> int:
    """With its bids so far made, its live nils kept, and no more bags than it has taken."""
    first, second = table.bid_results_of(team)
    points = _points_if_made(table.rules, team, first, second, table.standing.bags[team])
    return table.standing.score[team] + points


@lru_cache(maxsize=64)  # the playbook asks at every card
def _points_if_made(
    rules: RuleSet, team: Team, first: BidResult, second: BidResult, bags: int
) -> int:
    low, high = pair = sorted((first, second), key=lambda promise: promise.bid or 0)
    short = max(contract_of(pair) - contract_tricks(rules, pair), 0)
    lines, _ = score_team(rules, team, (low, high._replace(tricks=high.tricks + short)), bags)
    return sum(line.points for line in lines)


def is_last_hand(table: Table) -> bool:
    return 0 < table.rules.hand_limit <= table.standing.played + 1


def goes_out(table: Table, score: int) -> bool:
    """Whether this score, if it is the higher, wins the match."""
    return score >= table.rules.target or is_last_hand(table)


def set_loses(table: Table, team: Team) -> bool:
    """Whether being set now loses the team the match."""
    return 0 < table.rules.sets_to_lose <= table.standing.sets[team] + 1


def contract_wins(table: Table, team: Team) -> bool:
    """Whether making its bids wins the team the match, even if the other side makes theirs."""
    ours = score_if_made(table, team)
    return goes_out(table, ours) and ours > score_if_made(table, team.other)


def must_set(table: Table, team: Team) -> bool:
    return contract_wins(table, team.other)
