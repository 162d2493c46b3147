"""These functions say what a finished hand is worth, and when the match is over.

An argument named `pair` holds the bid and the tricks taken of each of two partners, in seat order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import TEAMS, Seat, Team

RENEGE_TRICKS = 3


class Standing(NamedTuple):
    """A standing is the state of a match between hands, chiefly each team's score and bags.

    Each pair of numbers has North-South's first.
    """

    score: tuple[int, int] = (0, 0)
    bags: tuple[int, int] = (0, 0)
    sets: tuple[int, int] = (0, 0)
    """This counts how many hands in a row each team has failed to make its contract.

    It stays at 0 unless the rules make a team lose the match for that.
    """
    played: int = 0
    """This many hands have been played. It is counted only if a rule needs it."""


class BidResult(NamedTuple):
    """A bid result is one player's bid, with the tricks that the player has taken."""

    bid: int | None
    """This is the player's bid, or None if they have not bid.

    A player never bids if their partner bid the team's whole contract blind, or if the rules have
    the first hand played without bidding.
    """
    tricks: int
    blind: bool = False
    reneges: int = 0
    """This counts the times that the player failed to follow suit, which takes real cards."""


class ScoreLine(NamedTuple):
    """A score line is one item of a team's score for a hand, such as 70 for making its contract."""

    team: Team
    rule: Rule
    points: int
    seat: Seat | None = None
    """If the line is for a nil or a renege, this is the seat whose it was."""


class Goal(NamedTuple):
    """A goal is one thing that a hand's score turns on: a contract, a nil, or a team's bags."""

    rule: Rule
    """This says which kind of goal it is: CONTRACT_MADE, NIL_MADE or BAGS."""
    team: Team
    seat: Seat | None = None
    """For a nil, this is the seat that bid it."""


def is_nil(rules: RuleSet, bid: int | None) -> bool:
    """Return whether the bid is nil. Under rules that have no nil, 0 is an ordinary bid."""
    return bid == 0 and rules.nil > 0


def bids_itself(rules: RuleSet, standing: Standing) -> bool:
    """Return whether the next hand is played without bidding, for 10 points a trick.

    Some rules play the first hand of a match that way.
    """
    return rules.first_hand_bids_itself and not standing.played and standing.score == (0, 0)


def zero_standing_with_bids(rules: RuleSet) -> Standing:
    """Return a score of 0-0 from which the next hand is sure to have bidding.

    Some rules play a match's first hand without bids, so under those one hand is counted as played.
    """
    return Standing(played=int(rules.first_hand_bids_itself))


def contract_of(pair: Sequence[BidResult]) -> int:
    """Return the team's contract, which is the sum of the partners' bids."""
    return sum(each.bid or 0 for each in pair)


def _is_unbid(pair: Sequence[BidResult]) -> bool:
    return all(each.bid is None for each in pair)


def helps_contract(rules: RuleSet, bid: int | None) -> bool:
    """Return whether the tricks of a player who made this bid count toward the team's contract."""
    return not is_nil(rules, bid) or rules.failed_nil_tricks == "help"


def contract_tricks(rules: RuleSet, pair: Sequence[BidResult]) -> int:
    """Return how many of the partners' tricks count toward their contract.

    Each renege forfeits three of them or, by some rules, all.
    """
    taken = sum(each.tricks for each in pair if helps_contract(rules, each.bid))
    reneges = sum(each.reneges for each in pair)
    if reneges and rules.renege == "set":
        return 0
    return max(0, taken - RENEGE_TRICKS * reneges)


def new_bags(rules: RuleSet, pair: Sequence[BidResult]) -> int:
    """Return the partners' new bags: their overtricks, and by some rules a failed nil's tricks."""
    toward = contract_tricks(rules, pair)
    bags = 0 if _is_unbid(pair) else max(0, toward - contract_of(pair))
    if rules.failed_nil_tricks == "bags":
        bags += sum(each.tricks for each in pair if is_nil(rules, each.bid))
    return bags


def bag_penalties(rules: RuleSet, bags: int) -> tuple[int, int]:
    """Return how many penalties this many bags bring, and how many bags are left afterwards."""
    if not rules.bag_limit or bags < rules.bag_limit:
        return 0, bags
    return divmod(bags, rules.bag_limit) if rules.bags_carry_over else (1, 0)


def score_team(
    rules: RuleSet, team: Team, pair: Sequence[BidResult], bags: int
) -> tuple[list[ScoreLine], int]:
    """Return one team's itemized score for a hand, and how many bags it has afterwards.

    `bags` is how many the team had before the hand.
    """
    seated = list(zip(team.seats, pair, strict=True))
    lines = [
        ScoreLine(team, Rule.RENEGE, 0, seat) for seat, each in seated for _ in range(each.reneges)
    ]
    toward = contract_tricks(rules, pair)
    if _is_unbid(pair):
        return [*lines, ScoreLine(team, Rule.BIDS_ITSELF, 10 * toward)], bags
    if contract := contract_of(pair):
        lines.append(ScoreLine(team, *_contract_score(rules, contract, toward)))
        if toward >= contract and any(each.blind and each.bid for each in pair):
            # A blind contract that is made scores double.
            lines.append(ScoreLine(team, Rule.BLIND_BID, lines[-1].points))
    for seat, each in seated:
        if is_nil(rules, each.bid):
            worth = rules.blind_nil if each.blind else rules.nil
            if each.tricks:
                lines.append(ScoreLine(team, Rule.NIL_FAILED, -worth, seat))
            else:
                lines.append(ScoreLine(team, Rule.NIL_MADE, worth, seat))
    if taken := new_bags(rules, pair):
        lines.append(ScoreLine(team, Rule.BAGS, taken))
    penalties, bags = bag_penalties(rules, bags + taken)
    lines += [ScoreLine(team, Rule.BAG_PENALTY, -rules.bag_penalty)] * penalties
    return lines, bags


def _contract_score(rules: RuleSet, contract: int, taken: int) -> tuple[Rule, int]:
    """Return the rule that scores this contract, and the points that it wins or loses."""
    if taken < contract:
        charged = {"minus-bid": contract, "minus-short": contract - taken, "zero": 0}
        return Rule.CONTRACT_SET, -10 * charged[rules.set_score]
    if rules.ten_for_200 and contract >= 10:
        return Rule.TEN_FOR_200, 200
    return Rule.CONTRACT_MADE, 10 * contract


def score_hand(
    rules: RuleSet, before: Standing, bid_results: Sequence[BidResult]
) -> tuple[tuple[ScoreLine, ...], Standing]:
    """Return both teams' itemized scores for a hand, and the match's score and bags after it.

    `bid_results` holds each player's bid and tricks taken, in the order North, East, South, West.

    Here North and South bid 7 and take 9. East makes a nil, but West bids 5 and takes only 4:

    >>> results = [BidResult(4, 5), BidResult(0, 0), BidResult(3, 4), BidResult(5, 4)]
    >>> lines, after = score_hand(RuleSet(), Standing(), results)
    >>> for line in lines:
    ...     print(line.team.name, line.rule, line.points)
    NS contract-made 70
    NS bags 2
    EW contract-set -50
    EW nil-made 100
    >>> after.score, after.bags
    ((72, 50), (2, 0))
    """
    ns, ns_bags = score_team(rules, Team.NS, bid_results[Team.NS :: 2], before.bags[Team.NS])
    ew, ew_bags = score_team(rules, Team.EW, bid_results[Team.EW :: 2], before.bags[Team.EW])
    score = (
        before.score[Team.NS] + sum(line.points for line in ns),
        before.score[Team.EW] + sum(line.points for line in ew),
    )
    sets = sets_after(rules, before.sets[Team.NS], ns), sets_after(rules, before.sets[Team.EW], ew)
    return (*ns, *ew), Standing(score, (ns_bags, ew_bags), sets, played(rules, before))


def sets_after(rules: RuleSet, sets: int, lines: Sequence[ScoreLine]) -> int:
    """Return how many hands in a row a team has now been set, given its score for the latest.

    Return 0 unless the rules make a team lose the match for being set too often.
    """
    was_set = any(line.rule is Rule.CONTRACT_SET for line in lines)
    return sets + 1 if was_set and rules.sets_to_lose else 0


def played(rules: RuleSet, before: Standing) -> int:
    """Return the number of hands played once this one is over, or 0 if no rule needs the count."""
    return before.played + 1 if rules.hand_limit or rules.first_hand_bids_itself else 0


def match_result(
    rules: RuleSet, standing: Standing, bid_results: Sequence[BidResult] = ()
) -> tuple[Team, Rule] | None:
    """Return the winning team and the rule that ends the match, or None if the match goes on.

    The last hand's `bid_results` are needed only to see a Boston: all 13 tricks to one team.
    """
    if rules.boston_wins:
        for team in TEAMS:
            if sum(each.tricks for each in bid_results[team::2]) == 13:
                return team, Rule.BOSTON
    set_too_often = [team for team in TEAMS if 0 < rules.sets_to_lose <= standing.sets[team]]
    if len(set_too_often) == 1:
        return set_too_often[0].other, Rule.SETS_RUNNING
    score = standing.score
    if score[Team.NS] == score[Team.EW]:
        return None
    ahead = Team.EW if score[Team.EW] > score[Team.NS] else Team.NS
    if set_too_often:
        return ahead, Rule.SETS_RUNNING
    if score[ahead] >= rules.target:
        return ahead, Rule.MATCH_WIN
    if rules.floor and score[ahead.other] <= rules.floor:
        return ahead, Rule.SUDDEN_LOSS
    if 0 < rules.hand_limit <= standing.played:
        return ahead, Rule.HAND_LIMIT
    return None


def bag_share(rules: RuleSet) -> float:
    """Return one bag's share of the bag penalty, in points."""
    return rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0


def net_points(rules: RuleSet, before: Standing, after: Standing, team: Team = Team.NS) -> float:
    """Return how many more points the team gained than its opponents, from `before` to `after`.

    Each bag is charged its share of the bag penalty as soon as it is taken: 10 points, if ten bags
    cost 100. The penalty is then not charged again when it falls.
    """
    ours, theirs = (
        after.score[t] - before.score[t] - bag_share(rules) * (after.bags[t] - before.bags[t])
        for t in (team, team.other)
    )
    return ours - theirs


def near_end(rules: RuleSet, standing: Standing) -> bool:
    """Return whether the match could end within a few hands.

    From then on, the chance of winning the match is a better measure of a move than points are.
    """
    near_target = max(standing.score) >= max(rules.target - 200, rules.target / 2)
    near_floor = bool(rules.floor and min(standing.score) <= rules.floor / 2)
    last_hands = 0 < rules.hand_limit <= standing.played + 3
    last_set = 0 < rules.sets_to_lose <= max(standing.sets) + 1
    return near_target or near_floor or last_hands or last_set
