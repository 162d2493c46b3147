"""The coach's verdict on every real decision of one seat."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import cpu_count
from typing import Generic, NamedTuple

from spades_cli import engine
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import A, Grade, Verdict
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Bid, Pass, Play
from spades_cli.game.dealing import keyed_random
from spades_cli.game.english import listed
from spades_cli.game.match import Match, Step
from spades_cli.game.scoring import net_points
from spades_cli.game.seats import SEATS, Seat, Team
from spades_cli.records.positions import write_position
from spades_cli.records.record import Record
from spades_cli.store.cache import ReviewedHand, hand_key, recall, remember
from spades_cli.store.timeline import Timeline
from spades_cli.techniques.holdings import has_choice


class Turn(NamedTuple):
    hand: int
    place: int
    """Among the hand's moves, from 0."""
    step: Step


class Judged(NamedTuple, Generic[A]):
    verdict: Verdict[A]
    best_nets: float | None = None
    """After an error, the best action's net points, played out on the cards as they lay."""


class Decision(NamedTuple):
    turn: Turn
    verdict: Verdict[Action]
    hindsight: tuple[float, float] | None
    """What the hand really netted, and what the best action nets."""
    aided: bool
    """Made by `auto`, or after a hint."""
    counts: bool
    """Whether it was the player's own: not aided, nor inherited from a replay."""


class Result(NamedTuple):
    """Net points over the finished hands: what the seat's choices cost, and the rest."""

    net: int
    choices: int
    luck: int


@dataclass
class Review:
    """`timeline` is set for a match in the log, whose mistakes then feed drills and statistics."""

    record: Record
    seat: Seat
    only_hand: int | None = None
    timeline: Timeline | None = None
    decisions: list[Decision] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.hands = {
            number: steps
            for number, steps in self.record.hands().items()
            if self.only_hand in (None, number) and number not in self.record.hidden
        }
        unknown = [n for n in self.hands if self.seat not in self.record.known.get(n, SEATS)]
        if unknown and len(unknown) == len(self.hands):
            known = listed((seat.label for seat in self.record.known[unknown[0]]), "or")
            raise SpadesError(f"{self.seat.label}'s cards are not known. Review {known}.")
        self.turns = [
            Turn(number, place, step)
            for number, steps in self.hands.items()
            for place, step in enumerate(each for each in steps if each.move)
            if step.seat == self.seat
            and number not in unknown
            and not step.before.table.claimed
            and has_choice(step.before.mover)
        ]

    def run(self) -> Iterator[Decision]:
        """Fill in `decisions`, yielding each. NumPy lets go of the interpreter, so threads help."""
        from concurrent.futures import ThreadPoolExecutor  # which a replay need not load

        pool = ThreadPoolExecutor(min(cpu_count() or 1, 2))
        try:
            judged = pool.map(_judged, [turn.step for turn in self.turns])
            for decision in map(self._decision, self.turns, judged):
                self.decisions.append(decision)
                yield decision
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if self.timeline and self.seat == self.timeline.owner:
            for key, hand in self.reviewed_hands().items():
                remember(key, hand)

    def cached(self) -> list[Decision]:
        found = ((turn, _recalled(turn.step)) for turn in self.turns)
        return [self._decision(turn, judged) for turn, judged in found if judged]

    def _decision(self, turn: Turn, judged: Judged[Action]) -> Decision:
        end, timeline, step = self.hands[turn.hand][-1].after, self.timeline, turn.step
        aided = bool(timeline and timeline.was_aided(step))
        inherited = timeline and timeline.start.origin == "continued" and timeline.was_given(step)
        hindsight = None
        if (
            judged.best_nets is not None
            and end.table.finished
            and turn.hand not in self.record.known
        ):
            hindsight = self._net(end), judged.best_nets
        return Decision(turn, judged.verdict, hindsight, aided, not (aided or inherited))

    def _net(self, end: Match) -> float:
        return net_points(end.rules, end.table.standing, end.standing, self.seat.team)

    def reviewed_hands(self) -> dict[str, ReviewedHand]:
        """The finished hands of a match in the log, by their keys in the cache."""
        assert self.timeline
        timeline, found = self.timeline, {}
        for number, (*_, last) in self.hands.items():
            own = [each for each in self.decisions if each.turn.hand == number and each.counts]
            slips = [each.turn.step for each in own if each.verdict.is_mistake]
            views = [step.before.mover for step in slips if not timeline.was_given(step)]
            if last.after.table.finished:
                key = hand_key(timeline.id, timeline.scored_at(last), last.after.standing)
                accuracy = [each.verdict.accuracy for each in own]
                mistakes = [write_position(view) for view in views if not view.face_down]
                found[key] = ReviewedHand(timeline.id, number, accuracy, mistakes)
        return found

    def accuracy(self) -> dict[str, float | None]:
        def of(bidding: bool) -> float | None:
            own = [each for each in self.decisions if each.counts]
            some = [each for each in own if each.turn.step.before.table.bidding == bidding]
            return sum(each.verdict.accuracy for each in some) / len(some) if some else None

        return {"bidding": of(bidding=True), "play": of(bidding=False)}

    def costliest(self, most: int) -> list[Decision]:
        errors = [each for each in self.decisions if each.verdict.grade != Grade.GOOD]
        return sorted(errors, key=lambda each: -each.verdict.loss)[:most]

    def _ends(self) -> dict[int, Match]:
        ends = {number: steps[-1].after for number, steps in self.hands.items()}
        return {number: end for number, end in ends.items() if end.table.finished}

    def chances(self) -> list[float]:
        """The seat's team's chance to win the match: at the start, and after each hand."""
        ends = list(self._ends().values())
        standings = [*(end.table.standing for end in ends[:1]), *(end.standing for end in ends)]
        chances = [engine.win_chance(ends[0].table, standing) for standing in standings]
        if ends and ends[-1].winner is not None:  # which after a Boston the score does not tell
            chances[-1] = float(ends[-1].winner == Team.NS)
        return chances if self.seat.team == Team.NS else [1 - chance for chance in chances]

    def result(self) -> Result:
        ends = self._ends()
        net = round(sum(map(self._net, ends.values())))
        cost = round(sum(each.verdict.loss for each in self.decisions if each.turn.hand in ends))
        return Result(net, -cost, net + cost)


def _key(step: Step) -> str:
    position = write_position(step.before.mover)
    return f"verdict {keyed_random(position, step.before.hands, step.move)}"


def _recalled(step: Step) -> Judged[Action] | None:
    if isinstance(step.move, Bid):
        return recall(_key(step), Judged[Bid])
    if isinstance(step.move, Pass):
        return recall(_key(step), Judged[Pass])
    return recall(_key(step), Judged[Play]) if isinstance(step.move, Play) else None


def _judged(step: Step) -> Judged[Action]:
    assert step.move
    if judged := _recalled(step):
        return judged
    verdict = judge(step.before.mover, step.move)
    if step.before.mover.face_down:  # which has no hindsight, and no form in the cache
        return Judged(verdict)
    erred = verdict.grade != Grade.GOOD
    judged = Judged(verdict, engine.hindsight(step.before, verdict.best) if erred else None)
    remember(_key(step), judged)
    return judged
