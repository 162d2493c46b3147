"""This module has the screen on which the user chooses the players and rules of a new match."""

from collections.abc import Callable

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.setup import FRIENDS_SEATS, Setup, usual_values
from spades_cli.app.screen import Context, Handler, Navigation, Pop, Screen
from spades_cli.button import Button
from spades_cli.explain.rulebook import differences, option
from spades_cli.game.cards import show
from spades_cli.game.ruleset import OPTIONS
from spades_cli.game.seating import Level
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Field, Form, Panel, panel, prose
from spades_cli.records.rule_options import rule_set

_TERMINALS_FIELDS = {
    "level": ("opponents", "Your two opponents, from easy to expert."),
    "partner": ("partner", "Your partner, from easy to expert."),
    "rules": ("preset", "The preset to start from. Choosing one resets the options below."),
}
_SAVE = Field(
    "save",
    "setup save",
    meaning="Give a name, to keep these rules for another day.",
    takes_text=True,
    title="Save as a preset",
)
_STANDARD = "The game as it is played online: aces high, nil, blind nil and bags, to 500."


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
            label = "start, and invite them" if self.setup.friends else "start the match"
            start = Button(label, "setup start", is_main=True)
            return Frame("New match", self._page_panels(), prose(self.setup.clash()), [start])
        table = [
            self._field(key, *words, takes_text=True) for key, words in _TERMINALS_FIELDS.items()
        ]
        fields = [*table, _SAVE, *map(self._option_field, OPTIONS)]
        form = panel(Button("Start the match", "setup start"), Form(fields))
        prompt = "Any match that you are in stays resumable."
        if self.context.line_mode:
            prompt = "Type, say, `setup preset kitchen`, `setup target 300` or `setup save gran`."
        return Frame("New match", [form], prose(self.setup.clash() or prompt))

    def _page_panels(self) -> list[Panel]:
        """Return the players and the presets, and then all the rest, folded away."""
        opponents, partner = self._field("level", "Opponents"), self._field("partner", "Partner")
        opponents.choices = list(Level)  # weakest first
        panels = [
            panel(Form([opponents, partner, self._field("rules", "Rules", self._about_rules)]))
        ]
        if self.may_invite:
            seats = [
                self._field(key, seat.label + ", your partner" * (key == "north"))
                for key, seat in FRIENDS_SEATS.items()
            ]
            hints = self._field("hints", "Hints", "With friends, everyone is told of each hint.")
            panels.append(Panel([Form([*seats, hints])], "Play with friends", folded=True))
        cards = [
            self._field("seed", "Seed", "The same number deals the same match.", takes_text=True),
            self._field("deal", "First deal", "A hand's code, or a deal in PBN.", takes_text=True),
        ]
        options = Form([*map(self._option_field, OPTIONS), _SAVE])
        return [
            *panels,
            Panel([options], "Change the rules", folded=True),
            Panel([Form(cards)], "Choose the cards", folded=True),
        ]

    @property
    def _about_rules(self) -> str:
        if self.setup.clash():
            return ""
        meanings = dict.fromkeys(each.meaning for each in differences(rule_set(self.setup.options)))
        return " ".join(meanings) or _STANDARD

    def _field(self, key: str, label: str, meaning: str = "", takes_text: bool = False) -> Field:
        return Field(
            label, f"setup {key}", self.setup.shown(key), meaning, usual_values(key), takes_text
        )

    def _option_field(self, key: str) -> Field:
        about, standard = option(key), OPTIONS[key]
        is_open_ended = isinstance(standard, int | tuple) and not isinstance(standard, bool)
        takes_text = self.context.at_terminal or is_open_ended
        field = self._field(key, key.replace("_", " "), about.meaning, takes_text)
        field.remark = "" if self.setup.options[key] == standard else "not standard"
        field.title, field.names = about.title, {"true": "Yes", "false": "No", **about.names}
        if isinstance(standard, tuple):
            held = (each for each in (*field.choices, field.value) if each != "none")
            field.names = {each: " ".join(map(show, each.upper().split())) for each in held}
        return field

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
