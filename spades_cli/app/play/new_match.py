"""This module has the screen on which the user chooses the players and rules of a new match."""

from collections.abc import Callable

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.setup import Setup
from spades_cli.app.play.setup_fields import (
    SAVE,
    option_fields,
    options_panel,
    preset_field,
    setup_field,
)
from spades_cli.app.screen import Context, Handler, Navigation, Pop, Screen
from spades_cli.button import Button
from spades_cli.game.seating import Level
from spades_cli.game.seats import Seat
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Form, Panel, panel, prose

_TERMINALS_FIELDS = {
    "level": ("opponents", "Your opponents, from easy to expert."),
    "partner": ("partner", "Your partner, from easy to expert."),
    "rules": ("preset", "The preset to start from. Choosing one resets the options below."),
}


class NewMatchScreen(Screen):
    """This screen lets the user choose the players and rules of a new match, and then start it."""

    passes_words_on = True

    def __init__(
        self, context: Context, setup: Setup, start: Callable[[Setup], Navigation]
    ) -> None:
        super().__init__(context)
        self.setup, self.start = setup, start
        self.may_invite = Keyword.HOST in context.openers

    def frame(self) -> Frame:
        if self.context.on_page:
            label = "start, and invite them" if self.setup.invited else "start the match"
            start = Button(label, "setup start", is_main=True)
            return Frame("New match", self._page_panels(), prose(self.setup.clash()), [start])
        table = [
            setup_field(self.setup, key, *words, takes_text=True)
            for key, words in _TERMINALS_FIELDS.items()
            if key != "partner" or self.setup.form.has_partners
        ]
        fields = [*table, SAVE, *option_fields(self.setup, at_terminal=True)]
        form = panel(Button("Start the match", "setup start"), Form(fields))
        prompt = "Any match that you are in stays resumable."
        if self.context.line_mode:
            prompt = "Type, say, `setup preset kitchen`, `setup target 300` or `setup save gran`."
        return Frame("New match", [form], prose(self.setup.clash() or prompt))

    def _page_panels(self) -> list[Panel]:
        """Return the players and the presets, and then all the rest, folded away."""
        opponents, partner = (
            setup_field(self.setup, "level", "Opponents"),
            setup_field(self.setup, "partner", "Partner"),
        )
        form = self.setup.form
        opponents.choices = list(Level)  # weakest first
        players = [opponents, partner] if form.has_partners else [opponents]
        panels = [panel(Form([*players, preset_field(self.setup)]))]
        opposite = form.partner_of(Seat.S)
        if self.may_invite:
            seats = [
                setup_field(self.setup, key, seat.label + ", your partner" * (seat == opposite))
                for key, seat in self.setup.friends_seats.items()
            ]
            hints = setup_field(
                self.setup, "hints", "Hints", "With friends, everyone is told of each hint."
            )
            panels.append(Panel([Form([*seats, hints])], "Play with friends", folded=True))
        cards = [
            setup_field(
                self.setup, "seed", "Seed", "The same number deals the same match.", takes_text=True
            ),
            setup_field(
                self.setup,
                "deal",
                "First deal",
                "A hand's code, or a deal in PBN.",
                takes_text=True,
            ),
        ]
        return [
            *panels,
            options_panel(self.setup),
            Panel([Form(cards)], "Choose the cards", folded=True),
        ]

    def bookmark(self) -> list[str]:
        return ["setup", *(f"setup {change}" for change in self.setup.changes())]

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.SETUP: lambda text: self.change(text, self)}

    def change(self, text: str, asker: Screen) -> Navigation:
        """Carry out the command `setup`: change an option, save the rules or start the match.

        `text` is what the user typed after `setup`, and any reply is shown on the screen `asker`.
        """
        word, _, rest = text.partition(" ")
        if word == "start":
            return self.start(self.setup)
        if word == "save":
            how = " `setup start` plays it." if self.context.at_terminal else ""
            asker.reply(self.setup.save(rest) + how)
        elif word:
            self.setup.change_by_words(text, self.may_invite)
            if asker is not self:
                done = "Changed. `setup` shows it all, and `setup start` begins the match."
                asker.reply(self.setup.clash() or done)
        return None

    def answer(self, text: str) -> Navigation:
        return Pop() if self.context.line_mode else self.change("start", self)
