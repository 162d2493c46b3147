"""This module has the state shared by the people in one match: who is connected, and any vote."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Condition
from typing import TYPE_CHECKING, NamedTuple

from spades_cli.app.play.session import Session, new_match, seating_from
from spades_cli.app.screen import MistimedMove
from spades_cli.errors import SpadesError
from spades_cli.game.events import Event, SeatTaken
from spades_cli.game.seats import Seat
from spades_cli.game.table import Phase, View
from spades_cli.present.position import Friend
from spades_cli.records.person_name import checked_name, name_key
from spades_cli.store.settings import Settings
from spades_cli.store.sqlite_helpers import NOT_SAVED

if TYPE_CHECKING:
    from spades_cli.store.invite_links import Links

STOOD_IN = "A computer has your seat, until the host gives it back."
PATIENCE = 1.0  # seconds to wait for a locked log, since every screen waits too
PACES = {"slow": 1.2, "normal": 0.6, "fast": 0.25, "instant": 0.0}  # seconds a move
HASTE = 5  # how much faster a claim is played out
TRICK_PAUSE = 2  # in moves: how long a finished trick stays on the felt


class Policy(NamedTuple):
    """This says what one player is allowed to do in a match, such as ask for hints."""

    may_hint: bool
    """This is true if the player may ask the coach for help during the match."""
    needs_consent: bool
    """This is true if undoing a move, resigning or a rematch needs all the people to agree."""
    is_host: bool
    counts_for_rating: bool
    """This is true if the player's moves count toward the skill rating kept on this computer."""


class Proposal(NamedTuple):
    """A proposal is one player's request, such as to undo a move, on which the others vote.

    Play is paused until all have agreed or one has refused.
    """

    by: Seat
    what: str
    """This is the request as a phrase that follows "wants to", such as "play a rematch"."""
    act: Callable[[], object]
    agreed: frozenset[Seat]
    effect: str = ""
    """This is a sentence that tells the voters what agreeing would do, or is empty if obvious."""


class Room:
    """A room is one match in progress, together with the people who are connected to it.

    Every player's screen shares the same room. Changes are made inside `with room.locked()`, which
    afterwards has each screen redrawn. A room that is given invitation `links` is hosted: friends
    join it from their browsers, and its computer players move on a background thread.
    """

    def __init__(
        self,
        session: Session,
        settings: Settings,
        links: "Links | None" = None,
        address: str = "",
        is_scratch: bool = False,
    ) -> None:
        """Set up the shared state for a match that is played alone or with friends.

        `address` is the web address with which each friend's invitation link begins.
        """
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
        """These are the messages for all the players so far, such as the result of a vote.

        Unlike the moves, they are not saved with the match.
        """
        self.failure: Exception | None = None
        """This is the error that is blocking the next deal or computer move, or None.

        The deal or move is retried until it succeeds.
        """
        self.is_open = True
        self._state = self._now()

    @classmethod
    def hosted(cls, session: Session, settings: Settings, links: "Links", address: str) -> "Room":
        """Return the room for a hosted match, after making and saving any link that it lacks."""
        for seat in session.timeline.people.people:
            if seat.name not in links.keys:
                links.renew(seat)
        links.save()
        return cls(session, settings, links, address)

    def policy(self, seat: Seat) -> Policy:
        is_rated = self.session.start.rules.partners and not self.is_scratch
        return Policy(
            may_hint=not self.links or self.links.hints,
            needs_consent=self.is_hosted,
            is_host=self.is_hosted and seat == self.owner,
            counts_for_rating=is_rated and seat == self.owner,
        )

    @property
    def stamp(self) -> str:
        """This is an identifier that changes whenever anything happens in the match.

        A player's move comes with the identifier that they last saw, and is refused if that is out
        of date.
        """
        return f"{self.session.id}.{self.session.timeline.seq}.{len(self.announcements)}"

    def _now(self) -> object:
        return self.stamp, self.proposal, self.failure is None, self._connected()

    def _connected(self) -> set[Seat]:
        return {seat for seat, _ in self.watchers}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the shared match during the `with` block, then redraw every screen if it changed."""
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
        return not (self.session.is_played_out or self.proposal) and self.session.awaited is None

    @property
    def pause(self) -> float:
        """This is how many seconds a computer player waits to move, so that people can follow."""
        table = self.session.match.table
        if table.phase is Phase.DEALING:
            return 0
        moves = TRICK_PAUSE if table.tricks and not table.trick else 1
        return moves * PACES[self.settings["pace"]] / (HASTE if table.claimed else 1)

    # The people

    @contextmanager
    def attended(self, seat: Seat, wake: Callable[[], None]) -> Iterator[None]:
        """Count a player as connected for as long as the `with` block runs.

        `wake` is called whenever the match or its players change, and must return at once.
        """
        with self.locked():
            self.watchers.append((seat, wake))
        try:
            yield
        finally:
            with self.locked():
                self.watchers.remove((seat, wake))

    @property
    def names(self) -> dict[Seat, str]:
        return self.session.timeline.people.names

    def name(self, seat: Seat) -> str:
        return self.names.get(seat, "")

    def called(self, seat: Seat) -> str:
        return f"{name} ({seat.label})" if (name := self.name(seat)) else seat.label

    def friends(self) -> dict[Seat, Friend]:
        timeline, here = self.session.timeline, self._connected()
        return {
            seat: Friend(self.name(seat), seat in here, not timeline.seating.is_person(seat))
            for seat in (timeline.people.people if self.is_hosted else ())
        }

    def lacks_name(self, seat: Seat) -> bool:
        return self.is_hosted and not self.name(seat)

    def give_name(self, seat: Seat, typed: str) -> None:
        name = checked_name(typed)
        if any(s != seat and name_key(each) == name_key(name) for s, each in self.names.items()):
            raise SpadesError("Someone at the table has that name. Give another.")
        if name != self.name(seat):
            self.session.rename(seat, name)

    def link(self, seat: Seat) -> str:
        assert self.links
        return f"{self.address}/{self.links.keys[seat.name]}"

    def replace_link(self, seat: Seat) -> None:
        """Replace a seat's invitation link with a new one, so that the old link stops working.

        A guest who opens the new link is asked for their name.
        """
        assert self.links
        self.links.renew(seat)
        self.links.save()
        self.announcements.append(f"The host replaced the link of {self.called(seat)}.")
        if seat != self.owner and self.name(seat):
            self.session.rename(seat, "")

    def stand_in(self, seat: Seat, wanted: bool) -> None:
        timeline = self.session.timeline
        if seat == self.owner:
            raise SpadesError("A computer can stand in only for a guest.")
        if timeline.seating.is_person(seat) != wanted:
            raise SpadesError(f"{'A computer' if wanted else 'Its person'} already has that seat.")
        assert self.links
        levels = {"level": self.links.level, "partner": self.links.partner}
        settings = self.settings | {key: level for key, level in levels.items() if level}
        computers = seating_from(settings, timeline.start.rules, self.owner)
        self.session.seat(seat, (computers if wanted else timeline.people).occupant(seat))

    # Consent

    def undecided(self) -> list[Seat]:
        """Return the seats that have yet to vote. Whoever has a stand-in has no vote."""
        agreed = self.proposal.agreed if self.proposal else ()
        voters = [seat for seat, friend in self.friends().items() if not friend.stand_in]
        return [seat for seat in voters if seat not in agreed]

    def refuse_unless_free(self, seat: Seat) -> None:
        """Raise an error if a vote is under way, or if a computer is playing this person's seat."""
        if self.proposal:
            raise SpadesError("There is a question to settle first.")
        if not self.session.timeline.seating.is_person(seat):
            raise SpadesError(STOOD_IN)

    def view_to_move(self, seat: Seat) -> View:
        """Return what a player can see of the hand, or raise an error if they may not move now."""
        self.refuse_unless_free(seat)
        if self.session.awaited != seat:
            raise MistimedMove("It is not your turn yet.")
        return self.session.match.view(seat)

    def propose(
        self,
        seat: Seat,
        what: str,
        act: Callable[[], object],
        effect: str = "",
        think_twice: bool = False,
    ) -> None:
        """Start a vote on one player's request, and have `act` called once everyone agrees.

        If nobody else has a vote and `think_twice` is true, the player is asked to confirm.
        """
        self.refuse_unless_free(seat)
        agreed = frozenset([] if think_twice and self.undecided() == [seat] else [seat])
        self.proposal = Proposal(seat, what, act, agreed, effect)
        if self.undecided():
            self.announcements.append(f"{self.called(seat)} wants to {what}.")

    def vote(self, seat: Seat, agrees: bool) -> None:
        assert self.proposal
        if not self.session.timeline.seating.is_person(seat):
            raise SpadesError(STOOD_IN)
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
        stand_ins = [SeatTaken(seat, timeline.seating.occupant(seat)) for seat in absent]
        events: list[Event] = [replace(start, hosted=True), *stand_ins]
        self.session = Session.begin(self.session.log, events)
        self.session.hosting = True
        self.links.matches.append(self.session.id)
        self.links.save()
