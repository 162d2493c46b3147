"""The coach's verdict on every real decision of one seat."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from os import cpu_count
from statistics import fmean
from typing import NamedTuple

import numpy as np

from spades_cli.bots.playouts import play_out, solve
from spades_cli.bots.positions import true_layout
from spades_cli.bots.protocol import request
from spades_cli.bots.search import EXACT_TRICKS, Analysis
from spades_cli.bots.stakes import net_points, side, win_chance
from spades_cli.game.dealing import draw
from spades_cli.game.match import Match, Step
from spades_cli.game.moves import BLIND_NIL, LOOK
from spades_cli.game.seats import USER, Seat, Team
from spades_cli.records.record import Record
from spades_cli.store.cache import hand_key, recall, remember
from spades_cli.store.timeline import Timeline
from spades_cli.teach.coach.advice import has_choice, judge
from spades_cli.teach.coach.prospects import Prospects
from spades_cli.teach.coach.verdict import Choice, Verdict


class Decision(NamedTuple):
    hand: int
    position: int
    """Among the hand's moves, from 0."""
    step: Step
    verdict: Verdict
    best_nets: float | None
    """The best move's net points, played out on the cards as they lay; None if no error."""
    netted: float | None = None
    """What the hand really netted; None if it is not finished."""
    aided: bool = False
    """Made by `auto`, or after a hint."""
    counts: bool = True
    """Whether it was the player's own: not aided, nor inherited from a replay or a file."""

    @property
    def hindsight(self) -> list[float]:
        both = [self.netted, self.best_nets]
        return [] if None in both else [points or 0 for points in both]

    @property
    def where(self) -> str:
        table = self.step.before.table
        return f"Hand {self.hand}, " + (
            "bid" if table.bidding else f"trick {len(table.tricks) + 1}"
        )


def _best_nets(match: Match, verdict: Verdict) -> float | None:
    if verdict.grade == "good" or verdict.best == LOOK:
        return None
    view, moves = match.mover, [verdict.best]
    finish = solve if view.table.tricks_left <= EXACT_TRICKS else play_out
    playouts = finish(view, moves, true_layout(match))
    return float(Prospects(Analysis(view, moves, playouts, np.ones(1), exact=True)).net[0, 0])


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
        pool = ThreadPoolExecutor(min(cpu_count() or 1, 2))
        known = {id(each.step): each for each in self.cached()}
        try:
            for decision in pool.map(
                lambda each: known.get(id(each[2])) or self._decide(*each), self.pending
            ):
                if id(decision.step) not in known:
                    remember(self._key(decision.step), [decision.verdict, decision.best_nets])
                self.decisions.append(decision)
                yield decision
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if self.you is not None:
            self._remember()

    def cached(self) -> Iterator[Decision]:
        for hand, position, step in self.pending:
            if stored := recall(self._key(step)):
                (*fields, choices), best_nets = stored
                verdict = Verdict._make([*fields, [Choice(*choice) for choice in choices]])
                yield self._decision(hand, position, step, verdict, best_nets)

    def _key(self, step: Step) -> str:
        position = json.dumps(request(step.before.mover))
        return f"verdict {draw(position, step.before.hands, step.move, self.you)}"

    def _decide(self, hand: int, position: int, step: Step) -> Decision:
        assert step.move is not None
        verdict = judge(step.before.mover, step.move, self.you)
        return self._decision(hand, position, step, verdict, _best_nets(step.before, verdict))

    def _decision(
        self, hand: int, position: int, step: Step, verdict: Verdict, best_nets: float | None
    ) -> Decision:
        end, timeline = self.hands[hand][-1].after, self.timeline
        aided = bool(timeline and timeline.was_aided(step))
        inherited = timeline and timeline.start.origin == "continued" and timeline.was_given(step)
        netted = self._net(end) if end.table.finished else None
        return Decision(
            hand, position, step, verdict, best_nets, netted, aided, not (aided or inherited)
        )

    def _net(self, end: Match) -> float:
        return net_points(end.rules, end.table.standing, end.standing) * side(self.seat)

    def mistakes(self, hand: int | None = None) -> dict[str, str]:
        """The user's own, as bot requests, with where each was made."""
        assert self.timeline
        return {
            json.dumps(request(d.step.before.mover)): f"Match {self.timeline.id}, {d.where.lower()}"
            for d in self.decisions
            if hand in (None, d.hand) and d.counts and d.verdict.is_mistake
            if d.step.move != BLIND_NIL and not self.timeline.was_given(d.step)
        }

    def _remember(self) -> None:
        assert self.timeline
        for number, (*_, last) in self.hands.items():
            if last.after.table.finished:
                own = [each for each in self.decisions if each.hand == number and each.counts]
                remember(
                    hand_key(self.timeline.id, self.timeline.scored_at(last), last.after.standing),
                    {
                        "match": self.timeline.id,
                        "accuracy": [each.verdict.accuracy for each in own],
                        "mistakes": self.mistakes(number),
                    },
                )

    def accuracy(self, bidding: bool) -> float | None:
        scores = [
            each.verdict.accuracy
            for each in self.decisions
            if each.counts and each.step.before.table.bidding == bidding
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
        net = sum(map(self._net, self._finished()))
        cost = sum(each.verdict.loss for each in self.decisions if each.netted is not None)
        return {"net": round(net), "choices": round(-cost), "luck": round(net) - round(-cost)}
