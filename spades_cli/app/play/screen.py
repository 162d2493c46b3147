"""This module has the screen on which a person plays a match, alone or with friends."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from spades_cli.app.keywords import Keyword, read_keyword
from spades_cli.app.menu import THIS_HAND
from spades_cli.app.play import hosting
from spades_cli.app.play.automatic import automatic_move, is_offered_a_claim
from spades_cli.app.play.coach_words import CoachWords
from spades_cli.app.play.new_match import NewMatchScreen
from spades_cli.app.play.news import News
from spades_cli.app.play.page_extras import PageExtras
from spades_cli.app.play.room import PACES, STOOD_IN, TRICK_PAUSE, Room
from spades_cli.app.play.session import Session, parse_rewind
from spades_cli.app.play.setup import Setup
from spades_cli.app.play.thinking import Thinker
from spades_cli.app.screen import Context, Handler, Navigation, Pop, Push, Switch
from spades_cli.app.table_screen import TableScreen
from spades_cli.button import Button
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Grade
from spades_cli.errors import SpadesError
from spades_cli.explain.names import Names, action_text
from spades_cli.explain.status_text import claim_drawback, hand_heading, question
from spades_cli.explain.undone_moves import undone_text
from spades_cli.game.actions import Action, Claim, Decline, Look, Play
from spades_cli.game.claims import claim_costs_nothing, refuse_claim
from spades_cli.game.english import counted
from spades_cli.game.events import Rewound
from spades_cli.game.legality import refuse
from spades_cli.game.match import Command, IllegalMove, Match
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Panel, literal, literal_names
from spades_cli.present.position import Position
from spades_cli.present.sharing import download_panel
from spades_cli.records.typed_move import read_action
from spades_cli.store.log import WriteConflict

YES, NO = ("y", "yes"), ("n", "no")
_REWINDS = [
    Button("Take back the trick", "rewind trick", section=THIS_HAND),
    Button("Take back the hand", "rewind hand", section=THIS_HAND),
]
STUCK = "The host's computer cannot save the next move. Play goes on as soon as it can."


class Confirmation(NamedTuple):
    """This is a yes-or-no question put to the user, with the action to take if they say yes."""

    seq: int | None
    """This is the number of the match's latest event at the time that the question was asked.

    The question is dropped as soon as anything more happens in the match, unless this is None.
    """
    question: str
    act: Callable[[], object]
    warned_of: Action | None = None
    """This is the move that the coach warned was a blunder, if that is why the user is asked.

    Entering the same move again counts as yes. Entering another move plays that one instead.
    """


class PlayScreen(TableScreen):
    """This is the screen on which one person plays a match: it takes their moves, and shows all.

    It serves both for playing alone and for playing with friends. Its `policy` attribute holds the
    differences, such as whether hints are allowed.
    """

    def __init__(
        self,
        context: Context,
        room: Room,
        seat: Seat | None = None,
        greeting: str = "Resumed",
        remarks: Sequence[str | Button] = (),
    ) -> None:
        super().__init__(context)
        self.room, self.seat = room, room.owner if seat is None else seat
        self.policy = room.policy(self.seat)
        self.ponders = self.policy.may_hint
        self.is_shared, self.is_paced = room.is_hosted, not room.is_hosted
        self._confirmation: Confirmation | None = None
        self.coach = CoachWords(self, room, self.seat)
        self._new_match: NewMatchScreen | None = None
        self._first_settings = dict(context.settings)
        self._thinker = Thinker()
        with self.locked():
            self.news = News(self, room, self.seat)
            self._extras = PageExtras(room, self.seat, self.news) if context.on_page else None
            self.greet(greeting, remarks)

    @classmethod
    def of(cls, context: Context, match_id: int, greeting: str = "Resumed") -> "PlayScreen":
        """Return a screen on which the user plays a saved match, alone against the computers."""
        (session := Session(context.log(), match_id)).refuse_if_hosted()
        return cls(context, Room(session, context.settings), greeting=greeting)

    @classmethod
    def start(cls, context: Context, setup: Setup) -> Navigation:
        """Save a new match, and go to its table."""
        (match_id,) = context.log().start([setup.first_events()])
        if not setup.invited:
            return Switch(cls.of(context, match_id, "Started new"))
        setup.links(match_id).save()
        return context.openers[Keyword.HOST](context, str(match_id))

    def greet(self, greeting: str, remarks: Sequence[str | Button]) -> None:
        self.news.open_with(greeting, remarks)

    @property
    def session(self) -> Session:
        return self.room.session

    @property
    def view(self) -> View:
        return self.session.match.view(self.seat)

    @property
    def confirmation(self) -> Confirmation | None:
        waiting = self._confirmation
        return waiting if waiting and waiting.seq in (None, self.session.timeline.seq) else None

    @property
    def stamp(self) -> str:
        return self.room.stamp

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self.room.locked():
            try:
                yield
            except WriteConflict as error:
                self.news.catch_up()
                self.reply(f"{error} Nothing was done here; this is the position now.")

    def attended(self, wake: Callable[[], None]) -> AbstractContextManager[object]:
        return self.room.attended(self.seat, wake)

    # What is shown

    def position(self) -> Position:
        room, match, seat = self.room, self.news.finished_hand or self.session.match, self.seat
        position = Position.of(match, seat, hand_heading(match))._replace(
            friends=room.friends(), people=room.names, terms=hosting.terms(room)
        )
        prompt, answers = "", tuple[str, ...]()
        if room.proposal:
            prompt, answers = hosting.vote_question(room, seat, self.context.on_page)
        elif room.failure:
            prompt = STUCK
        elif self.confirmation:
            prompt, answers = self.confirmation.question, ("no", "yes")
        elif self.news.finished_hand:
            waiting = "The table is waiting for you." if self.awaits_user else ""
            return position._replace(prompt=waiting, enter="to go on", answers=("next hand",))
        elif match.over:
            prompt, answers = self._last_question()
        elif not self.session.timeline.seating.is_person(seat):
            prompt = STOOD_IN
        elif self.session.awaited not in (None, seat):
            prompt = f"Waiting for {literal(room.called(match.table.turn))}."
        elif self.session.awaited == seat and not self._automatic_move():
            if is_offered_a_claim(self.view):
                return position.asking("Your lead. The rest are yours.")._replace(
                    answers=("claim",)
                )
            return position.asking(question(self.view, position.names))
        return position._replace(prompt=prompt, answers=answers)

    def _last_question(self) -> tuple[str, tuple[str, ...]]:
        result = "You won!" if self.session.match.winner == self.view.side else "You lost."
        if self.policy.needs_consent:
            return result, ("review", "rematch", "download" if self.context.on_page else "quit")
        if self.context.on_page:
            return result, ("review", "new")
        prompt = f"{result} The seed was {self.session.start.seed}. Review it with the coach?"
        return prompt, ("review", "new", "undo", "quit")

    def frame(self) -> Frame:
        frame, position = super().frame(), self.position()
        frame.your_turn = self.awaits_user
        if frame.scene and position.table.in_play:
            frame.scene.trick_stays = TRICK_PAUSE * PACES[self.context.settings["pace"]]
        if self._extras:
            self._extras.add_to(frame, position)
        return frame

    @property
    def awaits_user(self) -> bool:
        return self.seat in (
            self.room.undecided() if self.room.proposal else [self.session.awaited]
        )

    def bookmark(self) -> list[str]:
        return [f"{'host' if self.room.is_hosted else 'match'} {self.session.id}"]

    def refresh(self) -> None:
        with self.locked():
            self.session.catch_up()  # A review may have added to the match.

    def take_messages(self) -> list[Panel]:
        self.news.catch_up()
        return super().take_messages()

    def hand_ends(self) -> list[Match]:
        return self.session.timeline.hand_ends()

    def menu(self) -> list[Button]:
        rewinds = _REWINDS if Keyword.UNDO in self.keywords() else []
        return rewinds + (hosting.hosts_menu(self.room) if self.policy.is_host else [])

    def farewell(self) -> list[str | Button]:
        session = self.session
        if session.match.over:
            over = f"Match {session.id} is over; its seed was {session.start.seed}."
            return [over, Button("Go through it with the coach", f"review {session.id}")]
        if self.context.on_page:  # whose home screen offers to go on
            return []
        (words,) = self.bookmark()
        is_next = session.log.resumable() == session.id
        return [f"Match {session.id} is saved.", Button("Go on", "match" if is_next else words)]

    # What happens by itself

    @property
    def _computers_move_here(self) -> bool:
        """This is true if a computer's move or a deal is due, and this screen should make it.

        In a match with friends it is always false, since a separate thread does that work.
        """
        is_held_up = self.room.is_hosted or self.confirmation or self.news.finished_hand
        return self.room.computers_turn and not is_held_up

    @property
    def wait(self) -> float | None:
        if self._computers_move_here or self._automatic_move():
            return self.pause
        return 0 if self.news.remarks_are_due else None

    @property
    def pause(self) -> float:
        """This is how many seconds to wait before the next automatic move, such as a computer's."""
        return 0 if self.context.line_mode or self.view.table.finished else self.room.pause

    @property
    def busy(self) -> bool:
        elsewhere = self.room.is_hosted and self.room.computers_turn and not self.room.failure
        return elsewhere or super().busy

    def thinking(self) -> Future[Command | None] | None:
        choose = self.session.next_command if self._computers_move_here else None
        verdicts = self.news.verdicts_due()
        if self.context.line_mode or not (choose or verdicts):
            return None
        return self._thinker.start(self.stamp, choose, verdicts)

    def work(self) -> None:
        if self.news.remarks_are_due and (error := self.news.give_remarks()):
            self.coach.keep(error)
        with self.locked():
            if move := self._automatic_move():
                self.session.commit(move)
            elif self._computers_move_here:
                command = self._thinker.chosen(self.stamp) or self.session.next_command()
                taken = self.session.commit(command)
                if isinstance(taken.command, Look | Decline) and taken.seat == self.seat:
                    self.news.catch_up()
                    self.note("You could have seen these cards, so may not bid blind.")

    def _automatic_move(self) -> Play | Claim | None:
        """Return the move to make for the user without asking, or None if there is none.

        None is made straight after an undo, which would only repeat the move that was taken back.
        """
        timeline = self.session.timeline
        rewound = isinstance(timeline.notices.get(timeline.seq), Rewound)
        held_up = self.confirmation or self.room.proposal or self.room.failure
        if self.session.awaited != self.seat or rewound or held_up:
            return None
        return automatic_move(self.view, self.context.settings)

    # Words

    def keywords(self) -> dict[Keyword, Handler]:
        over, moves = (
            self.session.match.over,
            (Keyword.BID, Keyword.BLIND, Keyword.PASS, Keyword.CARD),
        )
        own: dict[Keyword, Handler] = dict.fromkeys(moves, self.answer)
        if not self.view.side.is_team:
            del own[Keyword.PASS]
        if self.news.finished_hand:
            own[Keyword.NEXT_HAND] = self._go_on
        elif self.policy.may_hint and not over:
            own |= self.coach.on_this_turn()
        if self._may_look_back:
            own |= self.coach.on_the_last_advice()
        if not (over and self.policy.needs_consent):  # Every card can be seen by then.
            own[Keyword.UNDO] = lambda how_far: self.take_back(*parse_rewind(how_far.split()))
        own |= {} if over else {Keyword.CLAIM: self._claim}
        return own | dict(self.match_keywords()) | super().keywords()

    @property
    def _may_look_back(self) -> bool:
        """This is true if the coach may be asked about moves that have been made."""
        return self.policy.may_hint or self.session.match.over

    def match_keywords(self) -> Mapping[Keyword, Handler]:
        """Return the commands that concern the whole match, such as `resign` and `review`."""
        over, own = self.session.match.over, dict[Keyword, Handler]()
        if self._may_look_back:
            own |= self.coach.on_finished_hands()
        if not over:
            own[Keyword.RESIGN] = self._resign
        elif not self.context.at_terminal:
            own[Keyword.DOWNLOAD] = self._download
        if self.policy.needs_consent:
            return own | hosting.hosted_keywords(self, self.room, self.seat, self._confirm_whenever)
        own[Keyword.NEW] = lambda _: self._setup("start" if self.context.line_mode else "")
        return own | {Keyword.SETUP: self._setup}

    def answer(self, text: str) -> Navigation:
        confirmation, is_yes_or_no = self.confirmation, text in YES + NO
        if self.room.proposal and is_yes_or_no:
            self.room.vote(self.seat, text in YES)
        elif confirmation and is_yes_or_no:
            self._confirmation = None
            if text in YES:
                confirmation.act()
        elif self.session.match.over and not self.room.proposal:
            return self._after_the_match(text)
        elif not text:
            self._go_on()
        elif confirmation and not confirmation.warned_of:
            raise SpadesError("Answer `yes` or `no`.")
        elif not self.policy.may_hint and read_keyword(text, self.coach.keywords()):
            raise SpadesError("The coach is off at this table, until the match is over.")
        else:
            self._move(read_action(self.room.view_to_move(self.seat), text))
            self._go_on()
        return None

    def _go_on(self, _: str = "") -> None:
        self.news.finished_hand = None

    def _after_the_match(self, text: str) -> Navigation:
        if not self.policy.needs_consent:
            if text in YES:
                return self.coach.review()
            if text in NO or self.context.line_mode:  # The offer must not hold up a script.
                return Pop()
        choices = ", ".join(f"`{each}`" for each in self._last_question()[1])
        raise SpadesError(f"The match is over. Choose from {choices}.")

    def _confirm(self, asked: str, act: Callable[[], object], move: Action | None = None) -> None:
        self._confirmation = Confirmation(self.session.timeline.seq, asked, act, move)

    def _confirm_whenever(self, asked: str, act: Callable[[], object]) -> None:
        """Ask a question that stands while the others play on."""
        self._confirmation = Confirmation(None, asked, act)

    def _move(self, action: Action) -> None:
        view, commit = self.view, partial(self.session.commit, action)
        is_repeated = self.confirmation and self.confirmation.warned_of == action
        warns = self.policy.may_hint and self.context.settings["warn"] == "on" and not is_repeated
        is_judged = warns and not (isinstance(action, Look | Decline) or refuse(view, action))
        if not (is_judged and judge(view, action).grade == Grade.BLUNDER):
            commit()
            return
        self.session.note_warning(action)
        move = action_text(view.table, action)
        verb = "Bid" if view.table.bidding else "Pass" if view.table.passing else "Play"
        self._confirm(f"{verb} {move} anyway?", commit, action)
        self.reply(f"Are you sure? {move} looks like a blunder. Answer `yes`, or choose again.")

    def _claim(self, _: str) -> None:
        view, claim = (
            self.room.view_to_move(self.seat),
            partial(self.session.commit, Claim(self.seat)),
        )
        if refusal := refuse_claim(view):
            raise IllegalMove(refusal)
        if claim_costs_nothing(view):
            claim()
        else:
            self._confirm(f"The rest are yours, but {claim_drawback(view)}. Claim anyway?", claim)

    def take_back(self, count: int, unit: str) -> None:
        session, amount = self.session, counted(count, unit)
        rewind = partial(session.rewind, self.seat, count, unit)
        if not self.policy.needs_consent:
            rewind()
            self.news.catch_up()
            self.note(f"Took back {amount}.")
            return
        point = session.point_before(self.seat, count, unit)
        undone = undone_text(
            [n.item for n in session.timeline.steps.live if n.seq > point],
            Names(None, literal_names(self.room.names)),
        )
        self.room.propose(self.seat, f"take back {amount}", rewind, f"That undoes {undone}.")

    def _resign(self, _: str) -> None:
        resign = partial(self.session.resign, self.seat)
        if self.policy.needs_consent:
            names, view = Names(None, self.room.names), self.view
            result = (
                names.does(view.side, "lose")
                if view.side.is_team
                else names.does(view.rival, "win")
            )
            what = f"resign, so that {result}"
            self.room.propose(self.seat, what, resign, think_twice=True)
        else:
            self._confirm("Resign? The match will count as a loss.", resign)

    def _download(self, _: str) -> None:
        title = ", ".join(map(self.room.called, self.room.friends()))
        self.say(download_panel(replace(self.session.timeline.record(self.seat), title=title)))

    def _setup(self, change: str) -> Navigation:
        """Change an option of the next match or, given no option, open the screen that lists them.

        The next match starts out with the options of this one.
        """
        if not self._new_match:
            start = partial(PlayScreen.start, self.context)
            self._new_match = NewMatchScreen(self.context, Setup.like(self.session.start), start)
        settings = self.context.settings
        self._new_match.setup.follow(dict(settings.items() - self._first_settings.items()))
        self._first_settings = dict(settings)
        return self._new_match.change(change, self) if change else Push(self._new_match)
