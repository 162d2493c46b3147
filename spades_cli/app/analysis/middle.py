"""This module has the screens on which a page sets up the middle of a hand, and gets advice."""

from itertools import chain, combinations

from spades_cli.app.analysis.advising import AdvisingScreen
from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Context, Handler, Navigation, Push, Screen
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.game.cards import SUIT_SYMBOLS, SUITS, Card, Cards
from spades_cli.game.english import counted
from spades_cli.game.table import View
from spades_cli.present.cards import picker
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Field, Form, Panel, panel, prose
from spades_cli.present.position import Position
from spades_cli.records.notation import parse_card
from spades_cli.records.partial_hand import check_cards
from spades_cli.records.typed_ending import TypedEnding, ending_position
from spades_cli.records.typed_position import ASKER, HandSetup

MINE, OUT, PLAYED = "mine", "out", "played"
_KINDS = {MINE: "My cards", OUT: "Their cards", PLAYED: "This trick"}
_HOW = {
    MINE: "Tap the cards that you still hold.",
    OUT: "Tap the cards that the others still hold.",
    PLAYED: "Tap any cards played to this trick, in order.",
}
_VOIDS = {"none": "No suit"} | {
    "".join(some).lower(): " ".join(SUIT_SYMBOLS[suit] for suit in some)
    for number in (1, 2, 3)
    for some in combinations(SUITS, number)
}


class MiddleScreen(Screen):
    """This screen takes the cards that remain, the bids and the tricks that each player has won."""

    def __init__(self, context: Context, setup: HandSetup) -> None:
        super().__init__(context)
        self.setup = setup
        self.marks: dict[Card, str] = {}
        """This says what each picked card is, in the order in which they were picked."""
        self.values = {"marking": MINE}
        """This has the value of each field, under the words that follow `middle` to change it."""
        for seat in setup.rules.form.seats:
            who = seat.label.lower()
            self.values |= {f"bid {who}": "3", f"took {who}": "0"}
            self.values |= {} if seat == ASKER else {f"void {who}": "none"}

    def _cards(self, kind: str) -> Cards:
        return tuple(card for card, mark in self.marks.items() if mark == kind)

    def _choices(self, key: str) -> list[str]:
        """Return the values that a field may have."""
        tricks = self.setup.rules.form.tricks
        return {
            "marking": list(_KINDS),
            "bid": ["nil", *map(str, range(1, tricks + 1)), "blind nil"],
            "took": list(map(str, range(tricks))),
            "void": list(_VOIDS),
        }[key.split()[0]]

    def _field(self, key: str, label: str) -> Field:
        choices, names = self._choices(key), _KINDS | _VOIDS
        return Field(label, f"middle {key}", self.values[key], choices=choices, names=names)

    def frame(self) -> Frame:
        rules, marking = self.setup.rules, self._field("marking", "The cards that remain")
        marking.meaning = _HOW[marking.value]
        panels = []
        for seat in rules.form.seats:
            labels = {"bid": "Bid", "took": "Tricks won", "void": "Out of"}
            keys = {f"{kind} {seat.label.lower()}": label for kind, label in labels.items()}
            fields = [self._field(key, label) for key, label in keys.items() if key in self.values]
            panels.append(Panel([Form(fields)], "You (South)" if seat == ASKER else seat.label))
        panels.append(panel(Form([marking]), picker(rules, rules.deck.cards, self.marks)))
        mine, theirs = len(self._cards(MINE)), len(self._cards(OUT) + self._cards(PLAYED))
        wanted = (len(rules.form.seats) - 1) * mine
        prompt = f"You: {counted(mine, 'card')}. The others: {theirs} of {wanted}."
        ask = Button("ask the coach", "middle ask", is_main=True)
        return Frame("The middle of a hand", panels, prose(prompt), [ask])

    def bookmark(self) -> list[str]:
        picks = ((f"middle marking {mark}", f"pick {card}") for card, mark in self.marks.items())
        fields = (f"middle {key} {value}" for key, value in self.values.items())
        return ["middle", *chain(*picks), *fields]

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.PICK: self._pick, Keyword.MIDDLE: self._change}

    def _pick(self, typed: str) -> None:
        check_cards(self.setup.rules, (card := parse_card(typed),))
        if self.marks.pop(card, None) != (mark := self.values["marking"]):
            self.marks[card] = mark

    def _change(self, text: str) -> Navigation:
        if text == "ask":
            return Push(PositionScreen(self.context, self._view()))
        for key in self.values:
            if (value := text.removeprefix(f"{key} ")) != text and value in self._choices(key):
                self.values[key] = value
                return None
        raise SpadesError("That is not on this form.")

    def _view(self) -> View:
        form = self.setup.rules.form
        table, played = self.setup.dealt_by(form.right_of(ASKER)), self._cards(PLAYED)
        if len(played) > (most := len(form.seats) - 1):
            raise SpadesError(f"At most {most} cards come before yours in a trick.")
        bids, taken = (
            [self.values[f"{kind} {seat.label.lower()}"] for seat in table.bid_order]
            for kind in ("bid", "took")
        )
        voids = (
            f"{key.split()[1]} {suits}"
            for key, suits in self.values.items()
            if key.startswith("void") and suits != "none"
        )
        told = TypedEnding(
            self._cards(MINE), self._cards(OUT), bids, " ".join(taken), " ".join(voids), played
        )
        return ending_position(table, told)


class PositionScreen(AdvisingScreen):
    """This screen shows one position on the felt, with the coach's advice on it."""

    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context)
        self.view = view
        self.give_hint()

    def answer(self, text: str) -> None:
        if text:
            raise SpadesError("Here the coach only advises. `return` lets you change the cards.")

    def view_to_move(self) -> View:
        return self.view

    def position(self) -> Position:
        table = self.view.table
        return Position(f"Trick {sum(table.taken) + 1}", self.view, table.standing, ASKER)

    def bookmark(self) -> list[str]:
        return ["middle ask"]
