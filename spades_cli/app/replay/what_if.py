"""This module lets the user change one move of a past hand, and play on from there.

The original match is never altered, and the new play is saved only if the user asks to keep it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from spades_cli.app.follow_up import Advice
from spades_cli.app.keywords import Keyword
from spades_cli.app.play.scratch import ScratchScreen
from spades_cli.app.play.screen import PlayScreen
from spades_cli.app.play.session import events_from, new_match, seating_from
from spades_cli.app.replay.source import Source
from spades_cli.app.screen import Context, Handler, Navigation, Switch
from spades_cli.button import Button
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Verdict
from spades_cli.coach.verdict_cache import judged
from spades_cli.explain.advice_text import margin_text
from spades_cli.explain.commentary import Commentary
from spades_cli.explain.names import move_with_verb
from spades_cli.game.actions import Action, Decline, Look
from spades_cli.game.match import Step
from spades_cli.game.seating import PEOPLE, Level, Seating
from spades_cli.game.seats import SEATS, Seat
from spades_cli.players.levels import PLAYERS, action_of
from spades_cli.present.coaching import verdict_panel
from spades_cli.present.frame import Frame
from spades_cli.present.notes import Note
from spades_cli.present.panels import Panel, Place, panel
from spades_cli.present.position import Position
from spades_cli.records.record import Record


def what_if_panel(made: Step, action: Action, you: Seat | None) -> Panel:
    """Return the coach's verdict on a move that the user tries, with the real move's grade too."""
    return _beside_the_real_move(made, action, _verdict_on(made, action), you)


def _beside_the_real_move(
    made: Step, action: Action, verdict: Verdict[Action], you: Seat | None
) -> Panel:
    view, real = made.before.mover, judged(made).verdict
    who = "you" if view.seat == you else view.seat.label
    if isinstance(action, Look | Decline):
        deed = "looked first"
    else:
        deed = ("played " if view.table.playing else "") + move_with_verb(view.table, action)
    return verdict_panel(view, verdict, you, f"What if {who} {deed}?", really=real)


def _verdict_on(made: Step, action: Action) -> Verdict[Action]:
    return judged(made).verdict if action == made.move else judge(made.before.mover, action)


def _seating(context: Context, source: Source, seat: Seat) -> Seating:
    """Return who sits where for playing on: the user in this seat, and computers in the others."""
    usual = seating_from(context.settings, source.record.rules, seat).occupants
    levels = source.session.start.seating.levels if source.session else PEOPLE
    return Seating(tuple(usual[s] if s == seat else levels[s] or usual[s] for s in SEATS), seat)


def played_on(context: Context, source: Source, so_far: Record, seat: Seat) -> Switch:
    """Save a new match that starts with the moves in `so_far`, and return a `Switch` to it."""
    start = new_match(so_far.rules, _seating(context, source, seat))
    (match_id,) = context.log().start([events_from(so_far, start, "continued")])
    return Switch(PlayScreen.of(context, match_id, "Playing on as"))


class WhatIfScreen(ScratchScreen):
    """This screen plays out a past hand with one move changed, and compares the two scores."""

    TOO_FAR_BACK = "The scratch line starts after that. `return` leaves it."
    HAND_IS_OVER = "The line is over. `return` leaves it, and `undo` takes a move back."

    def __init__(
        self, context: Context, source: Source, place: int, action: Action | None, opened_by: str
    ) -> None:
        """Go back to just before one move of a past hand, and make the move `action` instead.

        If `action` is None, the user is asked to find a better move.
        """
        record = source.record
        self.source, self.made, self.first_action = source, record.steps[place], action
        start = new_match(record.rules, _seating(context, source, self.made.seat))
        _, *events = events_from(replace(record, steps=record.steps[:place]), start, "continued")
        # No deal counts as seen, so that a blind bid can be tried again.
        unseen = replace(start, standing=record.standing, origin="continued")
        self.finishing = False
        self.verdict: Panel | None = None
        """This is the coach's verdict on the move that was changed.

        It stays in sight until the user's next move.
        """
        super().__init__(context, [unseen, *events], opened_by)

    def greet(self, greeting: str, remarks: Sequence[str | Button]) -> None:
        if self.first_action:
            self.session.commit(self.first_action)
        else:
            text = "You are back in your seat, with only your own cards. Find a better move."
            self.say(panel(text, title="Try again"))

    def position(self) -> Position:
        match, position = self.session.match, super().position()
        if not match.in_play:
            position = position._replace(prompt="The line is over.", answers=("return", "undo"))
            if self.context.has_log:
                prompt = "The line is over, and is lost unless you keep it."
                position = position._replace(prompt=prompt, answers=(*position.answers, "keep"))
        title = f"{'What if' if self.context.on_page else 'Scratch line'}, as {self.seat.label}"
        return position._replace(title=title, open_hands=match.hands if self.first_action else ())

    def frame(self) -> Frame:
        frame = super().frame()
        if self.verdict and not (frame.panels or self.context.line_mode):
            frame.panels = [self.verdict]
        return frame

    def note(self, note: Note, seq: int = 0) -> None:
        super().note(note, seq)
        if not isinstance(note, Commentary):
            return
        (step,) = (node.item for node in self.session.timeline.steps.live if node.seq == seq)
        if step.seat == self.seat:
            self.verdict = self._verdict_at_the_fork(step)
            if self.verdict:
                self.say(self.verdict)
        if note.scored:
            self.finishing = False
            self.say(panel(self._comparison(), place=Place.RESULT))

    def _verdict_at_the_fork(self, step: Step) -> Panel | None:
        now, then = step.before.mover, self.made.before.mover
        at_fork = now._replace(table=now.table._replace(levels=then.table.levels)) == then
        action = step.move or (self.first_action if step.command == self.first_action else None)
        if not (at_fork and action):
            return None
        verdict = _verdict_on(self.made, action)
        self.coach.keep(Advice.on(self.made, verdict, cards_are_open=bool(self.first_action)))
        return _beside_the_real_move(self.made, action, verdict, self.seat)

    def _comparison(self) -> str:
        side, really = self.view.side, self.source.record.hand(self.made.after.number)[-1].after
        here = f"Allowing for bags, this line ends {margin_text(self.session.match.net(side))}."
        real = f"The real hand ended {margin_text(really.net(side))}."
        return f"{here} {real}" if really.table.finished else here

    def farewell(self) -> list[str | Button]:
        return []

    @property
    def _wait_in_play(self) -> float | None:
        return self.pause if self.finishing else super()._wait_in_play

    def work(self) -> None:
        session = self.session
        if self.finishing and session.awaited is not None:
            player = PLAYERS[Level.HARD]
            session.commit(action_of(player, session.match, session.start.seed), auto=True)
        else:
            super().work()

    def match_keywords(self) -> Mapping[Keyword, Handler]:
        keep: dict[Keyword, Handler] = {Keyword.KEEP: self._keep} if self.context.has_log else {}
        return {Keyword.FINISH: self._finish, **keep}

    def take_back(self, count: int, unit: str) -> None:
        super().take_back(count, unit)
        self.finishing, self.verdict = False, None

    def _finish(self, _: str) -> None:
        self.finishing = self.session.match.in_play

    def _keep(self, _: str) -> Navigation:
        so_far = self.session.timeline.record(self.seat)
        return played_on(self.context, self.source, so_far, self.seat)
