"""This module says where each part of the table goes, and what keys and clicks do."""

from functools import partial, reduce
from typing import ClassVar

from rich.align import Align
from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import Button, Footer, OptionList, ProgressBar, Static

from spades_cli.app.driver import Driver
from spades_cli.app.messages import CardsOut, Help, Message, Place, Reader, SettingsMenu
from spades_cli.app.pace import TRICK_PAUSE
from spades_cli.app.scene import Scene
from spades_cli.app.setup import Setup
from spades_cli.app.words import Word, read_word
from spades_cli.errors import SpadesError
from spades_cli.frontends.render.cards import arranged
from spades_cli.frontends.render.content import rendered
from spades_cli.frontends.render.text import styled
from spades_cli.frontends.table import keys
from spades_cli.frontends.table.canvas import Painted
from spades_cli.frontends.table.entry import Entry
from spades_cli.frontends.table.felt import Felt
from spades_cli.frontends.table.hand import Hand
from spades_cli.frontends.table.look import Look
from spades_cli.frontends.table.overlays import Page, Result, SettingsPanel
from spades_cli.frontends.table.pacer import Pacer, Update
from spades_cli.frontends.table.setup import SetupPanel
from spades_cli.frontends.table.widgets import Answers, MoveList, Notes, Prose, ScoreBar, titled
from spades_cli.game.cards import show
from spades_cli.game.table import Phase
from spades_cli.records.notation import parse_card, tidy

SMALLEST = 80, 24
STATUS_ROOM = 140  # characters of a reply that surely fit under the hand


class TableScreen(Screen[None]):
    """This screen is the table itself: the score, the felt, the notes, the hand and the entry."""

    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS
    AUTO_FOCUS = "Entry"
    ALLOW_SELECT = False

    scene: var[Scene | None] = var(None)
    look: var[Look | None] = var(None)
    picked: var[str | None] = var(None)
    """Enter would play this card or answer."""

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver, self.pacer = driver, Pacer(driver, self.show)
        self.now = driver.activity.scene()
        self.activity, self.offered = driver.activity, set(driver.words())
        self.failure: SpadesError | None = None

    @property
    def reader(self) -> Reader:
        return Reader(self.now.you, self.driver.activity.settings, full_screen=True)

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    def compose(self) -> ComposeResult:
        self.scene, self.look = self.now, self._look()
        drawn = TableScreen.scene, TableScreen.look
        yield ScoreBar()
        with Horizontal(id="middle"):
            yield Felt().data_bind(*drawn)
            with Vertical(id="side"):
                yield Prose(id="tracker")
                yield MoveList(compact=True)
                yield Notes()
        yield Hand().data_bind(*drawn, TableScreen.picked)
        with Vertical(id="status"):
            yield Prose(id="prompt")
            yield ProgressBar(show_eta=False)
        yield Answers().data_bind(TableScreen.picked)
        with Horizontal(id="foot"):
            yield Static("›", id="caret")
            yield Entry()
            yield Footer(compact=True)
        yield Static(id="cramped")

    def on_mount(self) -> None:
        self.restyle()
        self.run_worker(self._run_activity(self.pacer.open()))

    async def _run_activity(self, first: Update) -> None:
        try:
            await self.pacer.run(first)
        except SpadesError as error:
            self.failure = error
        self.app.exit()

    def on_resize(self) -> None:
        self.restyle()

    def on_screen_resume(self) -> None:
        self.pacer.hold(not self.is_active)

    def _look(self) -> Look:
        return Look.of(self.driver.activity.settings, self.app.size, self.app.no_color)

    def restyle(self) -> None:
        """Draw the table again, after a change of the settings or of the window."""
        self.look = self._look()
        if not self.look.colourless:
            self.app.theme = self.look.felt
        self.set_class(self.cramped, "-cramped")
        self.query_one("#cramped", Static).update(
            "The table needs {}×{}.\nThis window is {}×{}: please enlarge it.".format(
                *SMALLEST, *self.app.size
            )
        )
        self._show_side()

    def show(self, update: Update) -> None:
        scene, notes = update.scene, self.query_one(Notes)
        moved_on = (scene.heading, scene.view) != (self.now.heading, self.now.view)
        if self.activity is not self.driver.activity:
            self.activity = self.driver.activity
            notes.running.clear()
        if self.now.chosen and not moved_on and scene.playable:  # a hint must not undo the choice
            scene = reduce(Scene.choosing, self.now.chosen, scene)
        self.scene = self.now = scene
        by_place = {p: [each for each in update.messages if each.place is p] for p in Place}
        notes.running.add(update.messages)
        if moved_on or by_place[Place.ASIDE] or by_place[Place.NOTE]:
            notes.asides = by_place[Place.ASIDE]
        self._show_choices(moved_on)
        self._show_side()
        self._show_status(update, by_place[Place.REPLY], by_place[Place.PAGE])
        if by_place[Place.RESULT]:
            self.cover(Result(by_place[Place.RESULT], self.reader))

    def _show_choices(self, moved_on: bool) -> None:
        scene, felt, paced = self.now, self.query_one(Felt), self.driver.activity.paced
        if self.offered != (offered := set(self.driver.words())):
            self.offered = offered
            self.refresh_bindings()
        stepping = Word.NEXT in offered
        self.query_one(Entry).placeholder = " ←→↑↓ step" if stepping else " ←→ ⏎ play, or type"
        if (answers := self.query_one(Answers)).words != scene.buttons:
            answers.words = scene.buttons
            self.query_one("#status").set_class(bool(scene.buttons), "-answering")
            self.query_one(Hand).refresh(layout=True)
        choices = self._choices()
        if len(choices) == 1 and self.pacer.ready:
            self.picked = choices[0]
        elif self.picked not in choices:
            self.picked = None
        if moved_on:
            felt.gathered = False
            if paced and len(scene.trick) == 4 and scene.table.in_play:
                self.set_timer(self.pacer.pace * TRICK_PAUSE or 0.01, partial(self._gather, scene))
        felt.gathered |= not paced and bool(scene.playable)

    def _gather(self, then: Scene) -> None:
        self.query_one(Felt).gathered |= self.now.trick == then.trick and self.now.table.in_play

    def _show_side(self) -> None:
        scene, reader, tracker = self.now, self.reader, self.query_one("#tracker", Prose)
        self.query_one(ScoreBar).show(scene)
        self.query_one(MoveList).show(scene.menu, reader)
        notes = self.query_one(Notes).set_class(bool(scene.menu), "-listing")
        notes.show(reader)
        asked = any(isinstance(aside.content, CardsOut) for aside in notes.asides)
        counting = scene.table.phase is Phase.PLAYING and scene.keeps_count and not asked
        tracker.display = reader.settings["tracker"] == "on" and counting
        if tracker.display:
            out = Message(Place.ASIDE, CardsOut(scene.view), "Still out")
            tracker.write(titled([out], reader), reader)

    def _show_status(self, update: Update, replies: list[Message], pages: list[Message]) -> None:
        bar = self.query_one(ProgressBar)
        bar.display = update.progress is not None
        if update.progress:
            bar.update(progress=update.progress[0], total=update.progress[1])
            self._tell(styled("The coach is thinking: {} of {} decisions".format(*update.progress)))
        else:
            self._tell()
        for reply in replies:
            if len(str(body := rendered(reply.content, self.reader))) > STATUS_ROOM:
                pages.append(reply)
            else:
                self._tell(body)
        match [page.content for page in pages]:
            case [SettingsMenu(settings)]:
                self.cover(SettingsPanel(settings, self.restyle))
            case [Setup() as setup]:
                self.cover(SetupPanel(setup, partial(self.submit, "setup start")))
            case [Help(words)]:
                rows = keys.keys_explained(Word.NEXT in self.offered) | words
                self.cover(Page([Message(Place.PAGE, Help(rows), "Keys and words")], self.reader))
            case [_, *_]:
                self.cover(Page(pages, self.reader))

    def _tell(self, text: RenderableType | None = None) -> None:
        """Show the text under the hand or, with nothing else to say, the scene's prompt."""
        text = text or styled(self.now.prompt, "bold")
        self.query_one("#prompt", Prose).write(Align.center(text), self.reader)

    def cover(self, overlay: Screen[None]) -> None:
        self.app.push_screen(overlay)
        self.pacer.hold(True)

    def _choices(self) -> list[str]:
        """Return what the arrows move over. While the others play, that is any card."""
        scene, settings = self.now, self.driver.activity.settings
        if Word.NEXT in self.offered:  # they step instead
            return []
        waiting = self.driver.activity.paced and scene.table.phase is Phase.PLAYING
        cards = scene.playable or (scene.view.cards if waiting else ())
        cards = scene.playable if scene.buttons else cards
        return [*arranged(scene.table.rules.deck, cards, settings["sort"]), *scene.buttons]

    def _choose(self, card: str) -> None:
        """Put a card into the pass, or take it out. Once the pass is full, Enter sends it."""
        self.scene = self.now = self.now.choosing(card)
        self._show_choices(moved_on=False)
        self.picked = self.now.buttons[0] if self.now.buttons else card
        self._tell()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "say" or Word[str(parameters[0])] in self.offered

    def action_say(self, word: str, rest: str = "") -> None:
        if Word[word] is Word.RETURN and self.query_one(Entry).value:
            self.action_clear()  # Esc does that first
        else:
            self.submit(f"{Word[word].spellings[0]} {rest}".strip())

    def action_pick(self, by: int) -> None:
        if choices := self._choices():
            start = choices.index(self.picked) + by if self.picked in choices else min(by, 0)
            self.picked = choices[start % len(choices)]

    def action_recall(self, by: int) -> None:
        self.query_one(Entry).action_recall(by)

    def action_scroll_notes(self, by: int) -> None:
        self.query_one(Notes).scroll_relative(y=by, animate=False)

    def action_clear(self) -> None:
        self.query_one(Entry).put("")
        for card in self.now.chosen:
            self._choose(card)
        self.picked = None
        if self.driver.activity.paced:
            self.query_one(Notes).asides = []
            self._show_side()
        self._tell()

    def on_painted_clicked(self, click: Painted.Clicked) -> None:
        if self.now.table.passing and click.card in self.now.playable:
            self._choose(click.card)
        else:
            self.picked = click.card if click.card in self._choices() else self.picked
            self.submit(click.card)

    def on_button_pressed(self, press: Button.Pressed) -> None:
        self.submit(f"{self.now.verb} {press.button.name}".strip())

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self.submit(self.query_one(MoveList).items[chosen.option_index].words)

    def entered(self, typed: str) -> None:
        queens = [card for card in self._choices() if card[0] == "Q"]
        if not typed and self.now.table.passing and self.picked in self.now.playable:
            self._choose(self.picked)
        elif tidy(typed) == "q" and queens and self.now.table.playing:  # it may as well mean "quit"
            later = queens[queens.index(self.picked) + 1 :] if self.picked in queens else []
            self.picked = (later or queens)[0]
            self._tell(
                styled(f"Enter plays {show(parse_card(self.picked))}. To leave, type `quit`.")
            )
        elif tidy(typed) == "q":
            self._tell(styled("To leave, type `quit`."))
        elif not self.submit(typed or self.picked or "") and not self.query_one(Entry).value:
            self.query_one(Entry).hand_back(typed)

    def submit(self, words: str) -> bool:
        """Send the words, and return whether they were taken. An early move is not."""
        word, _ = read_word(tidy(words), self.offered) or (None, "")
        is_move = word in (None, Word.AUTO) and Word.NEXT not in self.offered
        if self.cramped and word is not Word.QUIT:
            return False
        if is_move and not self.pacer.ready:
            self._tell(
                styled("Not your turn yet. Press Enter again when it is.") if words else None
            )
            return False
        self.picked = None if is_move else self.picked
        self.pacer.send(words)
        return True
