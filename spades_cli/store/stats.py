"""This module adds up the user's statistics, such as matches won and contracts made.

Each hand and match counts with its first result, even if the user took moves back and played again.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from spades_cli.game.form import PARTNERSHIP, TITLES
from spades_cli.game.rule_ids import Rule
from spades_cli.game.seats import Side
from spades_cli.store.history import Summary
from spades_cli.store.log import DamagedMatch
from spades_cli.store.stored_events import HandScored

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
COUNTED_AS = {
    Rule.CONTRACT_MADE: ("contracts", "contracts_made"),
    Rule.TEN_FOR_200: ("contracts", "contracts_made"),
    Rule.CONTRACT_SET: ("contracts",),
    Rule.NIL_MADE: ("nils", "nils_made"),
    Rule.NIL_FAILED: ("nils",),
}


@dataclass
class Tally:
    """A tally holds the user's totals, such as wins and contracts made, for a group of matches.

    Contracts and bags are the side's; bids, tricks and nils are the user's own. `streak` is the
    current run of wins, or of losses if it is negative.
    """

    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_COUNTS, 0))
    by_level: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_rules: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add_result(self, match: Summary, winner: Side) -> None:
        won, counts, start = winner == match.side, self.counts, match.start
        for each in (counts, self.by_level[start.level], self.by_rules[start.preset]):
            each["matches"] += 1
            each["won"] += won
        counts["streak"] = max(counts["streak"], 0) + 1 if won else min(counts["streak"], 0) - 1
        counts["best_streak"] = max(counts["best_streak"], counts["streak"])

    def add_hands(self, hands: list[HandScored], match: Summary) -> None:
        counts, seat = self.counts, match.owner
        us, me = match.side.name, seat.name
        counts["hands"] += len(hands)
        for hand in hands:
            ours = [line for line in hand.lines if line.team == us and line.seat in (None, me)]
            for line in ours:
                for name in COUNTED_AS.get(line.rule, ()):
                    counts[name] += 1
                counts["bags"] += line.bag_count
            bid, on_nil = hand.bids[seat], any(line.seat for line in ours)
            if bid is not None and not (on_nil or hand.blind[seat]):
                counts["bids"] += 1
                counts["tricks_bid"] += bid
                counts["tricks_taken"] += hand.tricks[seat]

    def json(self) -> dict[str, Any]:
        return {**self.counts, "by_level": self.by_level, "by_rules": self.by_rules}


@dataclass
class Stats:
    """These are the user's statistics in one form of the game, for three kinds of match.

    Unaided matches were played without help, aided ones with help such as hints or undo, and hosted
    ones with other people over the network.
    """

    unaided: Tally = field(default_factory=Tally)
    aided: Tally = field(default_factory=Tally)
    hosted: Tally = field(default_factory=Tally)

    def add(self, match: Summary) -> None:
        """Add a match to the totals, with the result that it had when it first ended.

        If the user then took moves back and played more hands, those count as played with help.
        """
        start, ended = match.start, match.result.row if match.result else inf
        tally = self.aided if match.aided_from < ended else self.unaided
        tally = self.hosted if start.hosted else tally
        # A match played on from a replay starts with hands that were played elsewhere.
        hands = match.finished[start.known_deals if start.origin == "continued" else 0 :]
        tally.add_hands([hand.scored for hand in hands if hand.row < ended], match)
        if match.result:
            tally.add_result(match, match.result.winner)
            self.aided.add_hands([hand.scored for hand in hands if hand.row > ended], match)

    def json(self) -> dict[str, Any]:
        return {
            "unaided": self.unaided.json(),
            "aided": self.aided.json(),
            "hosted": self.hosted.json(),
        }


class StatsByForm(NamedTuple):
    """These are the user's statistics for each form of the game, which are never added together."""

    forms: dict[str, Stats]
    """Partnership is always here, and first. Another form is here once it has been played."""
    damaged: list[DamagedMatch]

    def json(self) -> dict[str, Any]:
        others = {
            name: self.forms.get(name, Stats()).json()
            for name in TITLES
            if name != PARTNERSHIP.name
        }
        damaged = [str(damage) for damage in self.damaged]
        return self.forms[PARTNERSHIP.name].json() | {"damaged": damaged} | others


def stats_of(matches: Iterable[Summary | DamagedMatch]) -> StatsByForm:
    forms, damaged = defaultdict[str, Stats](Stats, {PARTNERSHIP.name: Stats()}), []
    for match in matches:
        if isinstance(match, DamagedMatch):
            damaged.append(match)
        elif match.start.origin != "imported":
            forms[match.form.name].add(match)
    return StatsByForm({name: forms[name] for name in TITLES if name in forms}, damaged)
