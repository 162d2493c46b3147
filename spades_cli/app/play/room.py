"""A room is the table at which a match is played: who is there, and what they have agreed to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Condition
from typing import TYPE_CHECKING, NamedTuple

from spades_cli.app.play.session import Session, new_match, seating_from
from spades_cli.errors import SpadesError
from spades_cli.game.events import Event, SeatTaken
from spades_cli.game.seating import Person
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import Phase
from spades_cli.present.position import Friend
from spades_cli.store.settings import Settings
from spades_cli.store.sqlite_helpers import NOT_SAVED

if TYPE_CHECKING:
    from spades_cli.store.invite_links import Links

LONGEST_NAME = 20
STOOD_IN = "A computer has your seat, until the host gives it back."
PATIENCE = 1.0  # seconds to wait for a locked log, since every screen waits too
PACES = {"slow": 1.2, "normal": 0.6, "fast": 0.25, "instant": 0.0}  # seconds a move
HASTE = 5  # how much faster a claim is played out
TRICK_PAUSE = 2  # in moves: how long a finished trick stays on the felt


class Policy(NamedTuple):
    """A policy says what one seat may do at its table."""

    may_hint: bool
    """The coach may help during the match."""
    needs_consent: bool
    """Taking a move back, resigning and playing again need everyone's agreement."""
    is_host: bool
    counts_for_rating: bool
    """The seat's moves count toward the rating in this log."""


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
    """A room holds one session for the screens of everyone who plays in it.

    Every change is made inside `locked`, which then wakes each screen. A room with `links` is
    hosted: friends sit in it, and its computers move on a thread of their own.
    """

    def __init__(
        self,
        session: Session,
        settings: Settings,
        links: "Links | None" = None,
        address: str = "",
        is_scratch: bool = False,
    ) -> None:
        """Open a room for a match. The link that each friend gets begins with `address`."""
        self.session, self.settings, self.links, self.address = session, settings, links, address
        self.owner, self.is_scratch = session.timeline.owner, is_scratch
        self.is_hosted = session.hosting = links is not None
        if self.is_hosted:
            session.log.wait_at_most(PATIENCE)
        self.lock = Condition()
        self.watchers: list[tuple[Seat, Callable[[], None]]] = []
        """This lists each connected player's seat, with a function that redraws their screen."""
        self.proposal: Proposal | None = None
        self.announcements: list[str] = []
        """These are for the whole table. They are not stored in the log."""
        self.failure: Exception | None = None
        """This is why the move that is due cannot be made. It is tried again until it can."""
        self.is_open = True
        self._state = self._now()

    def policy(self, seat: Seat) -> Policy:
        return Policy(
            may_hint=not self.links or self.links.hints,
            needs_consent=self.is_hosted,
            is_host=self.is_hosted and seat == self.owner,
            counts_for_rating=seat == self.owner and not self.is_scratch,
        )

    @property
    def stamp(self) -> str:
        """The stamp is a name for the present position, by which a late move is refused."""
        return f"{self.session.id}.{self.session.timeline.seq}.{len(self.announcements)}"

    def _now(self) -> object:
        return self.stamp, self.proposal, self.failure is None, self._connected()

    def _connected(self) -> set[Seat]:
        return {seat for seat, _ in self.watchers}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the room for the block, and afterwards tell every screen of any change."""
        with self.lock:
            try:
                yield
                self._settle()
            finally:
                if self._state != (now := self._now()):
                    self._state = now
                    self.lock.notify_all()
                    for _, wake in self.watchers:
                        wake()

    @property
    def computers_turn(self) -> bool:
        return not (self.session.match.over or self.proposal) and self.session.awaited is None

    @property
    def pause(self) -> float:
        """The computers wait this many seconds before the next move, so that people can follow."""
        table = self.session.match.table
        if table.phase is Phase.DEALING:
            return 0
        seconds = self.trick_stays if table.tricks and not table.trick else self._pace
        return seconds / (HASTE if table.claimed else 1)

    @property
    def trick_stays(self) -> float:
        return self._pace * TRICK_PAUSE

    @property
    def _pace(self) -> float:
        return PACES[self.settings["pace"]]

    # The people

    @contextmanager
    def attended(self, seat: Seat, wake: Callable[[], None]) -> Iterator[None]:
        """Count the seat as connected for as long as the `with` block runs.

        At every change to the room `wake` is called, and it must return at once.
        """
        with self.locked():
            self.watchers.append((seat, wake))
        try:
            yield
        finally:
            with self.locked():
                self.watchers.remove((seat, wake))

    def name(self, seat: Seat) -> str:
        person = self.session.timeline.people.occupants[seat]
        return person.name if isinstance(person, Person) else ""

    def called(self, seat: Seat) -> str:
        return f"{name} ({seat.label})" if (name := self.name(seat)) else seat.label

    def friends(self) -> dict[Seat, Friend]:
        timeline, here = self.session.timeline, self._connected()
        return {
            seat: Friend(self.name(seat), seat in here, not timeline.seating.is_person(seat))
            for seat in (timeline.people.people if self.is_hosted else ())
        }

    def lacks_name(self, seat: Seat) -> bool:
        seated = self.session.timeline.seating.is_person(seat)
        return seat != self.owner and seated and not self.name(seat)

    def give_name(self, seat: Seat, typed: str) -> None:
        self.session.seat(seat, Person(checked_name(typed)))

    def link(self, seat: Seat) -> str:
        assert self.links
        return f"{self.address}/{self.links.keys[seat.name]}"

    def replace_link(self, seat: Seat) -> None:
        """Give the seat a new link. Whoever opens it is asked for their own name."""
        assert self.links
        self.links.renew(seat)
        self.links.save()
        self.announcements.append(f"The host replaced the link of {self.called(seat)}.")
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
        """Return the seats that have yet to vote.

        Someone whose seat a computer is playing votes only if they are connected.
        """
        agreed = self.proposal.agreed if self.proposal else ()
        asked = [s for s, f in self.friends().items() if f.connected or not f.stand_in]
        return [seat for seat in asked if seat not in agreed]

    def refuse_unless_free(self, seat: Seat) -> None:
        """Raise an error if a vote is under way, or if a computer is playing this person's seat."""
        if self.proposal:
            raise SpadesError("There is a question to settle first.")
        if not self.session.timeline.seating.is_person(seat):
            raise SpadesError(STOOD_IN)

    def propose(
        self,
        seat: Seat,
        what: str,
        act: Callable[[], object],
        effect: str = "",
        think_twice: bool = False,
    ) -> None:
        """Ask the other people at the table to agree to something.

        If there are none, and `think_twice` is set, the proposer is asked to confirm it.
        """
        self.refuse_unless_free(seat)
        agreed = frozenset([] if think_twice and self.undecided() == [seat] else [seat])
        self.proposal = Proposal(seat, what, act, agreed, effect)
        if self.undecided():
            self.announcements.append(f"{self.called(seat)} wants to {what}.")

    def vote(self, seat: Seat, agrees: bool) -> None:
        assert self.proposal
        if agrees:
            self.proposal = self.proposal._replace(agreed=self.proposal.agreed | {seat})
        else:
            deed = "called it off" if seat == self.proposal.by else "said no"
            self.announcements.append(f"{self.called(seat)} {deed}.")
            self.proposal = None

    def _settle(self) -> None:
        if (proposal := self.proposal) and not self.undecided():
            self.proposal = None
            try:
                proposal.act()
            except SpadesError:  # Everyone is waiting to hear, and not only the last to answer.
                self.announcements.append(NOT_SAVED)

    def rematch(self) -> None:
        assert self.links
        timeline = self.session.timeline
        start = new_match(timeline.start.rules, timeline.people, preset=timeline.start.preset)
        absent = [seat for seat, friend in self.friends().items() if friend.stand_in]
        stand_ins = [SeatTaken(seat, timeline.seating.occupants[seat]) for seat in absent]
        events: list[Event] = [replace(start, hosted=True), *stand_ins]
        self.session = Session.begin(self.session.log, events)
        self.session.hosting = True
        self.links.matches.append(self.session.id)
        self.links.save()


def checked_name(typed: str) -> str:
    """Return a person's name on one line and without invisible characters, or refuse it."""
    name = "".join(filter(str.isprintable, " ".join(typed.split()))).strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise SpadesError(f"Give a name of 1 to {LONGEST_NAME} characters.")
    if name.capitalize() in ("You", *(seat.label for seat in SEATS)):
        raise SpadesError("That is what a seat is called. Give another name.")
    return name
