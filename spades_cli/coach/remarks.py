"""In teaching mode the coach remarks on some of the user's own moves, from its verdicts on them."""

from spades_cli.coach.findings import Grade, Verdict
from spades_cli.game.actions import Action

PRAISES_PER_HAND = 2
COMMONPLACE = ("play-low", "lead-low")


class Remarker:
    """A remarker chooses which of the user's moves the coach comments on during play.

    It picks every costly error, and smaller ones of a well-known kind, such as trumping partner's
    winner. It praises good use of each technique at most once.
    """

    def __init__(self) -> None:
        self.praised: dict[str, int] = {}
        """This maps each technique already praised to the hand in which it was praised."""

    def is_worth_a_remark(self, hand: int, verdict: Verdict[Action]) -> bool:
        if verdict.grade != Grade.GOOD:
            return verdict.is_mistake or verdict.slip is not None
        # The technique of a verdict with a loss, or with equals, may be another move's.
        technique = None if verdict.loss or verdict.reason.equals else verdict.technique
        has_praise_left = list(self.praised.values()).count(hand) < PRAISES_PER_HAND
        if not (technique and has_praise_left) or technique in (*self.praised, *COMMONPLACE):
            return False
        self.praised[technique] = hand
        return True
