"""Playing a match, from one seat."""

from collections.abc import Callable, Sequence
from functools import partial

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Advice, Message, Place, hand_score, note, reply
from spades_cli.app.reviewing import Reviewing
from spades_cli.app.scene import Scene
from spades_cli.app.session import Session, new_match, parse_rewind, seating_from
from spades_cli.app.source import Source
from spades_cli.app.why import named_move, why
from spades_cli.app.words import Word
from spades_cli.coach.advice import advised, hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.coach.remarks import Remarker
from spades_cli.coach.wording import remark_text
from spades_cli.errors import SpadesError
from spades_cli.game.actions import Action, Look, Play
from spades_cli.game.english import counted
from spades_cli.game.legality import legal_actions, refuse
from spades_cli.game.match import Match, Step
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.presets import load_rules
from spades_cli.records.typed import read_action
from spades_cli.store.log import Log, Overtaken
from spades_cli.store.settings import Settings
from spades_cli.tutor.commentary import Idea, commentary
from spades_cli.tutor.naming import action_text
from spades_cli.tutor.status import question

_YES, _NO = ("y", "yes"), ("n", "no")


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
        self.settings_at_first = dict(settings)
        self.heard = session.timeline.seq
        """The last event that this seat has been told of."""
        self.warned: tuple[int, Action] | None = None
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

    def opening(self) -> list[Message]:
        session, seat = self.session, self.seat
        occupants = session.start.seating.occupants
        about = f"{occupants[seat.left]} opponents, {occupants[seat.partner]} partner"
        first = f"{self.greeting} match {session.id}: {session.start.preset} rules, {about}."
        messages = [note(" ".join([first, *self.remarks]))]
        if self.full_screen and session.match.in_play:
            hand = session.timeline.record(seat).hand(session.match.number)
            messages = [*(note(commentary(step, seat)) for step in hand), *messages]
        self.greeting, self.remarks = "Resumed", ()
        return messages

    def scene(self) -> Scene:
        match = self.session.match
        scene = Scene.of(match, self.seat, f"Hand {match.number or 1} · to {match.rules.target}")
        if match.over:
            verdict = "You won!" if match.winner == self.seat.team else "You lost."
            prompt = f"{verdict} The seed was {self.session.start.seed}. Review it with the coach?"
            return scene._replace(prompt=prompt, buttons=("review", "new", "undo", "quit"))
        if self.session.awaited not in (None, self.seat):
            return scene._replace(prompt=f"Waiting for {match.table.turn.label}.")
        return scene if self.busy else scene.asking(question(self.view))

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
        own = step.seat == self.seat and self.settings["teach"] == "on"
        if not (step.move and own) or self.session.timeline.was_aided(step):
            return None
        remark = self.remarker.on(step.before.number, step.before.mover, step.move)
        return remark and Idea(remark.technique, remark_text(remark))

    @property
    def busy(self) -> bool:
        return not self.session.match.over and (
            self.session.awaited is None or bool(self._forced())
        )

    def _forced(self) -> Action | None:
        """The card to play for this seat. Not straight after a rewind, which it would undo."""
        session = self.session
        wanted = self.settings["play_forced"] == "on" and session.timeline.seq != self.rewound_at
        legal = legal_actions(self.view) if wanted and session.awaited == self.seat else ()
        return legal[0] if len(legal) == 1 and isinstance(legal[0], Play) else None

    def work(self) -> list[Message]:
        try:
            self.session.commit(self._forced() or self.session.next_command())
        except Overtaken as news:
            return [*self.news(), reply(f"{news} This is the position now.")]
        return self.news()

    def words(self) -> dict[Word, Handler]:
        return dict.fromkeys((Word.BID, Word.BLIND, Word.CARD), self.answer) | {
            Word.HINT: lambda _: self._on_turn(self._hint),
            Word.AUTO: lambda _: self._on_turn(self._auto),
            Word.UNDO: lambda how_far: self._unless_overtaken(partial(self._undo, how_far)),
            Word.WHY: lambda named: [
                why(named_move(self._last_hand(), named, self.seat), self.seat)
            ],
            Word.REVIEW: self._review,
            Word.NEW: self._new,
        }

    def answer(self, text: str) -> list[Message]:
        if self.session.match.over and text in _YES:
            return self._review("")
        if self.session.match.over and text in _NO:
            self.done = True
            return []
        return self._on_turn(partial(self._move, text))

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
        if self.warned and self.warned[0] == self.session.timeline.seq and text in _YES + _NO:
            sure, self.warned = self.warned[1], None
            if text in _YES:
                self.session.commit(sure)
        elif text:
            if warning := self._warning(action := read_action(self.view, text)):
                return [warning]
            self.session.commit(action)
        return []

    def _warning(self, action: Action) -> Message | None:
        session, view = self.session, self.view
        asked = self.settings["warn"] == "off" or self.warned == (session.timeline.seq, action)
        if asked or isinstance(action, Look) or refuse(view, action):
            return None
        if judge(view, action).grade != Grade.BLUNDER:
            return None
        session.note_hint(self.seat)
        self.warned = session.timeline.seq, action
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
        if not (finished := [hand for hand in hands if hand[-1].after.table.finished]):
            raise SpadesError(
                "That has to wait until the hand is over. For your own move, try `hint`."
            )
        return finished[-1]

    def _review(self, _: str) -> list[Message]:
        self._last_hand()
        source = Source.of_match(self.session, self.seat)
        return self.hand_over(Reviewing(source, self.settings, played_on, then=self))

    def _new(self, _: str) -> list[Message]:
        """A match like this one, but for what was changed in the settings meanwhile."""
        last, changed = (
            self.session.start,
            dict(self.settings.items() - self.settings_at_first.items()),
        )
        rules = load_rules(changed["rules"]) if "rules" in changed else last.rules
        seating = last.seating
        if changed.keys() & {"level", "partner"}:
            seating = seating_from(self.settings | {"level": str(seating.opponent)} | changed)
        start = new_match(rules, seating, preset=changed.get("rules", last.preset))
        session = Session.begin(self.session.log, [start])
        return self.hand_over(Playing(session, self.settings, "Started new"))

    def farewell(self) -> str:
        number, seed = self.session.id, self.session.start.seed
        if self.session.match.over:
            return f"Match {number} is over; its seed was {seed}. Try `spades review`."
        which = "" if self.session.log.resumable() == number else f" --match {number}"
        return f"Match {number} is saved. Resume it with `spades play{which}`."


def played_on(session: Session, settings: Settings) -> Activity:
    return Playing(session, settings, "Playing on as")
