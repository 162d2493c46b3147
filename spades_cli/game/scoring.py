"""What a finished hand is worth, and when the match is over."""

from collections.abc import Sequence
from typing import NamedTuple

from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import TEAMS, Seat, Team


class Standing(NamedTuple):
    """How a match stands between hands. Each pair is indexed by team."""

    score: tuple[int, int] = (0, 0)
    bags: tuple[int, int] = (0, 0)
    sets: tuple[int, int] = (0, 0)
    """In a row. This and `played` are counted only under a rule that asks."""
    played: int = 0
    """Hands."""


class BidResult(NamedTuple):
    """One player's bid and the tricks taken toward it."""

    bid: int | None
    """None beside a partner's blind contract, and in a hand that bids itself."""
    tricks: int
    blind: bool = False


class ScoreLine(NamedTuple):
    team: Team
    rule: Rule
    points: int
    seat: Seat | None = None


class Goal(NamedTuple):
    """One thing that a hand's score turns on."""

    rule: Rule
    """CONTRACT_MADE, NIL_MADE or BAGS."""
    team: Team
    seat: Seat | None = None


def is_nil(rules: RuleSet, bid: int | None) -> bool:
    return bid == 0 and rules.nil > 0


def bids_itself(rules: RuleSet, standing: Standing) -> bool:
    return rules.first_hand_bids_itself and not standing.played and standing.score == (0, 0)


def level_start(rules: RuleSet) -> Standing:
    """0-0, for a hand that is bid like any later one."""
    return Standing(played=int(rules.first_hand_bids_itself))


def contract_of(pair: Sequence[BidResult]) -> int:
    return sum(each.bid or 0 for each in pair)


def _is_unbid(pair: Sequence[BidResult]) -> bool:
    return all(each.bid is None for each in pair)


def helps_contract(rules: RuleSet, bid: int | None) -> bool:
    """Whether the tricks of a player who bid so count toward it."""
    return not is_nil(rules, bid) or rules.failed_nil_tricks == "help"


def contract_tricks(rules: RuleSet, pair: Sequence[BidResult]) -> int:
    return sum(each.tricks for each in pair if helps_contract(rules, each.bid))


def new_bags(rules: RuleSet, pair: Sequence[BidResult]) -> int:
    toward = contract_tricks(rules, pair)
    from_nils = sum(each.tricks for each in pair) - toward
    over = 0 if _is_unbid(pair) else max(0, toward - contract_of(pair))
    return over + (from_nils if rules.failed_nil_tricks == "bags" else 0)


def bag_penalties(rules: RuleSet, bags: int) -> tuple[int, int]:
    """How many penalties a count of bags costs, and the count that is left."""
    if not rules.bag_limit or bags < rules.bag_limit:
        return 0, bags
    return divmod(bags, rules.bag_limit) if rules.bags_carry_over else (1, 0)


def score_team(
    rules: RuleSet, team: Team, pair: Sequence[BidResult], bags: int
) -> tuple[list[ScoreLine], int]:
    """One team's score lines for a hand, and its bags afterwards."""
    lines, toward = [], contract_tricks(rules, pair)
    if _is_unbid(pair):
        return [ScoreLine(team, Rule.BIDS_ITSELF, 10 * toward)], bags
    if contract := contract_of(pair):
        lines.append(ScoreLine(team, *_contract(rules, contract, toward)))
        if toward >= contract and any(each.blind and each.bid for each in pair):
            lines.append(ScoreLine(team, Rule.BLIND_BID, lines[0].points))
    for seat, each in zip(team.seats, pair, strict=True):
        if is_nil(rules, each.bid):
            worth = rules.blind_nil if each.blind else rules.nil
            result = (Rule.NIL_FAILED, -worth) if each.tricks else (Rule.NIL_MADE, worth)
            lines.append(ScoreLine(team, *result, seat))
    if taken := new_bags(rules, pair):
        lines.append(ScoreLine(team, Rule.BAGS, taken))
    penalties, bags = bag_penalties(rules, bags + taken)
    lines += [ScoreLine(team, Rule.BAG_PENALTY, -rules.bag_penalty)] * penalties
    return lines, bags


def _contract(rules: RuleSet, contract: int, taken: int) -> tuple[Rule, int]:
    if taken < contract:
        charged = {"minus-bid": contract, "minus-short": contract - taken, "zero": 0}
        return Rule.CONTRACT_SET, -10 * charged[rules.set_score]
    if rules.ten_for_200 and contract >= 10:
        return Rule.TEN_FOR_200, 200
    return Rule.CONTRACT_MADE, 10 * contract


def score_hand(
    rules: RuleSet, before: Standing, bid_results: Sequence[BidResult]
) -> tuple[tuple[ScoreLine, ...], Standing]:
    """Both teams' lines and the new standing, from the four bid_results in seat order."""
    (ns, ns_bags), (ew, ew_bags) = (
        score_team(rules, team, bid_results[team::2], before.bags[team]) for team in TEAMS
    )
    score = (
        before.score[Team.NS] + sum(line.points for line in ns),
        before.score[Team.EW] + sum(line.points for line in ew),
    )
    ns_sets, ew_sets = (
        sets_after(rules, before.sets[t], lines) for t, lines in enumerate((ns, ew))
    )
    return (*ns, *ew), Standing(
        score, (ns_bags, ew_bags), (ns_sets, ew_sets), played(rules, before)
    )


def sets_after(rules: RuleSet, sets: int, lines: Sequence[ScoreLine]) -> int:
    was_set = any(line.rule is Rule.CONTRACT_SET for line in lines)
    return sets + 1 if was_set and rules.sets_to_lose else 0


def played(rules: RuleSet, before: Standing) -> int:
    return before.played + 1 if rules.hand_limit or rules.first_hand_bids_itself else 0


def match_result(
    rules: RuleSet, standing: Standing, bid_results: Sequence[BidResult] = ()
) -> tuple[Team, Rule] | None:
    """The winner and the rule that ends the match, or None while it goes on."""
    for team in TEAMS if rules.boston_wins else ():
        if sum(each.tricks for each in bid_results[team::2]) == 13:
            return team, Rule.BOSTON
    score, out = standing.score, [t for t in TEAMS if 0 < rules.sets_to_lose <= standing.sets[t]]
    if len(out) == 1:
        return out[0].other, Rule.SETS_RUNNING
    if score[0] == score[1]:
        return None
    leader = TEAMS[score[1] > score[0]]
    if out:
        return leader, Rule.SETS_RUNNING
    if score[leader] >= rules.target:
        return leader, Rule.MATCH_WIN
    if rules.floor and score[leader.other] <= rules.floor:
        return leader, Rule.SUDDEN_LOSS
    return (leader, Rule.HAND_LIMIT) if 0 < rules.hand_limit <= standing.played else None


def bag_share(rules: RuleSet) -> float:
    return rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0


def net_points(rules: RuleSet, before: Standing, after: Standing, team: Team = Team.NS) -> float:
    """The team's gain less the other's, each bag charged its share of the penalty."""
    ours, theirs = (
        after.score[t] - before.score[t] - bag_share(rules) * (after.bags[t] - before.bags[t])
        for t in (team, team.other)
    )
    return ours - theirs


def near_end(rules: RuleSet, standing: Standing) -> bool:
    """Whether the chance to win says more than points do."""
    near_target = max(standing.score) >= max(rules.target - 200, rules.target / 2)
    near_floor = bool(rules.floor and min(standing.score) <= rules.floor / 2)
    last_hands = 0 < rules.hand_limit <= standing.played + 3
    last_set = 0 < rules.sets_to_lose <= max(standing.sets) + 1
    return near_target or near_floor or last_hands or last_set
