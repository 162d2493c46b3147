"""This module works out the score, and who would win the match, if this hand's bids are made."""

from functools import lru_cache

from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, contract_of, contract_tricks, score_team
from spades_cli.game.seats import Team
from spades_cli.game.table import Table


def score_if_made(table: Table, team: Team) -> int:
    """Return the team's score after this hand if it fulfils the bids that it has placed so far.

    This assumes that any nil not yet broken succeeds, and that the team takes no more bags.
    """
    first, second = table.bid_results_of(team)
    points = _points_if_made(table.rules, team, first, second, table.standing.bags[team])
    return table.standing.score[team] + points


@lru_cache(maxsize=64)  # The playbook asks at every card.
def _points_if_made(
    rules: RuleSet, team: Team, first: BidResult, second: BidResult, bags: int
) -> int:
    low, high = pair = sorted((first, second), key=lambda result: result.bid or 0)
    short = max(contract_of(pair) - contract_tricks(rules, pair), 0)
    lines, _ = score_team(rules, team, (low, high._replace(tricks=high.tricks + short)), bags)
    return sum(line.points for line in lines)


def is_last_hand(table: Table) -> bool:
    """Return whether the rules limit the number of hands, and this hand reaches the limit."""
    return 0 < table.rules.hand_limit <= table.standing.played + 1


def goes_out(table: Table, score: int) -> bool:
    """Return whether a team with this score after the hand wins the match, if it is ahead.

    That is so if the score reaches the target, or if this is the last hand that the rules allow.
    """
    return score >= table.rules.target or is_last_hand(table)


def set_loses(table: Table, team: Team) -> bool:
    """Return whether being set in this hand loses the team the match."""
    return 0 < table.rules.sets_to_lose <= table.standing.sets[team] + 1


def contract_wins(table: Table, team: Team) -> bool:
    """Return whether making its bids wins the team the match, even if the others make theirs."""
    ours = score_if_made(table, team)
    return goes_out(table, ours) and ours > score_if_made(table, team.other)


def must_set(table: Table, team: Team) -> bool:
    """Return whether the team loses the match if both sides make their bids."""
    return contract_wins(table, team.other)
