"""This module reviews a match for one player, judging each move at which they had a choice."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from spades_cli import engine
from spades_cli.coach.findings import Grade, Verdict
from spades_cli.coach.first_tries import first_choices, first_tries, keep_review, steps_to_judge
from spades_cli.coach.rating import Rating, rating_of
from spades_cli.coach.verdict_cache import THREADS, Judged, each_judged, key_of, recalled
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action
from spades_cli.game.dealing import Deal
from spades_cli.game.english import listed
from spades_cli.game.match import Match, Step
from spades_cli.game.seats import Seat, Side
from spades_cli.records.record import Record
from spades_cli.store.timeline import FirstAttempt, Timeline
from spades_cli.techniques.equal_cards import has_choice


class Turn(NamedTuple):
    """A turn is one move by the player under review, with its hand number and place in the hand."""

    hand: int
    place: int
    """This is the move's index among all the moves of its hand, starting at 0."""
    step: Step


class Decision(NamedTuple):
    """A decision is a turn with the coach's verdict on it."""

    turn: Turn
    verdict: Verdict[Action]
    hindsight: tuple[float, float] | None
    """These are the side's real margin in points for the hand, and its margin after the best move.

    The second is simulated on the real cards. The pair is given only after an error, in a finished
    hand whose cards are all known.
    """
    aided: bool
    """This is true if the player asked for a hint first, or let the `auto` command move."""
    counts: bool
    """This is true if the move counts toward the player's rating and accuracy.

    It must be the first that they tried at that turn, made without help, on a deal new to them.
    """


class Result(NamedTuple):
    """A result splits a side's margin in points into the cost of the player's errors, and luck."""

    net: int
    choices: int
    luck: int


class Swing(NamedTuple):
    """A swing is a finished hand, with the side's chance to win the match before and after it."""

    end: Match
    before: float
    after: float


@dataclass
class Review:
    """A review judges one player's moves in a recorded match, and sums them up.

    It starts with any cached verdicts, and `run` works out the rest. `timeline` is given for a
    match from the user's own saved history, whose hands then count toward their progress.
    """

    record: Record
    seat: Seat
    only_hand: int | None = None
    timeline: Timeline | None = None
    seen: Collection[int] = ()
    """These are the numbers of the hands whose deals the player had already seen elsewhere."""

    def __post_init__(self) -> None:
        self.hands = {
            number: steps
            for number, steps in self.record.hands().items()
            if self.only_hand in (None, number) and number not in self.record.hidden
        }
        unknown = [n for n in self.hands if self.seat not in self.record.known_in(n)]
        if unknown and len(unknown) == len(self.hands):
            known = listed((seat.label for seat in self.record.known[unknown[0]]), "or")
            raise SpadesError(f"{self.seat.label}'s cards are not known. Review {known}.")
        not_theirs = {id(step) for step in self.timeline.made_by_another()} if self.timeline else ()
        turns = [
            Turn(number, place, step)
            for number, steps in self.hands.items()
            for place, step in enumerate(each for each in steps if each.move)
            if step.seat == self.seat
            and id(step) not in not_theirs
            and number not in unknown
            and not step.before.table.claimed
            and has_choice(step.before.mover)
        ]
        self._turns = [(key_of(turn.step), turn) for turn in turns]
        firsts = {
            number: [move for move in self._first_moves(number) if id(move.step) not in not_theirs]
            for number in self.hands
        }
        self._counted = {
            n: moves for n, moves in firsts.items() if n not in self.seen or self._is_imported(n)
        }
        """This maps each hand that counts for the rating to the first move tried at each turn."""
        tries = [step for moves in firsts.values() for step in steps_to_judge(moves)]
        self._steps = {key: turn.step for key, turn in self._turns} | {key_of(s): s for s in tries}
        self._judged = recalled(self._steps)
        self.decisions = self._decisions()
        """These are the player's moves that have been judged so far, each with its verdict."""

    @property
    def side(self) -> Side:
        return self.record.rules.form.side_of(self.seat)

    def _first_moves(self, hand: int) -> list[FirstAttempt]:
        """Return the first move that the seat tried at each turn of a hand."""
        timeline, steps = self.timeline, [t.step for _, t in self._turns if t.hand == hand]
        if not timeline or not timeline.people.is_person(self.seat):
            return [FirstAttempt(step, True) for step in steps]
        if self._is_imported(hand):
            return [FirstAttempt(step, timeline.was_given(step)) for step in steps]
        return first_choices(timeline, hand, self.seat)

    def _is_imported(self, hand: int) -> bool:
        """Return whether a hand was imported from a file, rather than dealt by this program."""
        start = self.timeline and self.timeline.start
        return bool(start and start.origin == "imported" and hand <= start.known_deals)

    @property
    def progress(self) -> tuple[int, int]:
        """This is how many moves have been judged, and how many there are in all."""
        return len(self._judged), len(self._steps)

    def run(self, threads: int = THREADS) -> Iterator[Verdict[Action]]:
        """Judge each move that has no cached verdict, and yield the verdicts one by one."""
        keys = [key for key in self._steps if key not in self._judged]
        steps = [self._steps[key] for key in keys]
        for key, judged in zip(keys, each_judged(steps, threads), strict=True):
            self._judged[key] = judged
            self.decisions = self._decisions()
            yield judged.verdict
        if (timeline := self.timeline) and self.seat == timeline.owner:
            for number in self.ends():
                if not self._is_imported(number):
                    keep_review(timeline, number, self._judged)

    def _decisions(self) -> list[Decision]:
        known = self._judged
        return [self._decision(turn, known[key]) for key, turn in self._turns if key in known]

    def _decision(self, turn: Turn, judged: Judged[Action]) -> Decision:
        end, step = self.hands[turn.hand][-1].after, turn.step
        aided = bool(self.timeline and self.timeline.was_aided(step))
        counts = FirstAttempt(step, True) in self._counted.get(turn.hand, ())
        hindsight = None
        if (
            judged.best_nets is not None
            and end.table.finished
            and turn.hand not in self.record.known
        ):
            hindsight = end.net(self.side), judged.best_nets
        return Decision(turn, judged.verdict, hindsight, aided, counts)

    def own_verdicts(self) -> list[tuple[Step, Verdict[Action]]]:
        """Return each judged move that counts toward the player's accuracy, with its verdict.

        A move counts if it was the first tried at its turn and had no help, even if it was undone.
        """
        steps = (step for moves in self._counted.values() for step, unaided in moves if unaided)
        found = ((step, self._judged.get(key_of(step))) for step in steps)
        return [(step, judged.verdict) for step, judged in found if judged]

    def rating(self) -> Rating | None:
        """Return the rating that these hands give. The scale is only for the game with partners."""
        if not self.side.is_team:
            return None
        finished = (self._counted.get(number, ()) for number in self.ends())
        return rating_of([first_tries(moves, self._judged) for moves in finished])

    def accuracy(self) -> dict[str, float | None]:
        own = self.own_verdicts()

        def of(bidding: bool) -> float | None:
            some = [each.accuracy for step, each in own if step.before.table.bidding == bidding]
            return fmean(some) if some else None

        return {"bidding": of(bidding=True), "play": of(bidding=False)}

    def lesson(self) -> list[Decision]:
        """Return the errors that the player has most to learn from.

        Errors are grouped by the technique that would have avoided them, and the costliest group is
        returned. An error that no technique covers is a group by itself.
        """
        groups: dict[object, list[Decision]] = {}
        for each in sorted(self.decisions, key=lambda each: -each.verdict.loss):
            if each.verdict.grade != Grade.GOOD:
                groups.setdefault(each.verdict.technique or id(each), []).append(each)
        return max(groups.values(), key=lambda g: sum(d.verdict.loss for d in g), default=[])

    def turning_point(self) -> Swing | None:
        """Return the hand that most changed the chance to win the match.

        Return None if fewer than two hands were finished.
        """
        ends, chances = self.ends().values(), self.chances()
        swings = [Swing(end, *pair) for end, pair in zip(ends, pairwise(chances), strict=False)]
        return max(swings, key=lambda s: abs(s.after - s.before)) if len(swings) > 1 else None

    def ends(self) -> dict[int, Match]:
        """Return the match as it stood after each finished hand, by the hand's number."""
        ends = {number: steps[-1].after for number, steps in self.hands.items()}
        return {number: end for number, end in ends.items() if end.table.finished}

    @property
    def hands_stand_apart(self) -> bool:
        """This is true if each hand is scored from 0-0, so that they make up no match."""
        deals = [steps[0].command for steps in self.hands.values()]
        return all(isinstance(deal, Deal) and deal.from_zero for deal in deals[-1:])

    def chances(self) -> list[float]:
        """Return the side's chance to win the match at the start, and after each hand.

        There are none if the hands are scored apart, as a daily deal's are.
        """
        ends = [] if self.hands_stand_apart else list(self.ends().values())
        standings = [*(end.table.standing for end in ends[:1]), *(end.standing for end in ends)]
        chances = [engine.win_chance(ends[0].table, standing, self.side) for standing in standings]
        if ends and ends[-1].winner is not None:  # which after a Boston the score does not tell
            chances[-1] = float(ends[-1].winner == self.side)
        return chances

    def result(self) -> Result:
        ends = self.ends()
        net = round(sum(end.net(self.side) for end in ends.values()))
        cost = round(sum(each.verdict.loss for each in self.decisions if each.turn.hand in ends))
        return Result(net, -cost, net + cost)
