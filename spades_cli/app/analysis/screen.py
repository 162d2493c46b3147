"""This module has the screen on which the user enters a hand played elsewhere, to get advice."""

import os
import re
from functools import partial
from itertools import count
from pathlib import Path

from spades_cli.app.analysis.advising import AdvisingScreen
from spades_cli.app.analysis.circumstances import Circumstances
from spades_cli.app.analysis.middle import MINE, MiddleScreen
from spades_cli.app.follow_up import Advice
from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Context, Handler, Push
from spades_cli.atomic_write import write_whole
from spades_cli.button import Button
from spades_cli.coach.advice import judge
from spades_cli.coach.findings import Verdict
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import commentary
from spades_cli.explain.names import bid_text
from spades_cli.explain.status_text import question
from spades_cli.game.actions import Action, Play
from spades_cli.game.bidding import refuse_blind_nil
from spades_cli.game.cards import Card, Cards, show
from spades_cli.game.english import counted
from spades_cli.game.match import Match
from spades_cli.game.seats import Seat
from spades_cli.game.table import View
from spades_cli.present.cards import picker
from spades_cli.present.coaching import verdict_panel
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Field, Form, panel, prose
from spades_cli.present.position import Position
from spades_cli.present.sharing import code_panel, download_panel
from spades_cli.records.formats.hand_code import write_code
from spades_cli.records.formats.saved_hand import write_saved
from spades_cli.records.notation import RANK_SPELLINGS, card_spelled, parse_card, spelled, squeezed
from spades_cli.records.partial_hand import PartialHand, check_cards
from spades_cli.records.record import Record
from spades_cli.records.typed_hand import name_small_cards, read_hand
from spades_cli.records.typed_move import read_action, read_seat
from spades_cli.records.typed_position import ASKER, HandSetup

TITLE = "Your own hand"


class AnalysisScreen(AdvisingScreen):
    """This screen gives the coach's advice on a hand played elsewhere, which the user types in.

    The user sits South, and enters their own cards and then every player's moves.
    """

    def __init__(self, context: Context, setup: HandSetup, dealer: Seat | None = None) -> None:
        super().__init__(context)
        self.circumstances, self.named_dealer = Circumstances(setup), dealer
        self._passed: set[Card] = set()
        """These cards have been tapped so far, of several that the partner passed."""
        self.batches: list[Cards] = []
        """These are the user's cards, in the groups in which they were entered."""
        self.entries: list[Action | Seat] = []
        """This lists what the user entered after their cards: the dealer's seat, then each move.

        Where the holder of the lowest club leads, that player's seat is in the list too.
        """
        self.hand: PartialHand | None = None
        self.saved: list[Action | Seat] = []
        text = (
            "You are South. Enter your cards, all at once or a few at a time, and then each bid "
            "and card as it fell. `hint` asks the coach, and `undo` takes an entry back."
        )
        if context.at_terminal:
            self.say(panel(f"{text} `save` keeps the hand.", title=TITLE))

    @property
    def setup(self) -> HandSetup:
        return self.circumstances.setup

    @property
    def _hand_size(self) -> int:
        return self.setup.rules.form.tricks

    @property
    def cards(self) -> Cards:
        return self.setup.rules.deck.sorted(sum(self.batches, ()))

    def position(self) -> Position:
        seats = self.setup.rules.form.seats
        if not (hand := self.hand):
            table = Match.new(*self.setup).table
            position = Position(TITLE, View(table, ASKER, self.cards), table.standing, ASKER)
            if (lacking := self._hand_size - len(self.cards)) == self._hand_size:
                return position._replace(prompt="Your cards, like AK73.K4.Q952.J86, or AS KS 7S.")
            if lacking:
                return position._replace(prompt=f"{counted(lacking, 'more card')}.")
            return position._replace(prompt="Who dealt?", answers=tuple(s.label for s in seats))
        view = hand.view(ASKER)
        position = Position(TITLE, view, self._record(hand).end.standing, ASKER)
        if hand.lacks_leader:
            others = tuple(seat.label for seat in seats if seat != ASKER)
            return position._replace(prompt="Who leads the lowest club?", answers=others)
        return (
            position.asking(question(view))
            if view.to_move
            else position._replace(prompt=self._over if view.table.finished else _asked(view))
        )

    @property
    def _over(self) -> str:
        return "The hand is over." + (" `save` keeps it." if self.context.at_terminal else "")

    def frame(self) -> Frame:
        frame = super().frame()
        if self.context.at_terminal:
            return frame
        if len(self.cards) < self._hand_size:
            return self._choosing_cards()
        if self.hand and not (
            self.hand.lacks_leader or self.hand.table.finished or self._own_turn()
        ):
            self._offer_others_moves(frame, self.hand.view(ASKER))
        return frame

    def _choosing_cards(self) -> Frame:
        """Return what a page shows until the user has picked all of their cards."""
        rules = self.setup.rules
        typed = Field(
            "Or type them",
            "",
            meaning="Spades, hearts, diamonds and clubs, like AK73.K4.Q952.J86",
            takes_text=True,
        )
        cards = picker(rules, rules.deck.cards, dict.fromkeys(self.cards, MINE))
        middle = Button("Start in the middle of a hand", "middle")
        panels = [panel(cards, Form([typed]), middle), self.circumstances.panel()]
        prompt = f"Tap your cards: {len(self.cards)} of {self._hand_size}."
        return Frame("Analyse a hand", panels, prose(prompt))

    def _offer_others_moves(self, frame: Frame, view: View) -> None:
        """Add to a page every move that another player may have made, to be tapped."""
        table = view.table
        if table.offering:
            moves = ["no", *(f"blind {tricks}" for tricks in table.rules.blind_bids)]
        elif table.bidding:
            moves = [bid_text(table, tricks) for tricks in range(self._hand_size + 1)]
            moves += [] if refuse_blind_nil(table, table.turn) else ["blind nil"]
        else:
            cards = picker(table.rules, view.unseen, dict.fromkeys(self._passed, MINE))
            frame.panels, moves = [*frame.panels, panel(cards)], []
        frame.buttons = [Button(move, move) for move in moves]

    def bookmark(self) -> list[str]:
        changes = (f"with {key} {value}" for key, value in self.circumstances.changes.items())
        entries = (
            each.label if isinstance(each, Seat) else str(spelled(each)) for each in self.entries
        )
        return ["analyse", *changes, *(f"pick {card}" for card in self.cards), *entries]

    def keywords(self) -> dict[Keyword, Handler]:
        own: dict[Keyword, Handler] = {
            Keyword.TELL: self.answer,
            Keyword.PICK: self._pick,
            Keyword.WITH: self._change_circumstances,
            Keyword.TAKE_BACK: self._undo,
        }
        if self.context.at_terminal:
            return own | {Keyword.SAVE: self._save} | super().keywords()
        if not self.hand:
            middle = MiddleScreen(self.context, self.setup)
            return own | {Keyword.MIDDLE: lambda _: Push(middle)}
        record = partial(self._record, self.hand)
        own[Keyword.DOWNLOAD] = lambda _: self.say(download_panel(record()))
        own[Keyword.CODE] = lambda _: self.say(code_panel(record()))
        return own | super().keywords()

    def _change_circumstances(self, text: str) -> None:
        if self.hand:
            raise SpadesError("That has to come before the dealer. `undo` goes back.")
        changed = self.circumstances.changed(text)
        check_cards(changed.setup.rules, self.cards)
        if len(self.cards) > (size := changed.setup.rules.form.tricks):
            raise SpadesError(f"Under those rules a hand has {size} cards. Take some back first.")
        self.circumstances = changed

    def _pick(self, typed: str) -> None:
        """Take one card that was tapped. It may be one of several that are entered together."""
        card = parse_card(typed)
        if not self.hand and card in self.cards:
            batches = (tuple(each for each in batch if each != card) for batch in self.batches)
            self.batches = list(filter(None, batches))
        elif self.hand and (table := self.hand.table).passing:
            self._passed ^= {card}
            if len(self._passed) == table.pass_size(table.side_of(ASKER)):
                passed, self._passed = self._passed, set()
                self.answer(" ".join(passed))
        else:
            self.answer(card)

    def answer(self, text: str) -> None:
        if not text:
            return None
        if len(self.cards) < self._hand_size:
            return self._take_cards(read_hand(text))
        if not self.hand or self.hand.lacks_leader:
            if card_spelled(text):
                raise SpadesError(f"{self.position().prompt} That has to come first.")
            return self._tell(read_seat(text, ASKER, self.setup.rules.form))
        table = self.hand.table
        if table.finished:
            raise SpadesError(f"{self._over} `undo` goes back.")
        if table.turn == ASKER:
            return self._tell(read_action(self.hand.view(ASKER), text))
        if rank := table.playing and RANK_SPELLINGS.get(squeezed(text)):
            if not table.led:
                raise SpadesError(f"Which suit? Name the card in full, like {show(rank + 'H')}.")
            return self._tell(Play(table.turn, rank + table.led))
        unseen = () if table.offering else self.hand.view(ASKER).unseen
        return self._tell(read_action(View(table, table.turn, unseen), text))

    def hand_ends(self) -> list[Match]:
        return [self._record(self.hand).end] if self.hand and self.hand.table.finished else []

    def farewell(self) -> list[str | Button]:
        if not self.hand or self.saved == self.entries:
            return []
        return [Button("To see this hand again", f"review {write_code(self._record(self.hand))}")]

    def _take_cards(self, cards: Cards) -> None:
        cards, guess = name_small_cards(self.setup.rules, cards, self.cards)
        check_cards(self.setup.rules, self.cards + cards)
        if (total := len(self.cards + cards)) > self._hand_size:
            raise SpadesError(f"That makes {total} cards, and a hand has {self._hand_size}.")
        self.batches.append(cards)
        if guess:
            self.reply(guess)
        if total == self._hand_size and self.named_dealer is not None:
            self._tell(self.named_dealer)

    def _tell(self, entry: Action | Seat) -> None:
        if self.hand and entry == ASKER:
            raise SpadesError("You do not hold the lowest club, so someone else leads.")
        record = self._record(hand := self._hand_from([*self.entries, entry]))
        self.entries, self.hand = [*self.entries, entry], hand
        if not isinstance(entry, Seat):
            step = next(each for each in reversed(record.steps) if each.seat == entry.seat)
            self.note(commentary(step, ASKER), len(self.entries))

    def _hand_from(self, told: list[Action | Seat]) -> PartialHand:
        dealer, *entries = told
        assert isinstance(dealer, Seat)
        hand = PartialHand(self.setup.dealt_by(dealer), {ASKER: self.cards})
        for entry in entries:
            if isinstance(entry, Seat):
                hand.leader = entry
            else:
                hand.add([entry])
        return hand

    def _record(self, hand: PartialHand) -> Record:
        record = Record(self.setup.rules, self.setup.standing, levels=self.setup.levels)
        record.add_partial_hand(hand)
        return record

    def _undo(self, _: str) -> None:
        if not self.batches:
            raise SpadesError("There is nothing to take back.")
        if len(self.entries) <= (self.named_dealer is not None):
            self.batches.pop()
        self.entries = self.entries[:-1]
        self.hand = self._hand_from(self.entries) if self.entries else None
        self.drop_notes_after(len(self.entries))
        self.reply("Taken back.")

    def _own_turn(self) -> View | None:
        """Return what the user can see if it is their turn, and otherwise None."""
        if not self.hand:
            raise SpadesError("The coach needs all your cards and the dealer first.")
        view = self.hand.view(ASKER)
        return view if view.to_move and not self.hand.lacks_leader else None

    def _last_verdict(self) -> tuple[View, Verdict[Action]]:
        assert self.hand
        own = [step for step in self._record(self.hand).steps if step.move and step.seat == ASKER]
        if not own:
            raise SpadesError("Enter the moves up to your own first.")
        view, move = own[-1].before.mover, own[-1].move
        assert move
        return view, judge(view, move)

    def view_to_move(self) -> View:
        if not (view := self._own_turn()):
            raise SpadesError("Enter the moves up to your own first.")
        return view

    def give_hint(self, _: str = "") -> None:
        """Show a hint or, if it is not the user's turn, the coach's verdict on their last move."""
        if self._own_turn():
            super().give_hint()
        else:
            self.say(verdict_panel(*self._last_verdict(), ASKER, "Your last move"))

    def advice(self) -> Advice:
        if self._own_turn():
            return super().advice()
        view, verdict = self._last_verdict()
        return Advice(view, verdict.reason, verdict.choices)

    def _save(self, name: str) -> None:
        if not self.hand:
            raise SpadesError("There is no hand to save yet.")
        name = name.removesuffix(".toml").replace(" ", "-")
        if not re.fullmatch(r"(\w[\w-]{0,59})?", name):
            raise SpadesError("Give a name of letters, digits and hyphens, with no folder.")
        names = (f"{name or 'hand'}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
        path = Path(next(each for each in names if not os.path.lexists(each)))
        write_whole(path, write_saved(self._record(self.hand)).encode())
        self.saved = self.entries
        self.reply("Saved.", Button("Go through it", f"review {path}"))


def _asked(view: View) -> str:
    """Return the prompt that asks for another player's move."""
    table, who = view.table, view.table.turn.label
    if table.offering:
        return (
            f"Did {who} name a blind contract? Like `blind {table.rules.blind_bids[0]}`, or `no`."
        )
    if table.passing:
        size = table.pass_size(table.side_of(ASKER))
        return f"The {counted(size, 'card')} that {who} passed you."
    return f"{who}'s {'bid' if table.bidding else 'card' if table.trick else 'lead'}."
