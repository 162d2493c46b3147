"""Playing a match."""

from typing import ClassVar

from spades_cli.activities.activity import Activity
from spades_cli.activities.why import named_move, why
from spades_cli.errors import SpadesError
from spades_cli.game.match import Step
from spades_cli.game.moves import Move, legal_moves, refuse
from spades_cli.game.seats import USER
from spades_cli.game.words import counted, listed
from spades_cli.records.presets import load_rules
from spades_cli.records.typed import read_move
from spades_cli.session import Session, new_match, parse_rewind
from spades_cli.store.log import Log, Overtaken
from spades_cli.store.settings import Settings
from spades_cli.teach.notes import move_text
from spades_cli.ui.moves import score_page, told
from spades_cli.ui.position import trick_text
from spades_cli.ui.scene import Kind, Message, Scene, reply, scene_of
from spades_cli.ui.text import styled

_YES, _NO = ("y", "yes"), ("n", "no")
RECAP = 8  # moves whose notes are shown again when a match is resumed at the table


class Playing(Activity):
    words: ClassVar = {
        "4, nil": "bid; `blind` or `look` when your cards are face down",
        "QS, 10h, q": "play a card; a rank or suit will do if one legal card fits",
        "hint": "the coach's best choices, and the reason",
        "why": "on the last finished hand: `why QS` for a card, `why west` for a bid",
        "auto": "let the computer make this one move",
        "undo": "take back your last move",
        "rewind trick": "or `rewind hand`, `rewind 3 tricks`",
        "last": "the last trick",
        "score": "the score, hand by hand",
        "review": "go through the finished hands with the coach",
        "new": "start a new match; this one stays resumable",
    }
    shortcuts = ("hint", "undo", "score")
    paced = True

    def __init__(
        self, session: Session, settings: Settings, greeting: str, remark: str = ""
    ) -> None:
        super().__init__(settings)
        self.session, self.greeting, self.remark = session, greeting, remark
        self.warned: tuple[int, Move] | None = None
        self.rewound_at = 0
        self.settings_at_first = dict(settings)

    @classmethod
    def afresh(cls, log: Log, settings: Settings) -> "Playing":
        start = new_match(load_rules(settings["rules"]), settings, preset=settings["rules"])
        return cls(Session.begin(log, [start]), settings, "Started new")

    def _another(self) -> "Playing":
        """A new match like this one, but for what was changed in the settings meanwhile."""
        last = self.session.timeline.start
        changed = dict(self.settings.items() - self.settings_at_first.items())
        partner = self.settings["partner"] if "level" in changed else last.partner
        players = {"level": last.level, "partner": partner} | changed
        rules = load_rules(changed["rules"]) if "rules" in changed else last.rules
        start = new_match(rules, players, preset=changed.get("rules", last.preset))
        return Playing(Session.begin(self.session.log, [start]), self.settings, "Started new")

    def opening(self) -> list[Message]:
        start = self.session.timeline.start
        about = f"{start.preset} rules, {start.level} opponents, {start.partner} partner"
        messages = [
            Message(
                Kind.NOTE, styled(f"{self.greeting} match {self.session.id}: {about}.{self.remark}")
            )
        ]
        if self.session.id == 1 and self.session.timeline.seq == 1:
            messages.append(
                Message(
                    Kind.NOTE, styled("New to Spades? `spades explain` teaches it in ten minutes.")
                )
            )
        if self.pauses and self.session.match.in_play:
            hand = self.session.timeline.record().hand(self.session.match.number)
            messages = [*(note for step in hand[-RECAP:] for note in self._told(step)), *messages]
        return messages

    def scene(self) -> Scene:
        session, match = self.session, self.session.match
        scene = scene_of(match, f"Hand {match.number or 1} · to {match.rules.target}")
        scene = scene._replace(
            sheet=tuple(end.standing.score for end in session.timeline.hand_ends())
        )
        if match.over:
            verdict = "You won!" if match.winner == USER.team else "You lost."
            seed = session.timeline.start.seed
            return scene._replace(
                prompt=f"{verdict} The seed was {seed}. Review it with the coach?",
                options=("review", "new", "undo", "quit"),
            )
        if self.busy:
            return scene
        options = legal_moves(session.view)
        return scene._replace(prompt=self._prompt(options), options=options)

    def _prompt(self, options: tuple[Move, ...]) -> str:
        table = self.session.match.table
        if self.session.view.face_down:
            return (
                f"Blind nil, for {table.rules.blind_nil}? Answer `blind`, or `look` at your cards."
            )
        if not table.bidding:
            return "Your card." if table.trick else "Your lead."
        said = [move_text(table, bid) for bid in options]
        numbers = [each for each in said if each != "nil"]
        span = [f"{numbers[0]} to {numbers[-1]}"] if len(numbers) > 2 else numbers
        return f"Your bid: {listed([*span, *(each for each in said if each == 'nil')], 'or')}."

    @property
    def busy(self) -> bool:
        return not self.session.match.over and (
            not self.session.users_turn or self._forced() is not None
        )

    def _forced(self) -> Move | None:
        """The card to play for the user. Not straight after a rewind, which it would undo."""
        session = self.session
        wanted = self.settings["play_forced"] == "on" and session.timeline.seq != self.rewound_at
        legal = legal_moves(session.view) if wanted and session.users_turn else ()
        return legal[0] if len(legal) == 1 and not session.match.table.bidding else None

    def work(self) -> list[Message]:
        try:
            return self._told(self.session.commit(self._forced() or self.session.next_command()))
        except Overtaken as news:
            return [reply(f"{news} This is the position now.")]

    def _told(self, step: Step) -> list[Message]:
        return told(step, USER, teach=self.settings["teach"] == "on", narrow=self.pauses)

    def answer(self, text: str) -> list[Message]:
        try:
            return self._answer(text)
        except Overtaken as news:
            return [reply(f"{news} Nothing was done here; this is the position now.")]

    def _answer(self, text: str) -> list[Message]:
        word, _, rest = text.partition(" ")
        session, table = self.session, self.session.match.table
        if word in ("undo", "rewind"):
            count, unit = parse_rewind(rest.split())
            session.rewind(count, unit)
            self.rewound_at = session.timeline.seq
            return [Message(Kind.NOTE, styled(f"Took back {counted(count, unit)}.", "bold"))]
        if word == "last":
            last = trick_text(table, table.tricks[-1], USER) if table.tricks else "none yet"
            return [reply(f"Last trick: {last}.")]
        if word == "score":
            return [score_page(session.timeline.record().steps, USER)]
        if word == "why":
            return [why(named_move(self._last_finished_hand(), rest), USER)]
        if word == "new":
            return self.hand_over(self._another())
        if word == "review" or (session.match.over and word in _YES):
            from spades_cli.activities.reviewing import Reviewing

            self._last_finished_hand()
            self.greeting, self.remark = "Resumed", ""
            return self.hand_over(Reviewing.of_match(session, self.settings, then=self))
        return self._move(text)

    def _last_finished_hand(self) -> list[Step]:
        hands = self.session.timeline.record().hands().values()
        if not (finished := [hand for hand in hands if hand[-1].after.table.finished]):
            raise SpadesError(
                "That has to wait until the hand is over. For your own move, try `hint`."
            )
        return finished[-1]

    def _move(self, text: str) -> list[Message]:
        session = self.session
        if session.match.over:
            # In line mode the offer of a review must not hold up a script.
            self.done = not self.pauses or text in _NO
            return [reply("The match is over. Choose `review`, `new`, `undo` or `quit`.")] * (
                not self.done
            )
        if not session.users_turn:
            raise SpadesError("It is not your turn yet.")
        if not text:
            return []
        if text == "hint":
            return [self._hint()]
        if text == "auto":
            return self._told(session.commit(session.computer_move(), aid="auto"))
        if self.warned and self.warned[0] == session.timeline.seq and text in _YES + _NO:
            sure, self.warned = self.warned[1], None
            return self._told(session.commit(sure)) if text in _YES else []
        move = read_move(session.view, text)
        return self._warning(move) or self._told(session.commit(move))

    def _hint(self) -> Message:
        from spades_cli.teach.coach.advice import hint
        from spades_cli.ui.coaching import hint_shown

        self.session.note_hint()
        return Message(
            Kind.ASIDE, hint_shown(self.session.match.table, hint(self.session.view, USER)), "Hint"
        )

    def _warning(self, move: Move) -> list[Message]:
        session, view = self.session, self.session.view
        if (
            self.settings["warn"] == "off"
            or self.warned == (session.timeline.seq, move)
            or refuse(view, move)
        ):
            return []
        from spades_cli.teach.coach.advice import has_choice, judge

        if move == "look" or not has_choice(view) or judge(view, move, USER).grade != "blunder":
            return []
        session.note_hint()
        self.warned = session.timeline.seq, move
        return [
            reply(
                f"Are you sure? {move_text(view.table, move)} looks like a blunder. "
                "Answer `yes`, or choose again."
            )
        ]

    def farewell(self) -> str:
        number, start = self.session.id, self.session.timeline.start
        if self.session.match.over:
            return f"Match {number} is over; its seed was {start.seed}. Try `spades review`."
        which = "" if self.session.log.resumable() == number else f" --match {number}"
        return f"Match {number} is saved. Resume it with `spades play{which}`."
