"""Playing a match, from one seat."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Advice, Message, Place, hand_score, note, reply
from spades_cli.app.reviewing import Reviewing
from spades_cli.app.scene import Scene
from spades_cli.app.session import Session, new_match, parse_rewind, seating_from
from spades_cli.app.setup import Setup
from spades_cli.app.source import Source
from spades_cli.app.why import named_move, why
from spades_cli.app.words import Word
from spades_cli.coach.advice import advised, hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.coach.remarks import Remarker
from spades_cli.coach.wording import remark_text
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Claim, Decline, Look, Play, Resign
from spades_cli.game.claims import claim_costs_nothing, refuse_claim
from spades_cli.game.english import counted
from spades_cli.game.legality import legal_actions, refuse
from spades_cli.game.match import IllegalMove, Match, Step
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.presets import load_rules
from spades_cli.records.typed import read_action
from spades_cli.store.log import Log, Overtaken
from spades_cli.store.settings import Settings
from spades_cli.tutor.commentary import Idea, commentary
from spades_cli.tutor.naming import action_text
from spades_cli.tutor.status import claim_drawback, hand_heading, question

_YES, _NO = ("y", "yes"), ("n", "no")


class Doubt(NamedTuple):
    """Something that waits for a `yes`."""

    seq: int
    command: Action | Claim | Resign
    question: str = ""
    """If it takes the place of the usual one."""


class Playing(Activity):
    paced = True

    def __init__(
        self,
        session: Session,
        settings: Settings,
        greeting: str = "Resumed",
        remarks: Sequence[str] = (),
        seat: Seat | None = None,
    ) -> None:
        super().__init__(settings)
        self.session, self.greeting, self.remarks = session, greeting, remarks
        self.seat = session.timeline.owner if seat is None else seat
        self.settings_before = dict(settings)
        self.heard = session.timeline.seq
        """The last event that this seat has been told of."""
        self._doubt: Doubt | None = None
        self.setup = Setup.like(session.start)
        self.rewound_at = 0
        self.remarker = Remarker()

    @classmethod
    def afresh(cls, log: Log, settings: Settings) -> "Playing":
        rules = load_rules(settings["rules"])
        start = new_match(rules, seating_from(settings), preset=settings["rules"])
        return cls(Session.begin(log, [start]), settings, "Started new")

    @property
    def view(self) -> View:
        return self.session.match.view(self.seat)

    @property
    def doubt(self) -> Doubt | None:
        return self._doubt if self._doubt and self._doubt.seq == self.session.timeline.seq else None

    def opening(self) -> list[Message]:
        session, seat = self.session, self.seat
        occupants = session.start.seating.occupants
        about = f"{occupants[seat.left]} opponents, {occupants[seat.partner]} partner"
        greeting = "This is" if session.match.over else self.greeting
        first = f"{greeting} match {session.id}: {session.start.preset} rules, {about}."
        messages = [note(" ".join([first, *self.remarks]))]
        untouched = not session.match.table.moves_made
        if session.match.in_play and (self.full_screen or untouched):
            hand = session.timeline.record(seat).hand(session.match.number)
            notes = [note(commentary(step, seat)) for step in hand]
            messages = [*messages, *notes] if untouched else [*notes, *messages]
        self.greeting, self.remarks = "Resumed", ()
        return messages

    def scene(self) -> Scene:
        match = self.session.match
        scene = Scene.of(match, self.seat, hand_heading(match))
        if match.over:
            verdict = "You won!" if match.winner == self.seat.team else "You lost."
            prompt = f"{verdict} The seed was {self.session.start.seed}. Review it with the coach?"
            return scene._replace(prompt=prompt, buttons=("review", "new", "undo", "quit"))
        if self.doubt and self.doubt.question:
            return scene._replace(prompt=self.doubt.question, buttons=("no", "yes"))
        if self.session.awaited not in (None, self.seat):
            return scene._replace(prompt=f"Waiting for {match.table.turn.label}.")
        if self.busy:
            return scene
        if self._may_claim():
            return scene.asking("Your lead. The rest are yours.")._replace(buttons=("claim",))
        return scene.asking(question(self.view))

    def _may_claim(self) -> bool:
        view = self.view
        return view.table.tricks_left > 1 and not refuse_claim(view) and claim_costs_nothing(view)

    def hand_ends(self) -> list[Match]:
        return self.session.timeline.hand_ends()

    def news(self) -> list[Message]:
        """The steps that this seat has not been told of, whoever took them."""
        timeline, messages = self.session.timeline, []
        for step in (node.item for node in timeline.steps.live if node.seq > self.heard):
            said = commentary(step, self.seat)._replace(idea=self._remark_on(step))
            messages += [note(said), *hand_score(said)]
        self.heard = timeline.seq
        return messages

    def _remark_on(self, step: Step) -> Idea | None:
        own = (
            step.seat == self.seat
            and self.settings["teach"] == "on"
            and not step.before.table.claimed
        )
        if not (step.move and own) or self.session.timeline.was_aided(step):
            return None
        remark = self.remarker.on(step.before.number, step.before.mover, step.move)
        return remark and Idea(remark.technique, remark_text(remark))

    @property
    def busy(self) -> bool:
        if self.session.match.over or self.doubt:
            return False
        return self.session.awaited is None or bool(self._automatic())

    def _automatic(self) -> Play | Claim | None:
        """What to do for this seat. Not straight after a rewind, which it would undo."""
        session, view = self.session, self.view
        if session.awaited != self.seat or session.timeline.seq == self.rewound_at:
            return None
        if self.settings["auto_claim"] == "on" and self._may_claim():
            return Claim(self.seat)
        legal = legal_actions(view) if self.settings["play_forced"] == "on" else ()
        return legal[0] if len(legal) == 1 and isinstance(legal[0], Play) else None

    def work(self) -> list[Message]:
        try:
            taken = self.session.commit(self._automatic() or self.session.next_command())
        except Overtaken as news:
            return [*self.news(), reply(f"{news} This is the position now.")]
        if isinstance(taken.command, Look | Decline) and taken.seat == self.seat:
            return [*self.news(), note("You could have seen these cards, so may not bid blind.")]
        return self.news()

    def words(self) -> dict[Word, Handler]:
        return dict.fromkeys((Word.BID, Word.BLIND, Word.PASS, Word.CARD), self.answer) | {
            Word.HINT: lambda _: self._on_turn(self._hint),
            Word.AUTO: lambda _: self._on_turn(self._auto),
            Word.UNDO: lambda how_far: self._unless_overtaken(partial(self._undo, how_far)),
            Word.WHY: lambda named: [
                why(named_move(self._last_hand(), named, self.seat), self.seat)
            ],
            Word.CLAIM: lambda _: self._on_turn(self._claim),
            Word.RESIGN: self._resign,
            Word.REVIEW: self._review,
            Word.NEW: lambda _: self._setup("" if self.full_screen else "start"),
            Word.SETUP: self._setup,
        }

    def answer(self, text: str) -> list[Message]:
        if self.session.match.over and text in _YES:
            return self._review("")
        if self.session.match.over and text in _NO:
            self.done = True
            return []
        if (doubt := self.doubt) and (doubt.question or text in _YES + _NO):
            return self._unless_overtaken(partial(self._settle, doubt, text))
        return self._on_turn(partial(self._move, text))

    def _settle(self, doubt: Doubt, text: str) -> list[Message]:
        if text not in _YES + _NO:
            return [reply("Answer `yes` or `no`.")] if text else []
        self._doubt = None
        if text in _YES:
            self.session.commit(doubt.command)
        return []

    def _claim(self) -> list[Message]:
        if refusal := refuse_claim(self.view):
            raise IllegalMove(refusal)
        if claim_costs_nothing(self.view):
            self.session.commit(Claim(self.seat))
        else:
            asked = f"The rest are yours, but {claim_drawback(self.view)}. Claim anyway?"
            self._doubt = Doubt(self.session.timeline.seq, Claim(self.seat), asked)
        return []

    def _resign(self, _: str) -> list[Message]:
        if not self.session.match.in_play:
            raise SpadesError("No hand is being played, so there is nothing to give up.")
        asked = "Resign? The match will count as a loss."
        self._doubt = Doubt(self.session.timeline.seq, Resign(self.seat), asked)
        return []

    def _on_turn(self, act: Callable[[], list[Message]]) -> list[Message]:
        if self.session.match.over:
            self.done = not self.full_screen  # the offer of a review must not hold up a script
            over = "The match is over. Choose `review`, `new`, `undo` or `quit`."
            return [] if self.done else [reply(over)]
        if self.session.awaited != self.seat:
            raise SpadesError("It is not your turn yet.")
        return self._unless_overtaken(act)

    def _unless_overtaken(self, act: Callable[[], list[Message]]) -> list[Message]:
        try:
            return [*act(), *self.news()]
        except Overtaken as news:
            return [*self.news(), reply(f"{news} Nothing was done here; this is the position now.")]

    def _move(self, text: str) -> list[Message]:
        if text:
            if warning := self._warning(action := read_action(self.view, text)):
                return [warning]
            self.session.commit(action)
        return []

    def _warning(self, action: Action) -> Message | None:
        session, view = self.session, self.view
        asked = self.settings["warn"] == "off" or self.doubt == Doubt(session.timeline.seq, action)
        if asked or isinstance(action, Look | Decline) or refuse(view, action):
            return None
        if judge(view, action).grade != Grade.BLUNDER:
            return None
        session.note_hint(self.seat)
        self._doubt = Doubt(session.timeline.seq, action)
        move = action_text(view.table, action)
        return reply(f"Are you sure? {move} looks like a blunder. Answer `yes`, or choose again.")

    def _hint(self) -> list[Message]:
        self.session.note_hint(self.seat)
        return [Message(Place.ASIDE, Advice(self.view, hint(self.view)), "Hint")]

    def _auto(self) -> list[Message]:
        self.session.commit(advised(self.view), auto=True)
        return []

    def _undo(self, how_far: str) -> list[Message]:
        count, unit = parse_rewind(how_far.split())
        self.session.rewind(self.seat, count, unit)
        self.rewound_at = self.session.timeline.seq
        return [note(f"Took back {counted(count, unit)}.")]

    def _last_hand(self) -> list[Step]:
        hands = self.session.timeline.record(self.seat).hands().values()
        if not (finished := [hand for hand in hands if not hand[-1].after.in_play]):
            raise SpadesError(
                "That has to wait until the hand is over. For your own move, try `hint`."
            )
        return finished[-1]

    def _review(self, _: str) -> list[Message]:
        self._last_hand()
        source = Source.of_match(self.session, self.seat)
        return self.hand_over(Reviewing(source, self.settings, played_on, then=self))

    def _setup(self, text: str) -> list[Message]:
        self.setup.follow(dict(self.settings.items() - self.settings_before.items()))
        self.settings_before = dict(self.settings)
        key, _, value = text.partition(" ")
        if key == "start":
            session = Session.begin(self.session.log, [self.setup.match()])
            return self.hand_over(Playing(session, self.settings, "Started new"))
        if key == "save":
            return [reply(f"{self.setup.save(value)} `setup start` plays it.")]
        if not key:
            return [Message(Place.PAGE, self.setup, "New match")]
        self.setup.change_by_words(text)
        done = "Changed. `setup` shows it all, and `setup start` begins the match."
        return [reply(self.setup.clash() or done)]

    def farewell(self) -> str:
        number, seed = self.session.id, self.session.start.seed
        if self.session.match.over:
            return f"Match {number} is over; its seed was {seed}. Try `spades review`."
        which = "" if self.session.log.resumable() == number else f" --match {number}"
        return f"Match {number} is saved. Resume it with `spades play{which}`."


def played_on(session: Session, settings: Settings) -> Activity:
    return Playing(session, settings, "Playing on as")
