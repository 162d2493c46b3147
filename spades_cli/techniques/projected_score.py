"""This module works out the score, and who would win the match, if this hand's bids are made."""

from functools import lru_cache, partial

from spades_cli.game.ruleset import RuleSet
from spades_cli.game.scoring import BidResult, contract_of, contract_tricks, score_side
from spades_cli.game.seats import Side
from spades_cli.game.table import Table, View


def score_if_made(table: Table, side: Side) -> int:
    """Return the side's score after this hand if it fulfils the bids that it has placed so far.

    This assumes that any nil not yet broken succeeds, and that the side takes no more bags.
    """
    own = tuple(table.bid_results_of(side))
    points = _points_if_made(table.rules, side, own, table.standing.bags[side])
    return table.standing.score[side] + points


@lru_cache(maxsize=64)  # The playbook asks at every card.
def _points_if_made(rules: RuleSet, side: Side, own: tuple[BidResult, ...], bags: int) -> int:
    *low, high = sorted(own, key=lambda result: result.bid or 0)
    short = max(contract_of(own) - contract_tricks(rules, own), 0)
    lines, _ = score_side(rules, side, (*low, high._replace(tricks=high.tricks + short)), bags)
    return sum(line.points for line in lines)


def is_last_hand(table: Table) -> bool:
    """Return whether the rules limit the number of hands, and this hand reaches the limit."""
    return 0 < table.rules.hand_limit <= table.standing.played + 1


def goes_out(table: Table, score: int) -> bool:
    """Return whether a side with this score after the hand wins the match, if it is ahead.

    That is so if the score reaches the target, or if this is the last hand that the rules allow.
    """
    return score >= table.rules.target or is_last_hand(table)


def set_loses(table: Table, side: Side) -> bool:
    """Return whether being set in this hand loses the side the match."""
    return 0 < table.rules.sets_to_lose <= table.standing.sets[side] + 1


def contract_wins(table: Table, side: Side) -> bool:
    """Return whether making its bids wins the side the match, even if the others make theirs."""
    ours = score_if_made(table, side)
    return goes_out(table, ours) and ours > best_rival_score(table, side)


def must_set(table: Table, side: Side) -> bool:
    """Return whether the side loses the match if every side makes its bids."""
    return any(contract_wins(table, each) for each in table.standing.rivals(side))


def best_rival_score(table: Table, side: Side) -> int:
    """Return the highest score that another side will have, if each makes its bids."""
    return max(score_if_made(table, each) for each in table.standing.rivals(side))


def side_to_set(view: View) -> Side:
    """Return the side that the player would most like to see set.

    Of the others that can still go either way, it is the one that will be furthest ahead if made.
    """
    table = view.table
    rivals = table.standing.rivals(view.side)
    in_doubt = [each for each in rivals if 0 < table.need(each) <= table.tricks_left] or rivals
    return max(in_doubt, key=partial(score_if_made, table)) if len(in_doubt) > 1 else in_doubt[0]
