"""This module rebuilds a score pad from its saved events."""

from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.match import IllegalMove
from spades_cli.game.pad import Pad, PadHand
from spades_cli.game.pad_checks import refuse_hand
from spades_cli.store.branches import Branches


class PadStep(NamedTuple):
    """This is one entry on a score pad, with the pad before and after it."""

    before: Pad
    event: ev.PadEntered
    after: Pad

    @classmethod
    def of(cls, before: Pad, event: ev.PadEntered) -> "PadStep":
        return cls(before, event, before.with_hand(event.number, event.hand))


def pad_steps(pad: Pad) -> list[PadStep]:
    """Return the entries that would fill in a blank pad to read as this one does."""
    steps: list[PadStep] = []
    for number, hand in enumerate(pad.hands, 1):
        bids = PadHand(hand.bids, hand.blind)
        stages: dict[ev.Entry, PadHand] = {
            "bids": bids,
            "renege": bids._replace(reneges=hand.reneges),
            "adjust": hand._replace(took=()),
            "took": hand,
        }
        for entry, so_far in stages.items():
            before = steps[-1].after if steps else pad.blank
            if so_far != before.hand(number):
                steps.append(PadStep.of(before, ev.PadEntered(entry, number, so_far)))
    return steps


class PadTimeline:
    """This is the full history of one score pad, including the entries that were taken back."""

    owed = ()
    """No entry on a pad has results that must follow it, as a trick's last card has."""

    def __init__(self, match_id: int, start: ev.PadStarted) -> None:
        self.id, self.start, self.seq = match_id, start, 1
        self.steps = Branches[PadStep]()

    @property
    def pad(self) -> Pad:
        return self.steps.live[-1].item.after if self.steps.live else self.start.pad

    def fold(self, event: ev.Event) -> None:
        self.seq += 1
        if isinstance(event, ev.Rewound):
            self.steps.rewind(event.to)
            if event.to != self.point_after(len(self.steps.live)):
                raise SpadesError("It goes back to no point on the live line.")
        elif not isinstance(event, ev.PadEntered):
            raise SpadesError("It has no place on a score pad.")
        elif refusal := refuse_hand(self.pad, event.number, event.hand):
            raise IllegalMove(refusal)
        else:
            self.steps.add(PadStep.of(self.pad, event), self.seq)

    def point_after(self, entries: int) -> int:
        """Return the number of the event at which the pad had this many of its present entries."""
        return self.steps.live[entries - 1].seq if entries else 1

    def line(self, number: int = 0) -> list[PadStep]:
        """Return the entries as they stand or, given a number, those that an undo left behind."""
        if number > self.steps.abandoned:
            raise SpadesError(
                f"Match {self.id} has no abandoned line {number}; it has {self.steps.abandoned}."
            )
        return [node.item for node in self.steps.line(number)]
