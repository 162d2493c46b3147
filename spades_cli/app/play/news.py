"""This module keeps one player told of what happens in their match, whoever made it happen."""

from collections.abc import Sequence
from concurrent.futures import Future

from spades_cli.app.follow_up import Advice
from spades_cli.app.play import hosting
from spades_cli.app.play.room import Room
from spades_cli.app.table_screen import TableScreen
from spades_cli.button import Button
from spades_cli.coach.findings import Verdict
from spades_cli.coach.pondering import judge_meanwhile
from spades_cli.coach.remarks import Remarker
from spades_cli.explain.commentary import commentary
from spades_cli.game.actions import Action
from spades_cli.game.events import Rewound
from spades_cli.game.match import Match, Step
from spades_cli.game.seats import Seat
from spades_cli.paths import without_folders
from spades_cli.present.coaching import remark
from spades_cli.present.panels import Place, literal, literal_names, panel
from spades_cli.techniques.equal_cards import has_choice


class News:
    """This adds each new move and announcement to the running commentary that one player sees."""

    def __init__(self, screen: TableScreen, room: Room, seat: Seat) -> None:
        self.screen, self.room, self.seat = screen, room, seat
        self.policy = room.policy(seat)
        self.session = room.session
        self.first_event = self.last_event = room.session.timeline.seq
        """These are the numbers of two events in the match's saved history.

        `first_event` was the latest when the player sat down, and `last_event` is the latest that
        the player has been told of.
        """
        self.announcements = len(room.announcements)
        self.knows_it_is_stuck = False
        self.finished_hand: Match | None = None
        """This is a hand that has ended, if the player has yet to go on from its score."""
        self.remarker = Remarker()
        self.awaiting_remarks: list[tuple[Step, Future[Verdict[Action]]]] = []

    def open_with(self, greeting: str, remarks: Sequence[str | Button]) -> None:
        """Begin the commentary by saying which match this is, and recounting the hand so far.

        A hand already under way is not recounted in the plain, line-by-line terminal mode.
        """
        match, live = self.session.match, self.session.timeline.steps.live
        has_begun = match.table.moves_made > 0
        self._greet("This is" if has_begun and match.over else greeting)
        # The remarks would scroll out of sight above the notes on a hand that is under way.
        before, after = ((), remarks) if has_begun else (remarks, ())
        for each in before:
            self.screen.note(each)
        context = self.screen.context
        is_on_show = match.in_play or (match.table.finished and context.on_page)
        if is_on_show and not (has_begun and context.line_mode):
            earlier = (node.seq for node in live if node.item.after.number < match.number)
            self.last_event = max(earlier, default=0)
            self.catch_up()
        for each in after:
            self.screen.note(each)

    def _greet(self, greeting: str) -> None:
        session, seat, start = self.session, self.seat, self.session.start
        which = f"{session.id}: {session.start.preset} rules"
        if self.room.is_hosted:
            about = f"Match {which}. You sit {seat.label}. {hosting.terms(self.room)}".strip()
        elif session.start.day:
            about = greeting
        else:
            players = f"{start.opponent} opponents" + f", {start.partner} partner" * bool(
                start.partner
            )
            about = f"{greeting} match {which}, {players}."
        self.screen.note(literal(about))
        if self.room.lacks_name(seat) and self.screen.context.at_terminal:
            self.screen.note("Tell your friends who you are, like `name Ann`.")

    def catch_up(self) -> None:
        """Add to the player's commentary everything that has happened since the last call."""
        room, screen = self.room, self.screen
        if self.session is not room.session:  # There has been a rematch.
            self.session, self.first_event, self.last_event = room.session, 0, 0
            self._greet("Started new")
        for announcement in room.announcements[self.announcements :]:
            screen.note(literal(announcement))
        self.announcements = len(room.announcements)
        if room.failure and self.policy.is_host and not self.knows_it_is_stuck:
            why = str(room.failure)
            screen.note(without_folders(why) if screen.context.on_page else why)
        self.knows_it_is_stuck = room.failure is not None

        timeline = self.session.timeline
        told, self.last_event = self.last_event, timeline.seq
        for notice in (each for seq, each in timeline.notices.items() if seq > told):
            if isinstance(notice, Rewound):
                screen.drop_notes_after(notice.to)
                self.awaiting_remarks, self.finished_hand = [], None
            if room.is_hosted and (text := hosting.notice_text(room, notice)):
                screen.note(literal(text))
        new = [node for node in timeline.steps.live if node.seq > told]
        for node in new:
            if node.item.after.over or node.item.after.table.finished:
                self._stay_on(node.item.after)
            screen.note(commentary(node.item, self.seat, (), literal_names(room.names)), node.seq)
            if node.seq > self.first_event:
                self._start_judging(node.item)
        if new and timeline.match.over and self.policy.counts_for_rating:
            self._advise()

    def _stay_on(self, end: Match) -> None:
        """Keep a hand's last trick and its score on a page, until the player has looked at them."""
        more_to_come = not (end.over or self.room.is_scratch)
        self.finished_hand = end if self.screen.context.on_page and more_to_come else None

    def _start_judging(self, step: Step) -> None:
        """Have the coach start judging a move in the background, if this player chose the move.

        The verdict is wanted either for a comment after the trick, or for the later review.
        """
        settings, view = self.screen.context.settings, step.before.mover
        is_own = step.seat == self.seat and self.session.timeline.seating.is_person(self.seat)
        if (
            not (is_own and step.move)
            or view.table.claimed
            or view.face_down
            or not has_choice(view)
        ):
            return
        teaches = self.policy.may_hint and settings["teach"] == "on"
        if teaches and not self.session.timeline.was_aided(step):
            self.awaiting_remarks.append((step, judge_meanwhile(step)))
        elif self.seat == self.room.owner and settings["auto_review"] == "on":
            judge_meanwhile(step)

    @property
    def remarks_are_due(self) -> bool:
        """This is true when the coach should comment on the player's recent moves.

        That is when some moves await a comment, and the trick or the bidding is over.
        """
        return bool(self.awaiting_remarks) and self.session.match.table.between_tricks

    def verdicts_due(self) -> list[Future[Verdict[Action]]]:
        """Return the verdicts for which `give_remarks` would wait, if it is time to call that."""
        return [verdict for _, verdict in self.awaiting_remarks] if self.remarks_are_due else []

    def give_remarks(self) -> Advice | None:
        """Add the coach's comments on the player's recent moves, where they deserve any.

        Return the advice on the last error that was commented on, or None if there was none.
        """
        waiting, self.awaiting_remarks = self.awaiting_remarks, []
        advice = None
        for step, judging in waiting:
            if self.remarker.is_worth_a_remark(step.before.number, verdict := judging.result()):
                with self.room.locked():
                    self.screen.note(remark(step.before.mover, verdict), self.last_event)
                advice = Advice.on(step, verdict, cards_are_open=False) if verdict.loss else advice
        return advice

    def _advise(self) -> None:
        """Say how the user is doing, now that a match has ended."""
        # These take as long to load as all the rest, and are not needed before a match is over.
        from spades_cli.coach.progress import Progress
        from spades_cli.explain.progress_text import advice_after_a_match

        table = self.session.match.table
        level = table.levels[table.form.left_of(self.seat)]
        advice = advice_after_a_match(Progress.of(self.session.log), level)
        if table.finished:
            self.screen.say(panel(*advice, place=Place.RESULT))
        else:
            for each in advice:
                self.screen.note(each)
