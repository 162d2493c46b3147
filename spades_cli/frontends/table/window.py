"""This module says where each part of a frame goes, and what keys and clicks do."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import ProgressBar, Static

from spades_cli.app.driver import Driver
from spades_cli.button import Button
from spades_cli.frontends.table.entry import Entry
from spades_cli.frontends.table.felt import Felt
from spades_cli.frontends.table.hand import Hand
from spades_cli.frontends.table.look import Look
from spades_cli.frontends.table.overlays import PageOverlay, ResultOverlay
from spades_cli.frontends.table.sheet import Sheet, titled
from spades_cli.frontends.table.widgets import ClickableText, ScoreBar, answer_buttons, footer
from spades_cli.frontends.terminal.painter import Painter
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Block, Field, Form, Grid, Place, paragraph
from spades_cli.present.scene import CardFace

SMALLEST = 80, 24
STATUS_ROOM = 140  # characters of a reply that surely fit under the hand
KEY_HELP = {
    "← →, then Enter": "pick a card or bid, and play it; or click it",
    "← → ↑ ↓": "in a replay, step by move or trick; PgUp and PgDn by hand",
    "↑ ↓, Ctrl-P, Ctrl-N": "bring back what you typed before",
    "Esc": "clear what you typed, close a hint, or go back",
    "Shift ↑ ↓": "scroll the notes; click a note to read its rule",
}


class Window(Screen[None]):
    """The window paints any frame: the score, the felt, the sheets, the hand and the entry."""

    AUTO_FOCUS = "Entry"
    ALLOW_SELECT = False

    def __init__(self, driver: Driver, first: Frame) -> None:
        super().__init__()
        self.driver, self.frame = driver, first
        self.felt, self.hand, self.entry = Felt(), Hand(), Entry(self.pressed)
        self.sheet = Sheet("sheet")
        self.picked: str | None = None
        """Enter would send this card or answer."""
        self.to_pass: list[CardFace] = []
        self.panels_closed = False
        """This is true once Esc has brought back the notes, in place of the panels."""

    def compose(self) -> ComposeResult:
        yield ScoreBar()
        with Horizontal(id="middle"):
            yield self.felt
            with Vertical(id="side"):
                yield from (Sheet("tracker"), Sheet("moves"), self.sheet)
        yield self.hand
        with Vertical(id="status"):
            yield from (ClickableText(id="prompt"), ProgressBar(show_eta=False))
        yield ClickableText(id="answers")
        with Horizontal(id="foot"):
            yield from (Static("›", id="caret"), self.entry, ClickableText(id="keys"))
        yield Static(id="cramped")

    def on_mount(self) -> None:
        first, self.frame = self.frame, Frame("")
        self.paint(first)

    def on_resize(self) -> None:
        self._paint_table()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.driver.hold(False)

    # Painting

    def paint(self, frame: Frame) -> None:
        before, self.frame = self.frame, frame
        if frame.title != before.title or self._fields.keys() - _fields(before).keys():
            self.sheet.choose(self._first_row())
        if frame.title != before.title or (frame.scene and frame.panels != before.panels):
            self.sheet.scroll_home(animate=False, immediate=True)
        if frame.panels != before.panels or any(m.place is Place.ASIDE for m in frame.messages):
            self.panels_closed = False
        self._follow_the_cards(before)
        self._paint_table()
        self._paint_sheets()
        self.query_one(ScoreBar).show(frame)
        self.query_one("#keys", ClickableText).update(footer(frame.menu))
        (bar := self.query_one(ProgressBar)).display = frame.progress is not None
        if frame.progress:
            bar.update(progress=frame.progress[0], total=frame.progress[1])
        self._paint_messages()

    def _follow_the_cards(self, before: Frame) -> None:
        """Keep the pick and the pass where they still make sense, and gather a finished trick."""
        frame, scene, choices = self.frame, self.frame.scene, self._choices()
        self.to_pass = [
            card for card in self.to_pass if card in self._cards and scene and scene.to_pass
        ]
        if frame.mistimed and frame.answered:
            if frame.answered in choices:
                self.picked = frame.answered
            elif not self.entry.value:
                self.entry.hand_back(frame.answered)
        if len(choices) == 1 and (frame.buttons or self._playable):
            self.picked = choices[0]
        elif self.picked not in self._choices():
            self.picked = None
        trick = scene.trick if scene else []
        if trick != (before.scene and before.scene.trick):
            self.felt.gathered = False
            if scene and scene.trick_stays is not None and any(each.won for each in trick):
                self.set_timer(scene.trick_stays or 0.01, partial(self.felt.gather, trick))

    def _paint_table(self) -> None:
        frame, size, buttons = self.frame, self.app.size, self._buttons
        look = Look.of(frame.felt, frame.card_style, size, self.app.no_color)
        if not look.colourless:
            self.app.theme = look.felt
        self.set_class(frame.scene is None, "-no-table")
        self.set_class(bool(buttons), "-answering")
        self.set_class(self._is_cramped, "-cramped")
        if self._is_cramped:
            text = "The table needs {}×{}.\nThis window is {}×{}: please enlarge it."
            self.query_one("#cramped", Static).update(text.format(*SMALLEST, *size))
        if frame.scene:
            self.felt.show(frame.scene, look)
            self.hand.show(frame.scene, look)
            self.hand.mark(self.picked, self.to_pass, has_room=not buttons)
        self.query_one("#answers", ClickableText).update(answer_buttons(buttons, self.picked))

    def _paint_sheets(self) -> None:
        frame, letters = self.frame, self.frame.card_style == "letters"
        for name, blocks in (
            ("#tracker", titled([frame.tracker] if frame.tracker else [])),
            ("#moves", [Grid(frame.moves)] if frame.moves else []),
        ):
            (sheet := self.query_one(name, Sheet)).display = bool(blocks)
            sheet.show(blocks, letters)
        shows_notes = bool(frame.notes) and (self.panels_closed or not frame.panels)
        self.sheet.set_class(bool(frame.moves), "-under-moves")
        self.sheet.show(frame.notes if shows_notes else titled(frame.panels), letters, shows_notes)
        if self._arrows_choose_rows:
            self.entry.placeholder = (
                " ↑↓ choose, ←→ change, or type" if self._fields else " ↑↓ ⏎, or type"
            )
        else:
            self.entry.placeholder = " ←→↑↓ step" if frame.moves else " ←→ ⏎ play, or type"

    def _paint_messages(self) -> None:
        self._tell()
        pages, results = [], []
        for message in self.frame.messages:
            if message.place is Place.REPLY and len(self._text(message.blocks)) <= STATUS_ROOM:
                self._tell(message.blocks)
            elif message.place is Place.RESULT:
                results.append(message)
            elif message.place is not Place.NOTE and message not in self.frame.panels:
                pages.append(message)
        for overlay, messages in ((PageOverlay, pages), (ResultOverlay, results)):
            if messages:
                self.driver.hold(True)
                self.app.push_screen(overlay(messages, self.frame.card_style == "letters"))

    def _text(self, blocks: list[Block]) -> Text:
        painter = Painter(self.app.size.width, True, self.frame.card_style == "letters")
        lines = [each for each in painter.blocks(blocks) if isinstance(each, Text)]
        return Text(" ", justify="center").join(lines)

    def _tell(self, blocks: list[Block] | None = None) -> None:
        """Show the blocks under the hand or, with nothing else to say, the prompt."""
        text = self._text(blocks or [paragraph(self.frame.prompt, role="strong")])
        if field := self._field:
            text = Text("\n", justify="center").join([self._text([paragraph(field.meaning)]), text])
        self.query_one("#prompt", ClickableText).update(text)

    # What can be chosen

    @property
    def _is_cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    @property
    def _cards(self) -> list[CardFace]:
        return self.frame.scene.players[0].cards if self.frame.scene else []

    @property
    def _playable(self) -> list[CardFace]:
        return [card for card in self._cards if card.playable]

    @property
    def _buttons(self) -> list[Button]:
        if self.frame.scene and 0 < self.frame.scene.to_pass == len(self.to_pass):
            words = " ".join(["pass", *(card.label for card in self.to_pass)])
            return [Button(words, words)]
        return self.frame.buttons

    def _choices(self) -> list[str]:
        """Return what ← and → move over. While the others play, that is any card."""
        if self.frame.moves or self._fields:
            return []
        cards = self._playable or ([] if self._buttons else self._cards)
        return [*(card.code for card in cards), *(button.words for button in self._buttons)]

    @property
    def _fields(self) -> dict[str, Field]:
        return _fields(self.frame)

    @property
    def _field(self) -> Field | None:
        return self._fields.get(self.sheet.chosen or "")

    @property
    def _arrows_choose_rows(self) -> bool:
        return self.frame.scene is None or bool(self._fields)

    def _first_row(self) -> str | None:
        """Return the words of the row to start on, which is one that opens the first panel."""
        first = next((block for panel in self.frame.panels for block in panel.blocks), None)
        if isinstance(first, Form):
            return first.fields[0].words
        return first.words if isinstance(first, Button) and self._arrows_choose_rows else None

    # Keys and clicks

    def pressed(self, key: str) -> bool:
        """Act on a key, and return whether it had a use."""
        keyed = next((each for each in self.frame.menu if each.key == key), None)
        step = {"left": -1, "up": -1, "right": 1, "down": 1}.get(key, 0)
        pages = {"pageup": -self.sheet.size.height, "pagedown": self.sheet.size.height}
        if key == "enter":
            self._enter(self.entry.take())
        elif key == "escape" and (self.entry.value or self.to_pass or not keyed):
            self.clear()
        elif keyed:
            self.send(keyed.words)
        elif lines := ({"shift+up": -3, "shift+down": 3} | pages).get(key):
            self.sheet.scroll_relative(y=lines, animate=False)
        elif key in ("up", "down") and self._arrows_choose_rows:
            if self._field and self._field.choices and self.entry.value:  # It is not to be lost.
                self._enter(self.entry.take())
            self.sheet.step(step)
            self._tell()
        elif key in ("left", "right"):
            self._move_sideways(step)
        else:
            return key == "tab"  # which must not take the focus away
        return True

    def _move_sideways(self, by: int) -> None:
        if self._field and self._field.choices:
            self.send(f"{self._field.words} {'>' if by > 0 else '<'}")
        elif choices := self._choices():
            start = choices.index(self.picked) + by if self.picked in choices else min(by, 0)
            self._pick(choices[start % len(choices)])

    def _pick(self, choice: str | None) -> None:
        self.picked = choice
        self._paint_table()

    def clear(self) -> None:
        self.entry.put("")
        self.to_pass, self.panels_closed = [], True
        self._pick(None)
        self._paint_sheets()
        self._tell()

    def _enter(self, typed: str) -> None:
        field, queens = (
            self._field,
            [c for c in self._cards if c.code in self._choices() and c.code[0] == "Q"],
        )
        is_word = any(typed.lower() == each.words for each in self.frame.menu) or typed == "quit"
        if field and field.takes_text and not is_word and (typed or not field.choices):
            self.send(f"{field.words} {typed}")
        elif typed.lower() == "q" and queens and not self._is_passing:  # It may well mean "quit".
            codes = [card.code for card in queens]
            queen = queens[
                (codes.index(self.picked) + 1) % len(codes) if self.picked in codes else 0
            ]
            self._pick(queen.code)
            self._tell([paragraph(f"Enter plays {queen.label}. To leave, type `quit`.")])
        elif typed.lower() == "q":
            self._tell([paragraph("To leave, type `quit`.")])
        elif typed:
            self.send(typed)
        else:
            self._choose(self.picked or (not field and self.sheet.chosen) or "")

    @property
    def _is_passing(self) -> bool:
        return bool(self.frame.scene and self.frame.scene.to_pass)

    def clicked(self, words: str) -> None:
        if words in self._fields:
            self.sheet.choose(words)
            self._tell()
            self._move_sideways(1)
        else:
            self._choose(words)

    def _choose(self, words: str) -> None:
        """Send the words or, if they are a card for the pass, put it in or take it out."""
        card = next((each for each in self._playable if each.code == words), None)
        if not (card and self.frame.scene and self._is_passing):
            self.send(words)
            return
        others = [each for each in self.to_pass if each != card]
        self.to_pass = (
            others if card in self.to_pass else [*others, card][-self.frame.scene.to_pass :]
        )
        self._pick(self._buttons[0].words if self._buttons else card.code)
        self._tell()

    def send(self, words: str) -> None:
        if self._is_cramped and words != "quit":
            return
        if words == self.picked:
            self._pick(None)
        self.driver.send(words, self.frame.stamp)


def _fields(frame: Frame) -> dict[str, Field]:
    """Return the fields of the frame's forms, by their words."""
    forms = (block for panel in frame.panels for block in panel.blocks if isinstance(block, Form))
    return {field.words: field for form in forms for field in form.fields}
