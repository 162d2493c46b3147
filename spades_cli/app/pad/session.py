"""This module writes on one score pad, and saves each entry before anyone sees it."""

from spades_cli.errors import SpadesError
from spades_cli.game import events as ev
from spades_cli.game.english import counted
from spades_cli.game.match import IllegalMove
from spades_cli.game.pad import Pad, PadHand
from spades_cli.game.pad_checks import refuse_blind_bids, refuse_hand
from spades_cli.game.seats import SEATS
from spades_cli.present.pad import names_on
from spades_cli.records.presets import preset_name
from spades_cli.store.log import Log, WriteConflict
from spades_cli.store.pad_timeline import PadStep, pad_steps


def import_pad(log: Log, pad: Pad) -> int:
    """Save a pad that was read from a file, and return its id."""
    start = ev.PadStarted(pad.blank, preset_name(pad.rules), imported=True)
    (match_id,) = log.start([[start, *(each.event for each in pad_steps(pad))]])
    return match_id


class PadSession:
    """This is one score pad in the log, open to be written on."""

    def __init__(self, log: Log, match_id: int) -> None:
        self.log, self.id = log, match_id
        self.timeline = log.pad_timeline(match_id)

    @classmethod
    def begin(cls, log: Log, pad: Pad, preset: str) -> "PadSession":
        return cls(log, *log.start([[ev.PadStarted(pad, preset)]]))

    @property
    def pad(self) -> Pad:
        return self.timeline.pad

    @property
    def called(self) -> list[str]:
        """These are the players' names by seat, as they are to stand in a sentence."""
        return list(map(names_on(self.pad).called, SEATS))

    def check(self, number: int, hand: PadHand) -> None:
        """Raise an error if the hand with this number may not be written so."""
        pad, was = self.pad, self.pad.hand(number)
        refusal = refuse_hand(pad, number, hand, self.called)
        # A blind bid that stands was on offer when it was made, whatever was corrected since.
        new = frozenset(s for s in hand.blind if s not in was.blind or hand.bids[s] != was.bids[s])
        table = pad.table_before(number)
        if refusal := refusal or refuse_blind_bids(table, hand._replace(blind=new), self.called):
            raise IllegalMove(refusal)

    def enter(self, entry: ev.Entry, number: int, hand: PadHand) -> PadStep:
        self.check(number, hand)
        self._append(ev.PadEntered(entry, number, hand))
        return self.timeline.steps.live[-1].item

    def rewind(self, count: int = 1, unit: str = "move") -> list[PadStep]:
        """Take back the last entries or, with a `unit` of "hand", hands. Return those entries."""
        steps = self.timeline.line()
        if unit == "trick":
            raise SpadesError("A pad has no single tricks. Take back an entry, or a hand.")
        points = [
            place
            for place, step in enumerate(steps)
            if unit != "hand" or len(step.after.hands) > len(step.before.hands)
        ]
        if count > len(points):
            what = "hand" if unit == "hand" else "entry"
            has = f"only {counted(len(points), what)}" if points else f"no {what}"
            raise SpadesError(f"The pad has {has} to take back.")
        return self.rewind_to(points[-count])

    def rewind_to(self, entries: int) -> list[PadStep]:
        """Keep only this many entries, and return the rest, which are taken back."""
        if not (later := (steps := self.timeline.line())[entries:]):
            has = counted(len(steps), "entry")
            raise SpadesError(f"Cannot go back to entry {entries}: the pad has {has}.")
        self._append(ev.Rewound(self.timeline.point_after(entries)))
        return later

    def catch_up(self) -> bool:
        """Read the pad again if another program has written on it, and return whether one has."""
        if has_changed := self.log.last_seq(self.id) != self.timeline.seq:
            self.timeline = self.log.pad_timeline(self.id)
        return has_changed

    def _append(self, event: ev.Event) -> None:
        try:
            self.log.append(self.timeline, [event])
        except WriteConflict:
            self.catch_up()
            raise
