"""A source is a match to replay, review or export, which says which cards may be shown.

It may be one of the user's saved matches, a file, or an example hand supplied with the program.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from spades_cli.app.pad.source import PadSource
from spades_cli.app.play.session import Session
from spades_cli.errors import SpadesError
from spades_cli.explain.names import Names
from spades_cli.game.seats import Seat
from spades_cli.present.panels import literal_names
from spades_cli.records.record import Record
from spades_cli.store.log import PAD, Log

if TYPE_CHECKING:
    from spades_cli.coach.review import Review


class Source(NamedTuple):
    """This is a match to replay, review or export, with where it came from and who views it."""

    record: Record
    name: str
    seat: Seat = Seat.S
    """This is the seat from whose point of view the match is shown."""
    you: Seat | None = None
    """This is the user's own seat, or None if they did not play in the match."""
    session: Session | None = None
    """This is the `Session` that loaded the match from the user's saved matches.

    It is None for a match from anywhere else, such as a file.
    """
    line: int = 0
    """This says which version of the match is shown, since an undo keeps the moves taken back.

    0 is the match as it now stands. From 1 up, each is a sequence of play that was undone.
    """
    revealed: bool = False
    hand: int | None = None
    """This is the number of the only hand to show, or None to show every hand."""
    remark: str = ""
    words: str = ""
    """This is what follows `replay` in the command that opens the match, if any command does."""

    @classmethod
    def of_match(
        cls, session: Session, seat: Seat, line: int = 0, reveal: bool = False
    ) -> "Source":
        name = f"Match {session.id}" + (f", abandoned line {line}" if line else "")
        name += f": {title}" if (title := session.timeline.start.title) else ""
        record = session.timeline.record(seat, line, reveal)
        if not record.steps:
            raise SpadesError(f"No cards have been dealt in match {session.id} yet.")
        return cls(record, name, seat, seat, session, line, reveal, words=str(session.id))

    @property
    def hands(self) -> list[int]:
        return [self.hand] if self.hand else list(self.record.hands())

    @property
    def people(self) -> dict[Seat, str]:
        """These are the names of the players who have given one."""
        return self.session.timeline.people.names if self.session else {}

    @property
    def names(self) -> Names:
        return Names(self.you, literal_names(self.people))

    def finished_hands(self, last_only: bool = False) -> Record:
        """Return the hands that may be exported, or raise an error if there is none."""
        wanted = sorted(set(self.hands) - self.record.hidden)[-1 if last_only else 0 :]
        hands = self.record.hands()
        steps = [step for number in wanted for step in hands[number]]
        if not steps:
            raise SpadesError(f"There is no finished hand to export. {self.notice}")
        return replace(self.record, standing=steps[0].after.table.standing, steps=steps)

    def open_seats(self, hand: int) -> tuple[Seat, ...]:
        """Return the seats whose cards may be shown in this hand."""
        return (self.seat,) if hand in self.record.hidden else self.record.known_in(hand)

    def is_all_open(self, hand: int) -> bool:
        return self.open_seats(hand) == self.record.rules.form.seats

    def review(self, seat: Seat) -> "Review":
        from spades_cli.coach.review import Review  # A printed replay does not load the coach.

        if self.session:
            return self.session.review(self.record, seat, self.hand)
        return Review(self.record, seat, self.hand)

    @property
    def notice(self) -> str:
        """This text tells the user what is left out of the replay and why, or is empty."""
        hidden = [number for number in self.hands if number in self.record.hidden]
        if self.remark or not hidden:
            return self.remark
        return f"Hand {hidden[0]} is not finished, so its hidden cards are left out."


def source_in_log(
    log: Log, match_id: int, line: int = 0, reveal: bool = False
) -> Source | PadSource:
    """Return one of the user's saved matches, which may be a score pad."""
    if log.origin(match_id) == PAD:
        return PadSource.of_match(log.pad_timeline(match_id), line)
    session = Session(log, match_id)
    return Source.of_match(session, session.timeline.owner, line, reveal)


def for_the_coach(source: Source | PadSource) -> Source:
    """Return the match, or raise an error if it is a score pad, which has no cards to review."""
    if isinstance(source, PadSource):
        raise SpadesError("That is a score pad, so there are no cards for the coach to review.")
    return source
