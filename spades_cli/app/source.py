"""Replay, review and export work on a source: a match in the log, a file or a bundled hand."""

import os
from pathlib import Path
from typing import NamedTuple

from spades_cli.app.session import Session
from spades_cli.coach.review import Review
from spades_cli.errors import SpadesError
from spades_cli.game.english import suggestion
from spades_cli.game.seats import SEATS, Seat
from spades_cli.records.formats.hand_code import is_code
from spades_cli.records.hand_files import bundled_hands, read_named
from spades_cli.records.presets import RequestedRules
from spades_cli.records.record import Record
from spades_cli.store.log import Log


class Source(NamedTuple):
    """A source is the record of a match, with where it came from and who is looking at it."""

    record: Record
    name: str
    seat: Seat = Seat.S
    """The record is seen from this seat."""
    you: Seat | None = None
    """This is the reader's own seat, if they played in the match."""
    session: Session | None = None
    """This is the match's session, if it is in the log."""
    line: int = 0
    """This is 0 for the live line, or else the number of an abandoned one."""
    revealed: bool = False
    hand: int | None = None
    """This is the one hand that was asked for, if only one was."""
    remark: str = ""

    @classmethod
    def of_match(
        cls, session: Session, seat: Seat, line: int = 0, reveal: bool = False
    ) -> "Source":
        name = f"Match {session.id}" + (f", abandoned line {line}" if line else "")
        name += f": {title}" if (title := session.timeline.start.title) else ""
        record = session.timeline.record(seat, line, reveal)
        return cls(record, name, seat, seat, session, line, reveal)

    @property
    def hands(self) -> list[int]:
        return [self.hand] if self.hand else list(self.record.hands())

    def open_seats(self, hand: int) -> tuple[Seat, ...]:
        """Return the seats whose cards may be shown in this hand."""
        return (self.seat,) if hand in self.record.hidden else self.record.known.get(hand, SEATS)

    def review(self, seat: Seat) -> Review:
        from spades_cli.store.seen_deals import seen_in_match  # which a replay need not load

        if not (session := self.session):
            return Review(self.record, seat, self.hand)
        seen = seen_in_match(session.log, session.id) if seat == session.timeline.owner else ()
        return Review(self.record, seat, self.hand, session.timeline, seen)

    @property
    def notice(self) -> str:
        """This tells the reader what was left out, and why."""
        for number in self.hands:
            if number in self.record.hidden:
                return (
                    f"Hand {number} is not finished, so its hidden cards are left out; "
                    "--reveal shows them."
                )
        return self.remark


def open_source(
    typed: str | None,
    rules: RequestedRules = RequestedRules(),
    hand: int | None = None,
    line: int = 0,
    reveal: bool = False,
) -> Source:
    if typed is None or (typed.removeprefix("#").isdecimal() and len(typed) < 100):
        log = Log()
        session = Session(log, int(typed.removeprefix("#")) if typed else log.latest())
        if rules.contradicts(session.match.rules):
            raise SpadesError("A match keeps its own rules, so leave out --rules and --set.")
        source = Source.of_match(session, session.timeline.owner, line, reveal)
        if not source.record.steps:
            raise SpadesError(f"No cards have been dealt in match {session.id} yet.")
    elif line:
        raise SpadesError("Only a match in the log has abandoned lines.")
    else:
        source, hand = _from_file(typed, rules, hand)
    if hand:
        source.record.hand(hand)
    if reveal and source.session:
        source.session.reveal(source.seat)
    return source._replace(hand=hand)


def _from_file(typed: str, rules: RequestedRules, hand: int | None) -> tuple[Source, int | None]:
    bundled = bundled_hands()
    if not (os.path.exists(typed) or typed.lower() in bundled or is_code(typed)):
        near = suggestion(typed.lower(), bundled)
        raise SpadesError(
            f"There is no file or bundled hand {typed!r}.{near} `spades history` lists the hands."
        )
    path = Path(typed) if os.path.exists(typed) else bundled.get(typed.lower())
    deals, remarks = read_named(str(path or typed), rules)
    name = path.name if path else "A shared hand"
    if list(deals) == [1] and deals[1].end.number >= (hand or 1):
        known = deals[1].known.get(hand or 1, SEATS)
        seat = Seat.S if Seat.S in known else known[0]
        return Source(deals[1], deals[1].title or name, seat, remark=" ".join(remarks)), hand
    if (number := hand or min(deals)) not in deals:
        raise SpadesError(" ".join([f"{path or name} has no hand {number}.", *remarks]))
    remarks.insert(0, f"This is deal {number} of the file; each is a match of its own.")
    return Source(deals[number], deals[number].title or name, remark=" ".join(remarks)), None
