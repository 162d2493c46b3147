"""At this table the user enters a hand that is being played elsewhere."""

import os
import re
from itertools import count
from pathlib import Path

from spades_cli.app.activity import Activity, Handler
from spades_cli.app.messages import Advice, Judgement, Message, Place, hand_score, note, reply
from spades_cli.app.scene import Scene
from spades_cli.app.words import Word
from spades_cli.coach.advice import hint, judge
from spades_cli.errors import SpadesError
from spades_cli.explain.commentary import commentary
from spades_cli.explain.status_text import question
from spades_cli.game.actions import Action, Play
from spades_cli.game.cards import Cards, show
from spades_cli.game.english import counted
from spades_cli.game.match import Match
from spades_cli.game.seats import SEATS, Seat
from spades_cli.game.table import TRICKS, View
from spades_cli.records.formats.hand_code import write_code
from spades_cli.records.formats.saved_hand import write_saved
from spades_cli.records.notation import RANK_SPELLINGS, squeezed
from spades_cli.records.partial_hand import PartialHand, check_cards
from spades_cli.records.record import Record
from spades_cli.records.typed_hand import name_small_cards, read_hand
from spades_cli.records.typed_move import read_action, read_seat
from spades_cli.records.typed_position import ASKER, HandSetup
from spades_cli.store.settings import Settings
from spades_cli.writing import write_whole

HEADING = "Your own hand"


class Analysing(Activity):
    """This activity asks for South's cards and then each move, and gives the coach's advice."""

    def __init__(self, setup: HandSetup, dealer: Seat | None, settings: Settings) -> None:
        super().__init__(settings)
        self.setup, self.named_dealer = setup, dealer
        self.batches: list[Cards] = []
        """These are the user's cards, in the groups in which they were entered."""
        self.told: list[Action | Seat] = []
        """This has the dealer and then the moves. Any later seat in it is the first leader."""
        self.sketch: PartialHand | None = None
        self.saved: list[Action | Seat] = []

    @property
    def cards(self) -> Cards:
        return self.setup.rules.deck.sorted(sum(self.batches, ()))

    def opening(self) -> list[Message]:
        text = (
            "You are South. Enter your cards, all at once or a few at a time, and then each bid "
            "and card as it fell. `hint` asks the coach, `undo` takes an entry back, and `save` "
            "keeps the hand."
        )
        return [Message(Place.ASIDE, text, HEADING)]

    def scene(self) -> Scene:
        if not (sketch := self.sketch):
            table = Match.new(*self.setup).table
            scene = Scene(HEADING, View(table, ASKER, self.cards), table.standing, ASKER)
            if (lacking := TRICKS - len(self.cards)) == TRICKS:
                return scene._replace(prompt="Your cards, like AK73.K4.Q952.J86, or AS KS 7S.")
            if lacking:
                return scene._replace(prompt=f"{counted(lacking, 'more card')}.")
            return scene._replace(prompt="Who dealt?", buttons=tuple(s.label for s in SEATS))
        view = sketch.view(ASKER)
        scene = Scene(HEADING, view, self._record(sketch).end.standing, ASKER)
        if sketch.lacks_leader:
            others = tuple(seat.label for seat in SEATS if seat != ASKER)
            return scene._replace(prompt="Who leads the lowest club?", buttons=others)
        return scene.asking(question(view)) if view.to_move else scene._replace(prompt=_asked(view))

    def words(self) -> dict[Word, Handler]:
        return {
            Word.TELL: self.answer,
            Word.HINT: self._hint,
            Word.TAKE_BACK: self._undo,
            Word.SAVE: self._save,
        }

    def answer(self, text: str) -> list[Message]:
        if not text:
            return []
        if len(self.cards) < TRICKS:
            return self._take_cards(read_hand(text))
        if not self.sketch or self.sketch.lacks_leader:
            return self._tell(read_seat(text, ASKER))
        table = self.sketch.table
        if table.finished:
            raise SpadesError("The hand is over. `save` keeps it, and `undo` goes back.")
        if table.turn == ASKER:
            return self._tell(read_action(self.sketch.view(ASKER), text))
        if rank := table.playing and RANK_SPELLINGS.get(squeezed(text)):
            if not table.led:
                raise SpadesError(f"Which suit? Name the card in full, like {show(rank + 'H')}.")
            return self._tell(Play(table.turn, rank + table.led))
        unseen = () if table.offering else self.sketch.view(ASKER).unseen
        return self._tell(read_action(View(table, table.turn, unseen), text))

    def hand_ends(self) -> list[Match]:
        return [self._record(self.sketch).end] if self.sketch and self.sketch.table.finished else []

    def farewell(self) -> str:
        if not self.sketch or self.saved == self.told:
            return ""
        return f"To see this hand again: spades review {write_code(self._record(self.sketch))}"

    def _take_cards(self, cards: Cards) -> list[Message]:
        cards, guess = name_small_cards(self.setup.rules, cards, self.cards)
        check_cards(self.setup.rules, self.cards + cards)
        if (total := len(self.cards + cards)) > TRICKS:
            raise SpadesError(f"That makes {total} cards, and a hand has 13.")
        self.batches.append(cards)
        complete = total == TRICKS and self.named_dealer is not None
        messages = self._tell(self.named_dealer or Seat.N) if complete else []
        return [reply(guess), *messages] if guess else messages

    def _tell(self, entry: Action | Seat) -> list[Message]:
        if self.sketch and entry == ASKER:
            raise SpadesError("You do not hold the lowest club, so someone else leads.")
        record = self._record(sketch := self._sketched([*self.told, entry]))
        self.told, self.sketch = [*self.told, entry], sketch
        if isinstance(entry, Seat):
            return []
        step = next(each for each in reversed(record.steps) if each.seat == entry.seat)
        said = commentary(step, ASKER)
        return [note(said), *hand_score(said)]

    def _sketched(self, told: list[Action | Seat]) -> PartialHand:
        dealer, *entries = told
        assert isinstance(dealer, Seat)
        sketch = PartialHand(self.setup.dealt_by(dealer), {ASKER: self.cards})
        for entry in entries:
            if isinstance(entry, Seat):
                sketch.leader = entry
            else:
                sketch.add([entry])
        return sketch

    def _record(self, sketch: PartialHand) -> Record:
        record = Record(self.setup.rules, self.setup.standing, levels=self.setup.levels)
        record.add_partial_hand(sketch)
        return record

    def _undo(self, _: str) -> list[Message]:
        if not self.batches:
            raise SpadesError("There is nothing to take back.")
        if len(self.told) <= (self.named_dealer is not None):
            self.batches.pop()
        self.told = self.told[:-1]
        self.sketch = self._sketched(self.told) if self.told else None
        return [reply("Taken back.")]

    def _hint(self, _: str) -> list[Message]:
        """Give a hint or, at another seat's turn, the verdict on the user's last move."""
        if not self.sketch:
            raise SpadesError("The coach needs your thirteen cards and the dealer first.")
        if (view := self.sketch.view(ASKER)).to_move and not self.sketch.lacks_leader:
            return [Message(Place.ASIDE, Advice(view, hint(view)), "Hint")]
        own = [step for step in self._record(self.sketch).steps if step.move and step.seat == ASKER]
        if not own:
            raise SpadesError("Enter the moves up to your own first.")
        view, move = own[-1].before.mover, own[-1].move
        assert move
        return [Message(Place.ASIDE, Judgement(view, judge(view, move)), "Your last move")]

    def _save(self, name: str) -> list[Message]:
        if not self.sketch:
            raise SpadesError("There is no hand to save yet.")
        name = name.removesuffix(".toml").replace(" ", "-")
        if not re.fullmatch(r"(\w[\w-]{0,59})?", name):
            raise SpadesError("Give a name of letters, digits and hyphens, with no folder.")
        names = (f"{name or 'hand'}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
        path = Path(next(each for each in names if not os.path.lexists(each)))
        write_whole(path, write_saved(self._record(self.sketch)).encode())
        self.saved = self.told
        return [reply(f"Saved. `spades review {path}` goes through it.")]


def _asked(view: View) -> str:
    """Return the prompt for when it is not the user's turn."""
    table, who = view.table, view.table.turn.label
    if table.finished:
        return "The hand is over. `save` keeps it."
    if table.offering:
        return (
            f"Did {who} name a blind contract? Like `blind {table.rules.blind_bids[0]}`, or `no`."
        )
    if table.passing:
        return f"The {counted(table.pass_size(ASKER.team), 'card')} that {who} passed you."
    return f"{who}'s {'bid' if table.bidding else 'card' if table.trick else 'lead'}."
