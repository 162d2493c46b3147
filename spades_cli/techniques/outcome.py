"""What the match comes to if the bids are made."""

from spades_cli.game.scoring import score_team
from spades_cli.game.seats import Team
from spades_cli.game.table import Table


def score_if_made(table: Table, team: Team) -> int:
    """With its bids so far made, its live nils kept, and no more bags than it has taken."""
    low, high = sorted(table.promises_of(team), key=lambda promise: promise.bid or 0)
    high = high._replace(tricks=high.tricks + max(table.need(team), 0))
    lines, _ = score_team(table.rules, team, (low, high), table.standing.bags[team])
    return table.standing.score[team] + sum(line.points for line in lines)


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
