"""This module has what every seat at a table offers, in a real match or a scratch line."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Advice, Message, Place, hand_score, note, reply
from spades_cli.app.scene import Scene
from spades_cli.app.session import Session, parse_rewind
from spades_cli.app.words import Word
from spades_cli.coach.advice import advised, hint, judge
from spades_cli.coach.findings import Grade
from spades_cli.coach.remarks import Remarker
from spades_cli.errors import SpadesError
from spades_cli.explain.advice_text import remark_text
from spades_cli.explain.commentary import Idea, commentary
from spades_cli.explain.names import action_text
from spades_cli.explain.status_text import claim_drawback, hand_heading, question
from spades_cli.game.actions import Action, Claim, Decline, Look, Play, Resign
from spades_cli.game.claims import claim_costs_nothing, refuse_claim
from spades_cli.game.english import counted
from spades_cli.game.events import Rewound
from spades_cli.game.legality import legal_actions, refuse
from spades_cli.game.match import IllegalMove, Match, Step
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.records.typed_move import read_action
from spades_cli.store.log import Overtaken
from spades_cli.store.settings import Settings

YES, NO = ("y", "yes"), ("n", "no")


class Confirmation(NamedTuple):
    """A confirmation is a command that waits for the user to say `yes`."""

    seq: int
    command: Action | Claim | Resign
    question: str
    is_warning: bool = False
    """After a warning another move answers too, and the same move means `yes`."""


class Seated(Activity):
    """This activity is a person's seat: it makes their moves, and tells them of everyone's."""

    paced = True

    def __init__(self, session: Session, settings: Settings, seat: Seat | None = None) -> None:
        super().__init__(settings)
        self.session, self.seat = session, session.timeline.owner if seat is None else seat
        self.heard = session.timeline.seq
        """This is the last event that the seat has been told of."""
        self._confirmation: Confirmation | None = None
        self.remarker = Remarker()

    @property
    def view(self) -> View:
        return self.session.match.view(self.seat)

    @property
    def confirmation(self) -> Confirmation | None:
        return (
            self._confirmation
            if self._confirmation and self._confirmation.seq == self.session.timeline.seq
            else None
        )

    def scene(self) -> Scene:
        match = self.session.match
        scene = Scene.of(match, self.seat, hand_heading(match))
        if not match.in_play:
            return scene
        if self.confirmation:
            return scene._replace(prompt=self.confirmation.question, buttons=("no", "yes"))
        if self.session.awaited not in (None, self.seat):
            return scene._replace(prompt=f"Waiting for {self.called(match.table.turn)}.")
        if self.session.awaited is None or self._automatic():
            return scene
        if self._may_claim():
            return scene.asking("Your lead. The rest are yours.")._replace(buttons=("claim",))
        return scene.asking(question(self.view))

    def called(self, seat: Seat) -> str:
        return seat.label

    def _may_claim(self) -> bool:
        view = self.view
        return view.table.tricks_left > 1 and not refuse_claim(view) and claim_costs_nothing(view)

    def hand_ends(self) -> list[Match]:
        return self.session.timeline.hand_ends()

    def news(self) -> list[Message]:
        """Return notes on the steps that this seat has not been told of, whoever took them."""
        timeline, messages = self.session.timeline, []
        for node in (node for node in timeline.steps.live if node.seq > self.heard):
            said = commentary(node.item, self.seat)._replace(idea=self._remark_on(node.item))
            messages += [note(said, node.seq), *hand_score(said)]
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
        if self.session.match.over or self.confirmation:
            return False
        return self.session.awaited is None or bool(self._automatic())

    def _automatic(self) -> Play | Claim | None:
        """Return the move that the settings make for this seat, if there is one.

        There is none straight after a rewind, which it would undo.
        """
        session, view = self.session, self.view
        rewound = isinstance(session.timeline.notices.get(session.timeline.seq), Rewound)
        if session.awaited != self.seat or rewound:
            return None
        if self.settings["auto_claim"] == "on" and self._may_claim():
            return Claim(self.seat)
        legal = legal_actions(view) if self.settings["play_forced"] == "on" else ()
        return legal[0] if len(legal) == 1 and isinstance(legal[0], Play) else None

    def work(self) -> list[Message]:
        if not self.busy:  # a setting has changed meanwhile
            return []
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
            Word.UNDO: self._undo,
            Word.CLAIM: lambda _: self._on_turn(self._claim),
        }

    def answer(self, text: str) -> list[Message]:
        if (confirmation := self.confirmation) and (
            text in YES + NO or not confirmation.is_warning
        ):
            return self._unless_overtaken(partial(self._settle, confirmation, text))
        return self._on_turn(partial(self._move, text))

    def _settle(self, confirmation: Confirmation, text: str) -> list[Message]:
        if text not in YES + NO:
            return [reply("Answer `yes` or `no`.")] if text else []
        self._confirmation = None
        if text in YES:
            self.session.commit(confirmation.command)
        return []

    def _claim(self) -> list[Message]:
        if refusal := refuse_claim(self.view):
            raise IllegalMove(refusal)
        if claim_costs_nothing(self.view):
            self.session.commit(Claim(self.seat))
        else:
            asked = f"The rest are yours, but {claim_drawback(self.view)}. Claim anyway?"
            self._confirmation = Confirmation(self.session.timeline.seq, Claim(self.seat), asked)
        return []

    def _on_turn(self, act: Callable[[], list[Message]]) -> list[Message]:
        if self.session.match.over:
            raise SpadesError("The match is over.")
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
        asked = self.settings["warn"] == "off" or (
            self.confirmation and self.confirmation.command == action
        )
        if asked or isinstance(action, Look | Decline) or refuse(view, action):
            return None
        if judge(view, action).grade != Grade.BLUNDER:
            return None
        session.note_warning(action)
        move = action_text(view.table, action)
        verb = "Bid" if view.table.bidding else "Pass" if view.table.passing else "Play"
        self._confirmation = Confirmation(
            session.timeline.seq, action, f"{verb} {move} anyway?", is_warning=True
        )
        return reply(f"Are you sure? {move} looks like a blunder. Answer `yes`, or choose again.")

    def _hint(self) -> list[Message]:
        self.session.note_hint(self.seat)
        return [Message(Place.ASIDE, Advice(self.view, hint(self.view)), "Hint")]

    def _auto(self) -> list[Message]:
        self.session.commit(advised(self.view), auto=True)
        return []

    def _undo(self, how_far: str) -> list[Message]:
        return self._unless_overtaken(partial(self.take_back, *parse_rewind(how_far.split())))

    def take_back(self, count: int, unit: str) -> list[Message]:
        self.session.rewind(self.seat, count, unit)
        point = self.session.timeline.steps.live[-1].seq
        return [note(f"Took back {counted(count, unit)}.", rewound_to=point)]
