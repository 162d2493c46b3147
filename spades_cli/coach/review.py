"""The coach's verdict on every real decision of one seat."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spades_cli import engine
from spades_cli.coach.findings import FirstTry, Grade, ReviewedHand, Verdict
from spades_cli.coach.judging import THREADS, Judged, each_judged, key_of, recalled
from spades_cli.coach.rating import Rating, rating_of
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action
from spades_cli.game.english import listed
from spades_cli.game.match import Match, Step
from spades_cli.game.seats import SEATS, Seat, Team
from spades_cli.game.table import View
from spades_cli.records.positions import write_position
from spades_cli.records.record import Record
from spades_cli.store.cache import hand_key, remember
from spades_cli.store.timeline import FirstMove, Timeline
from spades_cli.techniques.holdings import has_choice


class Turn(NamedTuple):
    hand: int
    place: int
    """Among the hand's moves, from 0."""
    step: Step


class Decision(NamedTuple):
    turn: Turn
    verdict: Verdict[Action]
    hindsight: tuple[float, float] | None
    """What the hand really netted, and what the best action nets."""
    aided: bool
    """Made by `auto` or a stand-in, or after a hint."""
    counts: bool
    """Whether it was the player's own: not aided, nor inherited from a replay."""


class Result(NamedTuple):
    """Net points over the finished hands: what the seat's choices cost, and the rest."""

    net: int
    choices: int
    luck: int


@dataclass
class Review:
    """`timeline` is set for a match in the log, whose hands then count toward progress."""

    record: Record
    seat: Seat
    only_hand: int | None = None
    timeline: Timeline | None = None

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
        turns = [
            Turn(number, place, step)
            for number, steps in self.hands.items()
            for place, step in enumerate(each for each in steps if each.move)
            if step.seat == self.seat
            and number not in unknown
            and not step.before.table.claimed
            and has_choice(step.before.mover)
        ]
        self._turns = [(key_of(turn.step), turn) for turn in turns]
        self._firsts = {number: self._first_moves(number) for number in self._ends()}
        firsts = [each.step for moves in self._firsts.values() for each in moves if each.unaided]
        self._steps = {key: turn.step for key, turn in self._turns} | {key_of(s): s for s in firsts}
        self._judged = recalled(self._steps)
        self.decisions = self._decisions()
        """Those that have been judged so far."""

    def _first_moves(self, hand: int) -> list[FirstMove]:
        """Only a person at this table can have had a second try, or help."""
        timeline, steps = self.timeline, [t.step for _, t in self._turns if t.hand == hand]
        if not timeline or not timeline.people.is_person(self.seat):
            return [FirstMove(step, True) for step in steps]
        if timeline.start.origin == "imported":
            return [FirstMove(step, not timeline.was_aided(step)) for step in steps]
        moves = timeline.first_moves(hand, self.seat)
        return [each for each in moves if has_choice(each.step.before.mover)]

    @property
    def progress(self) -> tuple[int, int]:
        """Moves judged, and moves in all."""
        return len(self._judged), len(self._steps)

    def run(self, threads: int = THREADS) -> Iterator[Verdict[Action]]:
        """Judge the moves that the cache lacks, yielding each."""
        keys = [key for key in self._steps if key not in self._judged]
        steps = [self._steps[key] for key in keys]
        for key, judged in zip(keys, each_judged(steps, threads), strict=True):
            self._judged[key] = judged
            self.decisions = self._decisions()
            yield judged.verdict
        if (timeline := self.timeline) and self.seat == timeline.owner:
            for number in self._firsts:
                last = self.hands[number][-1]
                own = [d.verdict for d in self.decisions if d.turn.hand == number and d.counts]
                hand = ReviewedHand(
                    timeline.id, number, [v.accuracy for v in own], self._tries(number)
                )
                remember(hand_key(timeline.id, timeline.scored_at(last), last.after.standing), hand)

    def _decisions(self) -> list[Decision]:
        known = self._judged
        return [self._decision(turn, known[key]) for key, turn in self._turns if key in known]

    def _decision(self, turn: Turn, judged: Judged[Action]) -> Decision:
        end, timeline, step = self.hands[turn.hand][-1].after, self.timeline, turn.step
        aided = bool(timeline and timeline.was_aided(step))
        inherited = timeline and timeline.start.origin == "continued" and timeline.was_given(step)
        person = timeline and timeline.people.is_person(self.seat)
        aided |= bool(person and step.before.table.levels[self.seat])  # by a stand-in
        hindsight = None
        if (
            judged.best_nets is not None
            and end.table.finished
            and turn.hand not in self.record.known
        ):
            hindsight = end.net(self.seat.team), judged.best_nets
        return Decision(turn, judged.verdict, hindsight, aided, not (aided or inherited))

    def _tries(self, hand: int) -> list[FirstTry]:
        found = ((step, own and self._judged.get(key_of(step))) for step, own in self._firsts[hand])
        return [_first_try(step.before.mover, judged or None) for step, judged in found]

    def rating(self) -> Rating | None:
        return rating_of([self._tries(number) for number in self._firsts])

    def accuracy(self) -> dict[str, float | None]:
        def of(bidding: bool) -> float | None:
            own = [each for each in self.decisions if each.counts]
            some = [each for each in own if each.turn.step.before.table.bidding == bidding]
            return sum(each.verdict.accuracy for each in some) / len(some) if some else None

        return {"bidding": of(bidding=True), "play": of(bidding=False)}

    def lessons(self, most: int) -> list[list[Decision]]:
        """The errors, costliest first, with those against one technique taken together."""
        groups: dict[object, list[Decision]] = {}
        for each in sorted(self.decisions, key=lambda each: -each.verdict.loss):
            if each.verdict.grade != Grade.GOOD:
                groups.setdefault(each.verdict.technique or id(each), []).append(each)
        return sorted(groups.values(), key=lambda group: -sum(d.verdict.loss for d in group))[:most]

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
        net = round(sum(end.net(self.seat.team) for end in ends.values()))
        cost = round(sum(each.verdict.loss for each in self.decisions if each.turn.hand in ends))
        return Result(net, -cost, net + cost)


def _first_try(view: View, judged: Judged[Action] | None) -> FirstTry:
    if not judged:
        return FirstTry(view.table.bidding)
    verdict = judged.verdict
    teaches = verdict.is_mistake and verdict.technique and not view.face_down
    right, puzzle = verdict.grade == Grade.GOOD, write_position(view) if teaches else ""
    return FirstTry(
        view.table.bidding, verdict.shortfall, verdict.technique, right, puzzle, verdict.par
    )
