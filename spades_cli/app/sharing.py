"""This module has the activities for a seat at a shared table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from spades_cli.app.activity import GLANCE, Handler
from spades_cli.app.competing import Competing
from spades_cli.app.hosting import hosts_words, notice_text, terms, who_is_here
from spades_cli.app.messages import Listing, Message, Place, Report, note
from spades_cli.app.room import NOT_SAVED, STOOD_IN, Proposal, Room
from spades_cli.app.scene import Scene
from spades_cli.app.seated import NO, YES
from spades_cli.app.source import Source
from spades_cli.app.words import Word, read_word
from spades_cli.coach.review import Review
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import Idea
from spades_cli.explain.rewind_text import undone_text
from spades_cli.game.actions import Action, Claim, Play, Resign
from spades_cli.game.english import counted, listed
from spades_cli.game.events import Rewound
from spades_cli.game.match import Step
from spades_cli.game.seats import Seat
from spades_cli.store.database import StorageError
from spades_cli.store.log import Damaged
from spades_cli.store.settings import DEFAULTS, Settings

AIDS = Word.HINT, Word.AUTO
STUCK = "The host's computer cannot save the next move. Play goes on as soon as it can."


class Sharing(Competing):
    """This activity is one screen's seat in a room, where rewinds and resigning need consent."""

    shared = True

    def __init__(self, room: Room, seat: Seat, settings: Settings) -> None:
        super().__init__(room.session, settings, seat)
        self.room, self.version, self.told = room, room.version, len(room.said)
        self.knows_it_is_stuck = False
        self.reviewing: tuple[Review, Iterator[object]] | None = None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the room. A fault of the log becomes a reply, whose cause only the host is told."""
        try:
            with self.room.locked():
                yield
        except (StorageError, Damaged) as error:
            raise SpadesError(str(error) if self.seat == self.room.owner else NOT_SAVED) from error

    def called(self, seat: Seat) -> str:
        return self.room.called(seat)

    @property
    def may_be_helped(self) -> bool:
        return self.room.links.hints or not self.room.hosted

    def opening(self) -> list[Message]:
        """Return the notes on the hand so far, and on whatever else happened during it."""
        with self.locked():
            self.session = self.room.session
            live, number = self.session.timeline.steps.live, self.session.match.number
            self.heard = max((n.seq for n in live if n.item.after.number < number), default=0)
            notes = [each for each in self.news() if each.place is Place.NOTE]
            return [self._greeting(), *notes]

    def _greeting(self) -> Message:
        session = self.session
        about = f"Match {session.id}: {session.start.preset} rules. You sit {self.seat.label}."
        return note(f"{about} {terms(self.room)}".strip())

    def scene(self) -> Scene:
        with self.room.lock:
            scene, match = super().scene()._replace(company=self.room.company()), self.session.match
            if proposal := self.room.proposal:
                return self._voting(scene._replace(playable=()), proposal)
            if self.room.failure:
                return scene._replace(prompt=STUCK)
            if match.over:
                undo = () if self.room.hosted else ("undo",)
                return scene._replace(buttons=("review", "rematch", *undo, "quit"))
            return scene._replace(prompt=STOOD_IN) if scene.table.levels[self.seat] else scene

    def _voting(self, scene: Scene, proposal: Proposal) -> Scene:
        undecided = self.room.undecided()
        if self.seat not in undecided:
            waiting = f"Waiting for {listed(map(self.called, undecided))} to agree."
            wish = f"You asked to {proposal.what}." if self.seat == proposal.by else ""
            sentences = [wish, wish and proposal.effect, waiting, "Say no to call it off."]
        elif self.seat == proposal.by:
            sentences = [f"Do you really want to {proposal.what}?", proposal.effect]
        else:
            wish = f"{self.called(proposal.by)} wants to {proposal.what}."
            sentences = [wish, proposal.effect, "Do you agree?"]
        buttons = ("no", "yes") if self.seat in undecided else ("no",)
        return scene._replace(prompt=" ".join(filter(None, sentences)), buttons=buttons)

    @property
    def has_news(self) -> bool:
        return self.version != self.room.version

    @property
    def busy(self) -> bool:
        """This is true while the computers move too, so that a script waits for its turn."""
        with self.room.lock:
            return self.has_work or (self.room.computers_turn and not self.room.failure)

    @property
    def has_work(self) -> bool:
        with self.room.lock:
            return self.has_news or bool(self.reviewing or self._automatic())

    @property
    def progress(self) -> tuple[int, int] | None:
        return self.reviewing and self.reviewing[0].progress

    def _automatic(self) -> Play | Claim | None:
        unseen = self.heard != self.room.session.timeline.seq
        held_up = self.confirmation or self.room.proposal or self.room.failure
        return None if unseen or held_up else super()._automatic()

    def work(self) -> list[Message]:
        if self.reviewing and not self.has_news:
            return self._review_on(*self.reviewing)
        with self.locked():
            if self._automatic():
                try:
                    return super().work()
                except (StorageError, Damaged) as error:
                    self.room.failure = error
            self.room.lock.wait_for(lambda: self.has_news, GLANCE)
            return self.news()

    def news(self) -> list[Message]:
        room, messages = self.room, []
        if self.session is not room.session:
            self.session, self.heard, self._confirmation = room.session, 0, None
            messages.append(self._greeting())
        messages += map(note, room.said[self.told :])
        for seq, notice in self.session.timeline.notices.items():
            if seq > self.heard and (text := notice_text(room, notice)):
                point = notice.to if isinstance(notice, Rewound) else None
                messages.append(note(text, rewound_to=point))
        if room.failure and self.seat == room.owner and not self.knows_it_is_stuck:
            messages.append(note(str(room.failure)))
        self.version, self.told = room.version, len(room.said)
        self.knows_it_is_stuck = room.failure is not None
        return [*messages, *super().news()]

    def words(self) -> dict[Word, Handler]:
        words = super().words() | {Word.REMATCH: self._rematch}
        if not self.may_be_helped:
            words = {word: handler for word, handler in words.items() if word not in AIDS}
        if self.room.hosted:
            words[Word.SEATS] = self._seats
            words |= hosts_words(self.room) if self.seat == self.room.owner else {}
        return words

    def _seats(self, _: str) -> list[Message]:
        return [Message(Place.PAGE, Listing(who_is_here(self.room)), "At the table")]

    def answer(self, text: str) -> list[Message]:
        if self.room.proposal and text in YES + NO:
            if self.told != len(self.room.said):
                raise SpadesError("A new question has just come up. Read it first.")
            self.room.vote(self.seat, text in YES)
            return []
        if read_word(text, AIDS) and not self.session.match.over:
            self._refuse_help()
        return super().answer(text)

    def _on_turn(self, act: Callable[[], list[Message]]) -> list[Message]:
        if self.room.proposal:
            raise SpadesError("There is a question to settle first.")
        if self.session.match.over:
            raise SpadesError("The match is over. Choose `review` or `rematch`.")
        live = self.room.session.timeline.steps.live
        if self.session is not self.room.session or (live and live[-1].seq > self.heard):
            raise SpadesError("The table had moved on, so nothing was done.")
        if not self.session.timeline.seating.is_person(self.seat):
            raise SpadesError(STOOD_IN)
        return super()._on_turn(act)

    def _refuse_help(self) -> None:
        if not self.may_be_helped:
            raise SpadesError("The coach is off at this table, until the match is over.")

    def _warning(self, action: Action) -> Message | None:
        return super()._warning(action) if self.may_be_helped else None

    def _remark_on(self, step: Step) -> Idea | None:
        return super()._remark_on(step) if self.may_be_helped else None

    def _last_hand(self) -> list[Step]:
        if not self.session.match.over:
            self._refuse_help()
        return super()._last_hand()

    def _review(self, _: str) -> list[Message]:
        """Start a review that ends in one page. A replay would take the person from the table."""
        self._last_hand()
        if not self.reviewing:
            review = Source.of_match(self.session, self.seat).review(self.seat)
            self.reviewing = review, review.run(threads=1)
        return []

    def _review_on(self, review: Review, running: Iterator[object]) -> list[Message]:
        if next(running, None):
            return []
        self.reviewing = None
        return [Message(Place.PAGE, Report(review), "Your review")]

    def take_back(self, count: int, unit: str) -> list[Message]:
        session = self.room.session
        if self.room.hosted and session.match.over:
            raise SpadesError("Every card can be seen now, so nothing can be taken back.")
        point = session.point_before(self.seat, count, unit)
        undone = [node.item for node in session.timeline.steps.live if node.seq > point]
        self.room.propose(
            self.seat,
            f"take back {counted(count, unit)}",
            partial(session.rewind, self.seat, count, unit),
            effect=f"That undoes {undone_text(undone)}.",
        )
        return []

    def _resign(self, _: str) -> list[Message]:
        """Put resigning to the whole table, which holds the computers up until it is settled."""
        session = self.room.session
        if session.match.over:
            raise SpadesError("The match is over, so there is nothing to give up.")

        def resign() -> None:
            if not session.match.in_play:  # The rules let a player resign only during a hand.
                session.commit(session.next_command())
            session.commit(Resign(self.seat))

        what = f"resign, so that {self.seat.team.label} lose"
        self.room.propose(self.seat, what, resign, think_twice=True)
        return []

    def _rematch(self, _: str) -> list[Message]:
        if not self.room.session.match.over:
            raise SpadesError("A rematch has to wait until this match is over.")
        self.room.propose(self.seat, "play a rematch", self.room.rematch)
        return []


class Browsing(Sharing):
    """This activity is a seat in a browser, which can reach nothing but its own table."""

    barred = frozenset({Word.SETTINGS, Word.QUIT})

    def __init__(self, room: Room, seat: Seat) -> None:
        guests = DEFAULTS | {"teach": room.settings["teach"]}
        super().__init__(room, seat, room.settings if seat == room.owner else guests)
