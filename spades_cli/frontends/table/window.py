"""This module says where each part of a frame goes, and what keys and clicks do."""

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Static

from spades_cli.app.driver import Driver
from spades_cli.button import Button
from spades_cli.frontends.table.entry import Entry
from spades_cli.frontends.table.felt import Felt
from spades_cli.frontends.table.hand import Hand
from spades_cli.frontends.table.look import Look
from spades_cli.frontends.table.overlays import PageOverlay, ResultOverlay
from spades_cli.frontends.table.selection import Selection
from spades_cli.frontends.table.sheet import Sheet, titled
from spades_cli.frontends.table.widgets import (
    ClickableText,
    ScoreBar,
    answer_buttons,
    footer,
    progress_bar,
)
from spades_cli.frontends.terminal.painter import Painter
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Block, Field, Form, Grid, Panel, Place, paragraph

SMALLEST = 80, 24
STATUS_ROOM = 140  # characters of a reply that surely fit under the hand
CARET = 3  # columns to the left of the entry line
KEY_HELP = {
    "← →, then Enter": "pick a card or bid, and play it; or click it",
    "← → ↑ ↓": "in a replay, step by move or trick; PgUp and PgDn by hand",
    "↑ ↓, Ctrl-P, Ctrl-N": "bring back what you typed before",
    "Esc": "clear what you typed, close a hint, or go back",
    "Shift ↑ ↓": "scroll the notes; click a note to read its rule",
}


class Window(Screen[None]):
    """The window is the whole display: score bar, felt, side text, hand and entry line."""

    AUTO_FOCUS = "Entry"
    ALLOW_SELECT = False

    def __init__(self, driver: Driver, first: Frame) -> None:
        super().__init__()
        self.driver, self.frame = driver, first
        self.felt, self.hand, self.entry = Felt(), Hand(), Entry(self.pressed)
        self.sheet = Sheet("sheet")
        self.selection = Selection()
        self.fields: dict[str, Field] = {}
        """These are the form fields on show, each under the command that changes it."""
        self.panels_closed = False
        """This is true once Esc has closed the frame's panels, to show what they covered."""
        self.covered_panels: list[Panel] | None = None
        """If the user asked for the frame's panels, such as a hint, these were on show before."""
        self.places: dict[int, tuple[str | None, int]] = {}
        """This has the chosen row and the scroll of each list that was left, by screen number."""

    def compose(self) -> ComposeResult:
        yield ScoreBar()
        with Horizontal(id="middle"):
            yield self.felt
            with Vertical(id="side"):
                yield from (Sheet("tracker"), Sheet("moves"), self.sheet)
        yield self.hand
        yield ClickableText(id="prompt")
        yield ClickableText(id="answers")
        with Horizontal(id="foot"):
            yield from (Static("›", id="caret"), self.entry, ClickableText(id="keys"))
        yield Static(id="cramped")

    def on_mount(self) -> None:
        first, self.frame = self.frame, Frame("")
        self.paint(first)

    def on_resize(self) -> None:
        self._paint_table()
        self._paint_footer()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.driver.hold(False)

    # Painting

    def paint(self, frame: Frame) -> None:
        before, self.frame, fields_before = self.frame, frame, self.fields
        blocks = [block for panel in frame.panels for block in panel.blocks]
        self.fields = {f.words: f for form in blocks if isinstance(form, Form) for f in form.fields}
        is_another_screen = frame.screen != before.screen
        if is_another_screen and not before.scene:
            self.places[before.screen] = self.sheet.chosen, self.sheet.scroll_offset.y
        if frame.title != before.title or self.fields.keys() != fields_before.keys():
            first_button = [
                b.words for b in blocks[:1] if isinstance(b, Button) and not frame.scene
            ]
            self.sheet.choose(next(iter([*first_button, *self.fields]), None))
        if frame.title != before.title or (frame.scene and frame.panels != before.panels):
            self.sheet.scroll_home(animate=False, immediate=True)
        if is_another_screen and frame.screen in self.places:
            self.sheet.return_to(*self.places.pop(frame.screen))
        if frame.panels != before.panels or any(m.place is Place.ASIDE for m in frame.messages):
            self._open_panels(before)
        self.selection.follow(frame)
        if frame.mistimed and frame.answered != self.selection.picked and not self.entry.value:
            self.entry.hand_back(frame.answered or "")
        self._paint_table()
        self._paint_sheets()
        self.query_one(ScoreBar).show(frame)
        self._paint_footer()
        self._paint_messages(keeps_prompt=is_another_screen)

    def _open_panels(self, before: Frame) -> None:
        """Show the frame's new panels, and remember any that Esc should bring back."""
        frame, self.panels_closed = self.frame, False
        # Panels that come with a new position, such as a lesson's text, cover nothing.
        if not frame.scene or (frame.scene, frame.prompt) != (before.scene, before.prompt):
            self.covered_panels = None
        elif self.covered_panels is None and frame.panels != before.panels:
            self.covered_panels = before.panels

    @property
    def _can_close_panels(self) -> bool:
        covers_something = bool(self.frame.notes) or self.covered_panels is not None
        return covers_something and bool(self.frame.panels) and not self.panels_closed

    def _paint_table(self) -> None:
        frame, size, selection = self.frame, self.app.size, self.selection
        look = Look.of(frame.felt, frame.card_style, size, self.app.no_color)
        if not look.colourless:
            self.app.theme = look.felt
        self.set_class(frame.scene is None, "-no-table")
        self.set_class(bool(selection.buttons), "-answering")
        self.set_class(self._is_cramped, "-cramped")
        if self._is_cramped:
            text = "The table needs {}×{}.\nThis window is {}×{}: please enlarge it."
            self.query_one("#cramped", Static).update(text.format(*SMALLEST, *size))
        if frame.scene:
            self.felt.show(frame.scene, look)
            self.hand.show(frame.scene, look)
            self.hand.mark(selection.picked, selection.to_pass, has_room=not selection.buttons)
        self.query_one("#answers", ClickableText).show(
            answer_buttons(selection.buttons, selection.picked)
        )

    def _paint_sheets(self) -> None:
        frame, letters = self.frame, self.frame.card_style == "letters"
        for name, blocks in (
            ("#tracker", titled([frame.tracker] if frame.tracker else [])),
            ("#moves", [Grid(frame.moves)] if frame.moves else []),
        ):
            (sheet := self.query_one(name, Sheet)).display = bool(blocks)
            sheet.show(blocks, letters)
        shows_notes = bool(frame.notes) and (self.panels_closed or not frame.panels)
        uncovered = self.covered_panels if self.panels_closed else None
        panels = frame.panels if uncovered is None else uncovered
        self.sheet.set_class(bool(frame.moves), "-under-moves")
        self.sheet.show(frame.notes if shows_notes else titled(panels), letters, shows_notes)

    def _paint_footer(self) -> None:
        self.query_one("#keys", ClickableText).show(keys := footer(self.frame.menu))
        if self._arrows_choose_rows:
            advice = " ↑↓ choose, ←→ change, or type" if self.fields else " ↑↓ ⏎, or type"
        else:
            advice = " ←→↑↓ step" if self.frame.moves else " ←→ ⏎ play, or type"
        fits = CARET + cell_len(advice) + keys.cell_len < self.app.size.width
        self.entry.placeholder = advice if fits else advice.removesuffix(", or type")

    def _paint_messages(self, keeps_prompt: bool) -> None:
        """Show the frame's messages. A short reply replaces the prompt, unless `keeps_prompt`."""
        self._tell()
        pages, results = [], []
        for message in self.frame.messages:
            if message.place is Place.REPLY and len(self._text(message.blocks)) <= STATUS_ROOM:
                self._tell(message.blocks, keeps_prompt)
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

    def _tell(self, blocks: list[Block] | None = None, keeps_prompt: bool = False) -> None:
        """Show a reply under the hand or, with none, the prompt. `keeps_prompt` shows both."""
        prompt = self._text([paragraph(self.frame.prompt, role="strong")])
        text = self._text(blocks) if blocks else prompt
        if blocks and keeps_prompt:
            text.append("\n").append(prompt)
        if self.frame.progress:
            text.append("\n").append(progress_bar(*self.frame.progress))
        if field := self._field:
            text = Text("\n", justify="center").join([self._text([paragraph(field.meaning)]), text])
        self.query_one("#prompt", ClickableText).show(text)

    @property
    def _is_cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    # Keys and clicks

    @property
    def _field(self) -> Field | None:
        return self.fields.get(self.sheet.chosen or "")

    @property
    def _arrows_choose_rows(self) -> bool:
        return self.frame.scene is None or bool(self.fields)

    def pressed(self, key: str) -> bool:
        """Act on a key, and return whether it was used. If not, the entry line gets it."""
        keyed = next((each for each in self.frame.menu if each.key == key), None)
        page = self.sheet.size.height
        can_clear = self.entry.value or self.selection.to_pass or self._can_close_panels
        if key == "enter":
            self._enter(self.entry.take())
        elif key == "escape" and (can_clear or not keyed):
            self._clear()
        elif keyed:
            self._send(keyed.words)
        elif lines := {"shift+up": -3, "shift+down": 3, "pageup": -page, "pagedown": page}.get(key):
            self.sheet.scroll_relative(y=lines, animate=False)
        elif key in ("up", "down") and self._arrows_choose_rows:
            if self._field and self._field.choices and self.entry.value:  # It is not to be lost.
                self._enter(self.entry.take())
            self.sheet.step(1 if key == "down" else -1)
            self._tell()
        elif key in ("left", "right"):
            self._move_sideways(1 if key == "right" else -1)
        else:
            return key == "tab"  # which must not take the focus away
        return True

    def clicked(self, words: str) -> None:
        if words in self.fields:
            self.sheet.choose(words)
            self._tell()
            self._move_sideways(1)
        elif self.selection.toggle_in_pass(words):
            self._paint_table()
        else:
            self._send(words)

    def _move_sideways(self, by: int) -> None:
        if not self._field:
            self.selection.step(by)
            self._paint_table()
        elif self._field.choices:
            self._send(f"{self._field.words} {'>' if by > 0 else '<'}")

    def _clear(self) -> None:
        self.entry.put("")
        self.selection.clear()
        self.panels_closed = True
        self._paint_table()
        self._paint_sheets()
        self._tell()

    def _enter(self, typed: str) -> None:
        field = self._field
        is_keyword = typed.lower() in ("quit", *(each.words for each in self.frame.menu))
        if field and field.takes_text and not is_keyword and (typed or not field.choices):
            self._send(f"{field.words} {typed}")
        elif typed.lower() == "q":  # It may as well mean "quit" as a queen, so it plays nothing.
            queen = self.selection.next_queen()
            self._paint_table()
            plays = f"Enter plays {queen.label}. " if queen else ""
            self._tell([paragraph(f"{plays}To leave, type `quit`.")])
        elif typed or field:
            self._send(typed)
        else:
            self.clicked(self.selection.picked or self.sheet.chosen or "")

    def _send(self, words: str) -> None:
        if self._is_cramped and words != "quit":
            return
        if words == self.selection.picked:
            self.selection.picked = None
        self.driver.send(words, self.frame.stamp)
