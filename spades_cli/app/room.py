"""A room is a table that several screens share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Condition
from typing import NamedTuple

from spades_cli.app.scene import Friend
from spades_cli.app.session import Session, new_match, seating_from
from spades_cli.errors import SpadesError
from spades_cli.game.events import Event, SeatTaken
from spades_cli.game.seating import Person
from spades_cli.game.seats import SEATS, Seat
from spades_cli.store.links import Links
from spades_cli.store.settings import Settings

LONGEST_NAME = 20
STOOD_IN = "A computer has your seat, until the host gives it back."
NOT_SAVED = "The host's computer could not save that."
PATIENCE = 1.0  # seconds to wait for a locked log, since every screen waits too


class Proposal(NamedTuple):
    """A proposal is something that needs everyone's consent. Play waits for the answers."""

    by: Seat
    what: str
    """This is what is proposed, worded to follow "wants to"."""
    act: Callable[[], object]
    agreed: frozenset[Seat]
    effect: str = ""
    """This is a sentence on what it would do, where that is not plain."""


class Room:
    """A room holds one session for several screens: who is there, and what they have agreed to.

    Every change is made inside `locked`, which then wakes each screen. The computers move on a
    thread of their own.
    """

    def __init__(self, session: Session, settings: Settings, links: Links, address: str) -> None:
        """Open a room on the session. Each of its links starts with `address`."""
        self.session, self.settings, self.links, self.address = session, settings, links, address
        self.owner, self.hosted = session.timeline.owner, session.start.hosted
        session.hosting = True
        session.log.wait_at_most(PATIENCE)
        self.lock = Condition()
        self.screens: dict[Callable[[], object], Seat] = {}
        self.proposal: Proposal | None = None
        self.said: list[str] = []
        """These are announcements for the whole table. They are not stored in the log."""
        self.failure: Exception | None = None
        """This is why the move that is due cannot be made. It is tried again until it can."""
        self.version, self._state = 0, self._now()
        self.open = True

    @property
    def stamp(self) -> str:
        """The stamp names the position, so that an answer to an older one can be refused."""
        return f"{self.session.id}.{self.session.timeline.seq}.{len(self.said)}"

    def _now(self) -> object:
        return self.stamp, self.proposal, self.failure is None, set(self.screens.values())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the room for the block, and afterwards tell every screen of any change."""
        with self.lock:
            try:
                yield
                self._settle()
            finally:
                if self._state != (now := self._now()):
                    self._state, self.version = now, self.version + 1
                    self.lock.notify_all()
                    for watcher in self.screens:
                        watcher()

    @property
    def computers_turn(self) -> bool:
        return not (self.session.match.over or self.proposal) and self.session.awaited is None

    # The people

    def arrive(self, seat: Seat, watcher: Callable[[], object]) -> None:
        """Add a screen for the seat. Its `watcher` is called at every change, and must not wait."""
        with self.locked():
            self.screens[watcher] = seat

    def leave(self, watcher: Callable[[], object]) -> None:
        with self.locked():
            del self.screens[watcher]

    def name(self, seat: Seat) -> str:
        person = self.session.timeline.people.occupants[seat]
        return person.name if isinstance(person, Person) else ""

    def called(self, seat: Seat) -> str:
        return f"{name} ({seat.label})" if (name := self.name(seat)) else seat.label

    def company(self) -> dict[Seat, Friend]:
        timeline, here = self.session.timeline, self.screens.values()
        return {
            seat: Friend(self.name(seat), seat in here, not timeline.seating.is_person(seat))
            for seat in (timeline.people.people if self.hosted else ())
        }

    def lacks_name(self, seat: Seat) -> bool:
        seated = self.session.timeline.seating.is_person(seat)
        return self.hosted and seated and not self.name(seat)

    def give_name(self, seat: Seat, typed: str) -> None:
        with self.locked():
            if self.lacks_name(seat):
                self.session.seat(seat, Person(checked_name(typed)))

    def link(self, seat: Seat) -> str:
        return f"{self.address}/{self.links.keys[seat.name]}"

    def replace_link(self, seat: Seat) -> None:
        """Give the seat a new link. Whoever opens it is asked for their own name."""
        self.links.renew(seat)
        self.links.save()
        self.said.append(f"The host replaced the link of {self.called(seat)}.")
        if seat != self.owner and self.name(seat):
            occupant = self.session.timeline.seating.occupants[seat]
            self.session.seat(seat, Person())
            if not isinstance(occupant, Person):
                self.session.seat(seat, occupant)

    def stand_in(self, seat: Seat, wanted: bool) -> None:
        timeline = self.session.timeline
        if seat == self.owner:
            raise SpadesError("A computer can stand in only for a guest.")
        if timeline.seating.is_person(seat) != wanted:
            raise SpadesError(f"{'A computer' if wanted else 'Its person'} already has that seat.")
        seating = seating_from(self.settings, self.owner) if wanted else timeline.people
        self.session.seat(seat, seating.occupants[seat])

    # Consent

    def undecided(self) -> list[Seat]:
        """Return the seats yet to agree. Someone with a stand-in is asked only if connected."""
        agreed = self.proposal.agreed if self.proposal else ()
        asked = [s for s, f in self.company().items() if f.connected or not f.stand_in]
        return [seat for seat in asked or [self.owner] if seat not in agreed]

    def propose(
        self,
        seat: Seat,
        what: str,
        act: Callable[[], object],
        effect: str = "",
        think_twice: bool = False,
    ) -> None:
        """Put a question to the others. With `think_twice` and nobody else, the seat is asked."""
        if self.proposal:
            raise SpadesError("There is a question to settle first.")
        if not self.session.timeline.seating.is_person(seat):
            raise SpadesError(STOOD_IN)
        agreed = frozenset([] if think_twice and self.undecided() == [seat] else [seat])
        self.proposal = Proposal(seat, what, act, agreed, effect)
        if self.undecided():
            self.said.append(f"{self.called(seat)} wants to {what}.")

    def vote(self, seat: Seat, agrees: bool) -> None:
        assert self.proposal
        if agrees:
            self.proposal = self.proposal._replace(agreed=self.proposal.agreed | {seat})
        else:
            deed = "called it off" if seat == self.proposal.by else "said no"
            self.said.append(f"{self.called(seat)} {deed}.")
            self.proposal = None

    def _settle(self) -> None:
        if (proposal := self.proposal) and not self.undecided():
            self.proposal = None
            try:
                proposal.act()
            except SpadesError:  # Everyone is waiting to hear, and not only the last to answer.
                self.said.append(NOT_SAVED)

    def rematch(self) -> None:
        timeline = self.session.timeline
        start = new_match(timeline.start.rules, timeline.people, preset=timeline.start.preset)
        absent = [seat for seat, friend in self.company().items() if friend.stand_in]
        stand_ins = [SeatTaken(seat, timeline.seating.occupants[seat]) for seat in absent]
        events: list[Event] = [replace(start, hosted=self.hosted), *stand_ins]
        self.session = Session.begin(self.session.log, events)
        self.session.hosting = True
        if self.hosted:
            self.links.matches.append(self.session.id)
            self.links.save()


def checked_name(typed: str) -> str:
    """Return a person's name on one line, with nothing that is not drawn, or refuse it."""
    name = "".join(filter(str.isprintable, " ".join(typed.split()))).strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise SpadesError(f"Give a name of 1 to {LONGEST_NAME} characters.")
    if name.capitalize() in ("You", *(seat.label for seat in SEATS)):
        raise SpadesError("That is what a seat is called. Give another name.")
    return name
