"""This module looks up the coach's verdicts on the moves of a replay."""

from collections.abc import Iterable

from spades_cli.app.replay.move_list import Stop
from spades_cli.coach.findings import Grade
from spades_cli.coach.review import Decision, Review
from spades_cli.explain.advice_text import MARKS
from spades_cli.game.actions import Play
from spades_cli.game.match import Step
from spades_cli.present.scene import Scene


class Marks:
    """These are the verdicts that a review has reached so far. A move with none counts as good."""

    def __init__(self, review: Review | None) -> None:
        decisions = review.decisions if review else ()
        self._decisions = {id(each.turn.step): each for each in decisions}

    def decision(self, step: Step) -> Decision | None:
        return self._decisions.get(id(step))

    def grade(self, step: Step) -> Grade:
        decision = self.decision(step)
        return decision.verdict.grade if decision else Grade.GOOD

    def is_error(self, step: Step) -> bool:
        return self.grade(step) != Grade.GOOD

    def put_on(self, scene: Scene, hand: Iterable[Stop]) -> None:
        """Mark the cards on the felt, and have a tap on one ask the coach about it."""
        plays = {s.step.move.card: s.step for s in hand if isinstance(s.step.move, Play)}
        for played in (*scene.trick, *scene.last_trick):
            played.mark = MARKS[self.grade(plays[played.card.code])]
            played.words = f"why {played.card.code}"
