"""This module holds a score pad that is to be replayed or exported."""

from typing import NamedTuple

from spades_cli.errors import SpadesError
from spades_cli.game.pad import Pad
from spades_cli.store.pad_timeline import PadStep, PadTimeline, pad_steps


class PadSource(NamedTuple):
    """This is a score pad to replay or export, from the log or from a file."""

    blank: Pad
    steps: list[PadStep]
    name: str
    words: str = ""
    """This is what follows `replay` in the command that opens the pad, if any command does."""
    hand: int | None = None
    """This is the number of the only hand to show, or None to show every hand."""

    @classmethod
    def of_match(cls, timeline: PadTimeline, line: int = 0) -> "PadSource":
        name = f"Match {timeline.id}" + (f", abandoned line {line}" if line else "")
        return cls(timeline.start.pad, timeline.line(line), name, str(timeline.id))

    @classmethod
    def of_file(cls, pad: Pad, name: str, words: str = "") -> "PadSource":
        return cls(pad.blank, pad_steps(pad), pad.title or name, words)

    @property
    def pad(self) -> Pad:
        return self.steps[-1].after if self.steps else self.blank

    def only(self, hand: int | None) -> "PadSource":
        if hand and hand > (last := len(self.pad.scored)):
            raise SpadesError(f"There is no scored hand {hand} here; the pad has {last}.")
        return self._replace(hand=hand)

    def numbered(self) -> list[tuple[int, PadStep]]:
        """Return the entries to show, each with its place among all the pad's entries."""
        steps = enumerate(self.steps, 1)
        return [(place, step) for place, step in steps if self.hand in (None, step.event.number)]

    def to_export(self) -> Pad:
        pad, hand = self.pad, self.hand
        if not hand:
            return pad
        start = pad.scored[hand - 1].table.standing
        return Pad(pad.rules, pad.players, start, pad.dealer(hand), pad.title, (pad.hand(hand),))
