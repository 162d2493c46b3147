"""What the match comes to if the bids are made."""

from spades_cli.game.scoring import Promise, score_team
from spades_cli.game.seats import Team
from spades_cli.game.table import Table


def score_if_made(table: Table, team: Team) -> int:
    """With its bids so far made, its live nils kept, and no more bags than it has taken."""
    made = [table.bids[seat] for seat in team.seats]
    low, high = sorted(table.promises_of(team), key=lambda promise: promise.bid)
    high = high._replace(tricks=high.tricks + max(table.need(team), 0))
    if None in made:  # a bid that is yet to come is no nil, and counts for nothing here
        return table.standing.score[team] + _alone(table, team, high, made != [None, None])
    lines, _ = score_team(table.rules, team, (low, high), table.standing.bags[team])
    return table.standing.score[team] + sum(line.points for line in lines)


def _alone(table: Table, team: Team, first: Promise, has_bid: bool) -> int:
    rules = table.rules
    if not has_bid or first.bid:
        return 200 if rules.ten_for_200 and first.bid >= 10 else 10 * first.bid
    return rules.blind_nil if table.blind.intersection(team.seats) else rules.nil


def contract_wins(table: Table, team: Team) -> bool:
    """Whether making its bids wins the team the match, even if the other side makes theirs."""
    ours = score_if_made(table, team)
    return ours >= table.rules.target and ours > score_if_made(table, team.other)


def must_set(table: Table, team: Team) -> bool:
    return contract_wins(table, team.other)
