"""This module lets the user choose the players and the rules of a new match."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from spades_cli.app.keywords import Keyword
from spades_cli.app.play.session import new_match, seating_from
from spades_cli.app.screen import Context, Handler, Navigation, Pop, Screen, Switch
from spades_cli.app.settings import chosen
from spades_cli.button import Button
from spades_cli.errors import SpadesError
from spades_cli.explain.rulebook import option
from spades_cli.game.cards import JOKERS
from spades_cli.game.english import suggestion
from spades_cli.game.events import MatchStarted
from spades_cli.game.ruleset import OPTIONS, RuleSet
from spades_cli.present.frame import Frame
from spades_cli.present.panels import Field, Form, panel, prose
from spades_cli.records import presets
from spades_cli.records.files import plain_key
from spades_cli.records.rule_options import checked_option, rule_set
from spades_cli.store.settings import Settings, checked_setting, values_of

_TABLE = {
    "level": "Your two opponents, from easy to expert.",
    "partner": "Your partner, from easy to expert.",
    "rules": "The preset to start from. Choosing one resets the options below.",
}
KEYS = (*_TABLE, *OPTIONS)
_ALSO_CALLED = {"opponents": "level", "preset": "rules"}
_SWITCHES = dict.fromkeys(("yes", "on"), "true") | dict.fromkeys(("no", "off", "none"), "false")
_SPARE_CARDS = ("2C", "2H", "2D", "3C", "3H", "3D")


def _shown(value: Any) -> str:
    return " ".join(value) or "none" if isinstance(value, tuple | list) else str(value).lower()


def _usual_values(key: str) -> list[str]:
    return list(values_of(key) if key in _TABLE else map(_shown, option(key).usual))


@dataclass
class Setup:
    """A setup holds the players and rules chosen for a new match.

    While they are being edited, two of the rules may contradict each other.
    """

    table: dict[str, str]
    options: dict[str, Any]
    base: RuleSet = field(init=False)
    """These are the rules of the chosen preset (a named set of rules), before any edits."""
    _replacing: str = ""

    def __post_init__(self) -> None:
        self.base = rule_set(self.options)

    @classmethod
    def like(cls, start: MatchStarted) -> "Setup":
        players = {"level": str(start.seating.opponent), "partner": str(start.seating.partner)}
        return cls(players | {"rules": start.preset}, start.rules.options())

    @classmethod
    def from_settings(cls, settings: Settings) -> "Setup":
        table = {key: settings[key] for key in _TABLE}
        return cls(table, presets.load_rules(settings["rules"]).options())

    def follow(self, changed: dict[str, str]) -> None:
        """Apply settings that the user has just changed to the options for the next match.

        Only the opponents' level, the partner's level and the named set of rules are copied.
        """
        for key in filter(changed.__contains__, _TABLE):
            self.change(key, changed[key])

    def shown(self, key: str) -> str:
        if key == "rules" and self.options != self.base.options():
            return "custom"
        return self.table.get(key) or _shown(self.options[key])

    def field_for(self, key: str) -> Field:
        labels = {name: label for label, name in _ALSO_CALLED.items()}
        return Field(
            labels.get(key, key.replace("_", " ")),
            f"setup {key}",
            self.shown(key),
            _TABLE.get(key) or option(key).meaning,
            _usual_values(key),
            takes_text=True,
            remark="" if key in _TABLE or self.options[key] == OPTIONS[key] else "not standard",
        )

    def clash(self) -> str:
        """Return the reason why the chosen rules conflict, or an empty string if they do not."""
        try:
            rule_set(self.options)
        except SpadesError as error:
            return str(error)
        return ""

    def change_by_words(self, text: str) -> None:
        """Change one option of the new match, given its name and value, like `nil pass 2`."""
        words = text.replace("=", " ").split()
        for length in reversed(range(len(words))):
            key = plain_key("_".join(words[: length + 1]))
            if (key := _ALSO_CALLED.get(key, key)) in KEYS:
                return self.change(key, " ".join(words[length + 1 :]))
        near = suggestion(text.split()[0], [*KEYS, "start", "save"])
        raise SpadesError(f"There is no option {text.split()[0]!r}.{near}")

    def change(self, key: str, typed: str) -> None:
        typed = chosen(typed, self.table.get(key) or self.shown(key), _usual_values(key))
        if key == "rules":
            self.base = presets.load_rules(value := checked_setting(key, typed))
            self.table[key], self.options = value, self.base.options()
        elif key in _TABLE:
            self.table[key] = checked_setting(key, typed)
        else:
            if key == "floor" or isinstance(OPTIONS[key], bool):
                typed = _SWITCHES.get(typed.strip().lower(), typed)
            value = presets.RequestedRules(changes=[f"{key}={typed}"]).changed()[key]
            self.options[key] = checked_option(key, value)
        if key == "top_trumps":
            self._keep_52_cards()

    def _keep_52_cards(self) -> None:
        top, removed = self.options["top_trumps"], self.options["removed"]
        spare = [card for card in dict.fromkeys((*removed, *_SPARE_CARDS)) if card not in top]
        self.options["removed"] = tuple(spare[: len(set(top) & set(JOKERS))])

    def save(self, typed: str) -> str:
        """Save the chosen rules under a name for later matches, and return a message saying so."""
        name, rules = presets.new_preset_name(typed), rule_set(self.options)
        if name in presets.presets() and self._replacing != name:
            self._replacing = name
            raise SpadesError(f"There is already a preset called {name}. Save again to replace it.")
        presets.save_preset(name, rules)
        self.table["rules"], self.base, self._replacing = name, rules, ""
        return f"Saved as {name}."

    def match(self) -> MatchStarted:
        rules = rule_set(self.options)
        preset = self.table["rules"] if rules == self.base else None
        return new_match(rules, seating_from(self.table), preset=preset)


class NewMatchScreen(Screen):
    """This screen lets the user choose the players and rules of a new match, and then start it."""

    passes_words_on = True

    def __init__(self, context: Context, setup: Setup, start: Callable[[Setup], Screen]) -> None:
        super().__init__(context)
        self.setup, self.start = setup, start

    def frame(self) -> Frame:
        fields = [self.setup.field_for(key) for key in KEYS]
        meaning = "Give a name, to keep these rules for another day."
        fields.insert(len(_TABLE), Field("save", "setup save", meaning=meaning, takes_text=True))
        form = panel(Button("Start the match", "setup start"), Form(fields))
        prompt = "Any match that you are in stays resumable."
        if self.context.line_mode:
            prompt = "Type, say, `setup preset kitchen`, `setup target 300` or `setup save gran`."
        return Frame("New match", [form], prose(self.setup.clash() or prompt))

    def keywords(self) -> dict[Keyword, Handler]:
        return {Keyword.SETUP: lambda text: self.change(text, self)}

    def change(self, text: str, asker: Screen) -> Navigation:
        """Carry out the command `setup`: change an option, save the rules or start the match.

        `text` is what the user typed after `setup`, and any reply is shown on the screen `asker`.
        """
        word, _, rest = text.partition(" ")
        if word == "start":
            return Switch(self.start(self.setup))
        if word == "save":
            asker.reply(f"{self.setup.save(rest)} `setup start` plays it.")
        elif word:
            self.setup.change_by_words(text)
            if asker is not self:
                done = "Changed. `setup` shows it all, and `setup start` begins the match."
                asker.reply(self.setup.clash() or done)
        return None

    def answer(self, text: str) -> Navigation:
        return Pop() if self.context.line_mode else self.change("start", self)
