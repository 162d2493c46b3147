"""The user's statistics, folded from the live line of each match."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import USER
from spades_cli.store.cache import recall_all
from spades_cli.store.codec import MALFORMED, Json
from spades_cli.store.history import Summary
from spades_cli.store.log import Damaged

_US, _ME = USER.team.name, USER.name
_COUNTS = (
    "matches",
    "won",
    "hands",
    "contracts",
    "contracts_made",
    "bids",
    "tricks_bid",
    "tricks_taken",
    "nils",
    "nils_made",
    "bags",
    "streak",
    "best_streak",
)
_COUNTED_AS = {
    Rule.CONTRACT_MADE.value: ("contracts", "contracts_made"),
    Rule.TEN_FOR_200.value: ("contracts", "contracts_made"),
    Rule.CONTRACT_SET.value: ("contracts",),
    Rule.NIL_MADE.value: ("nils", "nils_made"),
    Rule.NIL_FAILED.value: ("nils",),
}


@dataclass
class Tally:
    """Contracts and bags are the team's; bids, tricks and nils are the user's own.

    `streak` is the current run of wins, or of losses if negative.
    """

    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_COUNTS, 0))
    by_level: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_rules: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, match: Summary) -> None:
        # A match played on from a replay starts with hands that were played elsewhere.
        inherited = match.known_deals if match.origin == "continued" else 0
        for hand in match.hands[inherited:]:
            self._add_hand(hand)
        if match.winner:
            won, counts = match.winner == _US, self.counts
            for each in (counts, self.by_level[match.level], self.by_rules[match.preset]):
                each["matches"] += 1
                each["won"] += won
            counts["streak"] = max(counts["streak"], 0) + 1 if won else min(counts["streak"], 0) - 1
            counts["best_streak"] = max(counts["best_streak"], counts["streak"])

    def _add_hand(self, hand: Json) -> None:
        counts, nil = self.counts, False
        counts["hands"] += 1
        for line in hand["lines"]:
            if line["team"] == _US and line.get("seat", _ME) == _ME:
                nil = nil or "seat" in line
                for name in _COUNTED_AS.get(line["rule"], ()):
                    counts[name] += 1
                if line["rule"] == "bags":
                    counts["bags"] += line["points"]
        if not nil:
            counts["bids"] += 1
            counts["tricks_bid"] += hand["bids"][USER]
            counts["tricks_taken"] += hand["tricks"][USER]

    def json(self) -> Json:
        return {**self.counts, "by_level": self.by_level, "by_rules": self.by_rules}


@dataclass
class Stats:
    unaided: Tally = field(default_factory=Tally)
    aided: Tally = field(default_factory=Tally)
    damaged: list[Damaged] = field(default_factory=list)
    accuracy: dict[int, float] = field(default_factory=dict)
    """By match, over the hands that the coach has reviewed."""

    def json(self) -> Json:
        damaged = [str(damage) for damage in self.damaged]
        return {
            "unaided": self.unaided.json(),
            "aided": self.aided.json(),
            "accuracy": self.accuracy,
            "damaged": damaged,
        }


def stats_of(matches: Iterable[Summary | Damaged]) -> Stats:
    stats, reviewed = Stats(), recall_all("hand ")
    with_reviews = {hand["match"] for hand in reviewed.values()}
    for match in matches:
        if isinstance(match, Damaged):
            stats.damaged.append(match)
        elif match.origin != "imported":
            try:
                (stats.aided if match.aided else stats.unaided).add(match)
            except MALFORMED as error:
                stats.damaged.append(Damaged(match.id, 1, error))
                continue
            keys = match.hand_keys() if match.id in with_reviews else []
            if scores := [
                score for key in keys if key in reviewed for score in reviewed[key]["accuracy"]
            ]:
                stats.accuracy[match.id] = sum(scores) / len(scores)
    return stats
