"""These functions say what a finished hand is worth, and when the match is over.

An argument named `own` holds the bid and the tricks taken of each of one side's players.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spades_cli.game.form import indexed_by_side
from spades_cli.game.rule_ids import Rule
from spades_cli.game.ruleset import RuleSet
from spades_cli.game.seats import TEAMS, Seat, Side

RENEGE_TRICKS = 3


class Standing(NamedTuple):
    """A standing is the state of a match between hands, chiefly each side's score and bags.

    The figures are indexed by side.

    >>> standing = Standing((70, 120))
    >>> standing.leaders, standing.behind(Side.NS)
    ((<Side.EW: 1>,), 50)
    """

    score: tuple[int, ...] = (0, 0)
    bags: tuple[int, ...] = (0, 0)
    sets: tuple[int, ...] = (0, 0)
    """This counts how many hands in a row each side has failed to make its contract.

    It stays at 0 unless the rules make a side lose the match for that.
    """
    played: int = 0
    """This many hands have been played. It is counted only if a rule needs it."""
    sides: tuple[Side, ...] = TEAMS

    @classmethod
    def opening(cls, rules: RuleSet) -> "Standing":
        """Return the standing from which a match by these rules starts."""
        zeros = indexed_by_side(dict.fromkeys(rules.form.sides, 0))
        return cls(zeros, zeros, zeros, 0, rules.form.sides)

    @property
    def scores(self) -> list[int]:
        """These are the sides' scores, without the place that an empty seat has in `score`."""
        return [self.score[side] for side in self.sides]

    @property
    def leaders(self) -> tuple[Side, ...]:
        """These are the sides that have the highest score."""
        top = max(self.scores)
        return tuple([side for side in self.sides if self.score[side] == top])

    def rivals(self, side: Side) -> tuple[Side, ...]:
        """Return the other sides, clockwise from this one."""
        place = self.sides.index(side)
        return self.sides[place + 1 :] + self.sides[:place]

    def chief_rival(self, side: Side) -> Side:
        """Return the other side with the highest score or, of equals, the first clockwise."""
        return max(self.rivals(side), key=self.score.__getitem__)

    def behind(self, side: Side) -> int:
        """Return how far the side trails the best of the others, which is negative if it leads."""
        return self.score[self.chief_rival(side)] - self.score[side]


class BidResult(NamedTuple):
    """A bid result is one player's bid, with the tricks that the player has taken."""

    bid: int | None
    """This is the player's bid, or None if they have not bid.

    A player never bids if their partner bid the side's whole contract blind, or if the rules have
    the first hand played without bidding.
    """
    tricks: int
    blind: bool = False
    reneges: int = 0
    """This counts the times that the player failed to follow suit, which takes real cards."""


class ScoreLine(NamedTuple):
    """A score line is one item of a side's score for a hand, such as 70 for making its contract."""

    side: Side
    rule: Rule
    points: int
    seat: Seat | None = None
    """If the line is for a nil or a renege, this is the seat whose it was."""
    bags: int = 0
    """If the line is for bags, this is how many."""


class Goal(NamedTuple):
    """A goal is one thing that a hand's score turns on: a contract, a nil, or a side's bags."""

    rule: Rule
    """This says which kind of goal it is: CONTRACT_MADE, NIL_MADE or BAGS."""
    side: Side
    seat: Seat | None = None
    """For a nil, this is the seat that bid it."""


def is_nil(rules: RuleSet, bid: int | None) -> bool:
    """Return whether the bid is nil. Under rules that have no nil, 0 is an ordinary bid."""
    return bid == 0 and rules.nil > 0


def bids_itself(rules: RuleSet, standing: Standing) -> bool:
    """Return whether the next hand is played without bidding, for 10 points a trick.

    Some rules play the first hand of a match that way.
    """
    return rules.first_hand_bids_itself and not standing.played and not any(standing.score)


def zero_standing_with_bids(rules: RuleSet) -> Standing:
    """Return a score of 0-0 from which the next hand is sure to have bidding.

    Some rules play a match's first hand without bids, so under those one hand is counted as played.
    """
    return Standing.opening(rules)._replace(played=int(rules.first_hand_bids_itself))


def contract_of(own: Sequence[BidResult]) -> int:
    """Return the side's contract, which is the sum of its players' bids."""
    return sum(each.bid or 0 for each in own)


def _is_unbid(own: Sequence[BidResult]) -> bool:
    return all(each.bid is None for each in own)


def helps_contract(rules: RuleSet, bid: int | None) -> bool:
    """Return whether the tricks of a player who made this bid count toward the side's contract."""
    return not is_nil(rules, bid) or rules.failed_nil_tricks == "help"


def contract_tricks(rules: RuleSet, own: Sequence[BidResult]) -> int:
    """Return how many of the partners' tricks count toward their contract.

    Each renege forfeits three of them or, by some rules, all.
    """
    taken = sum(each.tricks for each in own if helps_contract(rules, each.bid))
    reneges = sum(each.reneges for each in own)
    if reneges and rules.renege == "set":
        return 0
    return max(0, taken - RENEGE_TRICKS * reneges)


def new_bags(rules: RuleSet, own: Sequence[BidResult]) -> int:
    """Return the partners' new bags: their overtricks, and by some rules a failed nil's tricks."""
    toward = contract_tricks(rules, own)
    bags = 0 if _is_unbid(own) else max(0, toward - contract_of(own))
    if rules.failed_nil_tricks == "bags":
        bags += sum(each.tricks for each in own if is_nil(rules, each.bid))
    return bags


def bag_penalties(rules: RuleSet, bags: int) -> tuple[int, int]:
    """Return how many penalties this many bags bring, and how many bags are left afterwards."""
    if not rules.bag_limit or bags < rules.bag_limit:
        return 0, bags
    return divmod(bags, rules.bag_limit) if rules.bags_carry_over else (1, 0)


def score_side(
    rules: RuleSet, side: Side, own: Sequence[BidResult], bags: int
) -> tuple[list[ScoreLine], int]:
    """Return one side's itemized score for a hand, and how many bags it has afterwards.

    `bags` is how many the side had before the hand.
    """
    seated = list(zip(side.seats, own, strict=True))
    lines = [
        ScoreLine(side, Rule.RENEGE, 0, seat) for seat, each in seated for _ in range(each.reneges)
    ]
    toward = contract_tricks(rules, own)
    if _is_unbid(own):
        return [*lines, ScoreLine(side, Rule.BIDS_ITSELF, 10 * toward)], bags
    if contract := contract_of(own):
        lines.append(ScoreLine(side, *_contract_score(rules, contract, toward)))
        is_doubled = toward >= contract or rules.blind_set_double
        if is_doubled and any(each.blind and each.bid for each in own):
            lines.append(ScoreLine(side, Rule.BLIND_BID, lines[-1].points))
    for seat, each in seated:
        if is_nil(rules, each.bid):
            worth = rules.blind_nil if each.blind else rules.nil
            if each.tricks:
                lines.append(ScoreLine(side, Rule.NIL_FAILED, -worth, seat))
            else:
                lines.append(ScoreLine(side, Rule.NIL_MADE, worth, seat))
    if taken := new_bags(rules, own):
        lines.append(ScoreLine(side, Rule.BAGS, taken * rules.bag_points, bags=taken))
    penalties, bags = bag_penalties(rules, bags + taken)
    lines += [ScoreLine(side, Rule.BAG_PENALTY, -rules.bag_penalty)] * penalties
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
    """Return every side's itemized scores for a hand, and the match's score and bags after it.

    `bid_results` holds each player's bid and tricks taken, in the order North, East, South, West.

    Here North and South bid 7 and take 9. East makes a nil, but West bids 5 and takes only 4:

    >>> results = [BidResult(4, 5), BidResult(0, 0), BidResult(3, 4), BidResult(5, 4)]
    >>> lines, after = score_hand(RuleSet(), Standing(), results)
    >>> for line in lines:
    ...     print(line.side.name, line.rule, line.points)
    NS contract-made 70
    NS bags 2
    EW contract-set -50
    EW nil-made 100
    >>> after.score, after.bags
    ((72, 50), (2, 0))
    """
    lines: list[ScoreLine] = []
    score, bags, sets = list(before.score), list(before.bags), list(before.sets)
    for side in before.sides:
        own = [bid_results[seat] for seat in side.seats]
        scored, bags[side] = score_side(rules, side, own, bags[side])
        score[side] += sum([line.points for line in scored])
        sets[side] = sets_after(rules, sets[side], scored)
        lines += scored
    after = Standing(tuple(score), tuple(bags), tuple(sets), played(rules, before), before.sides)
    return tuple(lines), after


def sets_after(rules: RuleSet, sets: int, lines: Sequence[ScoreLine]) -> int:
    """Return how many hands in a row a side has now been set, given its score for the latest.

    Return 0 unless the rules make a side lose the match for being set too often.
    """
    was_set = any(line.rule is Rule.CONTRACT_SET for line in lines)
    return sets + 1 if was_set and rules.sets_to_lose else 0


def played(rules: RuleSet, before: Standing) -> int:
    """Return the number of hands played once this one is over, or 0 if no rule needs the count."""
    return before.played + 1 if rules.hand_limit or rules.first_hand_bids_itself else 0


def match_result(
    rules: RuleSet, standing: Standing, bid_results: Sequence[BidResult] = ()
) -> tuple[Side, Rule] | None:
    """Return the winning side and the rule that ends the match, or None if the match goes on.

    The last hand's `bid_results` are needed only to see a Boston: every trick to one side.
    """
    sides = standing.sides
    for side in sides if rules.boston_wins and bid_results else ():
        if sum(bid_results[seat].tricks for seat in side.seats) == rules.form.tricks:
            return side, Rule.BOSTON
    still_in = [side for side in sides if not 0 < rules.sets_to_lose <= standing.sets[side]]
    if len(still_in) == 1:
        return still_in[0], Rule.SETS_RUNNING

    scores = standing.scores
    if not still_in:
        rule = Rule.SETS_RUNNING
    elif max(scores) >= rules.target:
        rule = Rule.MATCH_WIN
    elif rules.floor and min(scores) <= rules.floor:
        rule = Rule.SUDDEN_LOSS
    elif 0 < rules.hand_limit <= standing.played:
        rule = Rule.HAND_LIMIT
    else:
        return None
    leader, *level = standing.leaders
    return None if level else (leader, rule)


def bag_share(rules: RuleSet) -> float:
    """Return one bag's share of the bag penalty, in points."""
    return rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0


def net_points(rules: RuleSet, before: Standing, after: Standing, side: Side = Side.NS) -> float:
    """Return how many more points the side gained than the others did on average, since `before`.

    Each bag is charged its share of the bag penalty as soon as it is taken: 10 points, if ten bags
    cost 100. The penalty is then not charged again when it falls.
    """
    ours, *theirs = (
        after.score[t] - before.score[t] - bag_share(rules) * (after.bags[t] - before.bags[t])
        for t in (side, *before.rivals(side))
    )
    return ours - sum(theirs) / len(theirs)
