"""The coach's verdict on every real decision of one seat."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from os import cpu_count
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import numpy as np

from spades_cli.bots.network import WEIGHTS
from spades_cli.bots.playouts import play_out, solve
from spades_cli.bots.positions import true_layout
from spades_cli.bots.protocol import request
from spades_cli.bots.search import EXACT_TRICKS, Analysis
from spades_cli.bots.stakes import net_points, side, win_chance
from spades_cli.game.dealing import draw
from spades_cli.game.match import Match, Step
from spades_cli.game.moves import BLIND_NIL, LOOK, Move
from spades_cli.game.seats import USER, Seat, Team
from spades_cli.records.record import Record
from spades_cli.store.cache import Cache, hand_key
from spades_cli.store.timeline import Timeline
from spades_cli.teach.coach.advice import has_choice, judge
from spades_cli.teach.coach.prospects import Prospects
from spades_cli.teach.coach.verdict import Choice, Verdict

EDITION = 2  # raise it whenever the same position would get another verdict, to retire the cache


class Decision(NamedTuple):
    hand: int
    position: int
    """Among the hand's moves, from 0."""
    step: Step
    verdict: Verdict
    hindsight: list[float]
    """Net points of the move made and of the best, on the cards as they lay; empty if no error."""

    @property
    def where(self) -> str:
        table = self.step.before.table
        return f"Hand {self.hand}, " + (
            "bid" if table.bidding else f"trick {len(table.tricks) + 1}"
        )


def _hindsight(match: Match, verdict: Verdict) -> list[float]:
    moves: list[Move] = [verdict.move, verdict.best]
    if verdict.grade == "good" or LOOK in moves:
        return []
    view = match.mover
    finish = solve if view.table.tricks_left <= EXACT_TRICKS else play_out
    analysis = Analysis(
        view, moves, finish(view, moves, true_layout(match)), np.ones(1), exact=True
    )
    return [float(points) for points in Prospects(analysis).net[:, 0]]


@cache
def _coach() -> str:
    return f"{EDITION}-{crc32(WEIGHTS.read_bytes())}"


@dataclass
class Review:
    """`timeline` is set for a match in the log, whose mistakes then feed drills and statistics."""

    record: Record
    seat: Seat
    only_hand: int | None = None
    timeline: Timeline | None = None
    decisions: list[Decision] = field(default_factory=list)

    def __post_init__(self) -> None:
        hands = (
            {self.only_hand: self.record.hand(self.only_hand)}
            if self.only_hand
            else self.record.hands()
        )
        self.hands = {n: steps for n, steps in hands.items() if n not in self.record.hidden}
        self.you = USER if self.timeline and self.seat == USER else None
        self.pending = [
            (number, position, step)
            for number, steps in self.hands.items()
            for position, step in enumerate(each for each in steps if each.move is not None)
            if step.seat == self.seat and (step.move == BLIND_NIL or has_choice(step.before.mover))
        ]

    def run(self) -> Iterator[Decision]:
        """Fill in `decisions`, yielding each. NumPy lets go of the interpreter, so threads help."""
        store, pool = Cache(), ThreadPoolExecutor(min(cpu_count() or 1, 2))
        known = {id(each.step): each for each in self.cached()}
        try:
            for decision in pool.map(
                lambda each: known.get(id(each[2])) or self._decide(*each), self.pending
            ):
                if id(decision.step) not in known:
                    store.put(self._key(decision.step), [decision.verdict, decision.hindsight])
                self.decisions.append(decision)
                yield decision
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if self.you is not None:
            self._remember(store)

    def cached(self) -> Iterator[Decision]:
        store = Cache()
        for hand, position, step in self.pending:
            if stored := store.get(self._key(step)):
                (*fields, choices), hindsight = stored
                verdict = Verdict._make([*fields, [Choice(*choice) for choice in choices]])
                yield Decision(hand, position, step, verdict, hindsight)

    def _key(self, step: Step) -> str:
        position = json.dumps(request(step.before.mover))
        return f"verdict {draw(_coach(), position, step.before.hands, step.move, self.you)}"

    def _decide(self, hand: int, position: int, step: Step) -> Decision:
        assert step.move is not None
        verdict = judge(step.before.mover, step.move, self.you)
        return Decision(hand, position, step, verdict, _hindsight(step.before, verdict))

    def _remember(self, store: Cache) -> None:
        assert self.timeline
        for number, steps in self.hands.items():
            decisions = [each for each in self.decisions if each.hand == number]
            mistakes = [
                [
                    json.dumps(request(each.step.before.mover)),
                    f"Match {self.timeline.id}, {each.where.lower()}",
                ]
                for each in decisions
                if each.verdict.is_mistake and each.step.move != BLIND_NIL
            ]
            last = steps[-1]
            store.put(
                hand_key(self.timeline.id, self.timeline.scored_at(last), last.after.standing),
                {
                    "match": self.timeline.id,
                    "accuracy": [each.verdict.accuracy for each in decisions],
                    "mistakes": mistakes,
                },
            )

    def accuracy(self, bidding: bool) -> float | None:
        scores = [
            d.verdict.accuracy for d in self.decisions if d.step.before.table.bidding == bidding
        ]
        return fmean(scores) if scores else None

    def costliest(self, most: int) -> list[Decision]:
        errors = [each for each in self.decisions if each.verdict.grade != "good"]
        return sorted(errors, key=lambda each: -each.verdict.loss)[:most]

    def _finished(self) -> list[Match]:
        return [steps[-1].after for steps in self.hands.values() if steps[-1].after.table.finished]

    def chances(self) -> list[float]:
        """The seat's team's chance to win the match: at the start, and after each hand."""
        ends = self._finished()
        standings = [*(end.table.standing for end in ends[:1]), *(end.standing for end in ends)]
        chances = [win_chance(self.record.rules, standing) for standing in standings]
        return chances if self.seat.team == Team.NS else [1 - chance for chance in chances]

    def result(self) -> dict[str, float]:
        """Net points over the finished hands: what the seat's choices cost, and the rest."""
        ends = self._finished()
        net = sum(net_points(end.rules, end.table.standing, end.standing) for end in ends) * side(
            self.seat
        )
        cost = sum(
            d.verdict.points_lost for d in self.decisions if d.hand in {end.number for end in ends}
        )
        return {"net": round(net), "choices": round(-cost), "luck": round(net) - round(-cost)}
