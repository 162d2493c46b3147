"""This module lets the user choose the players and the rules of a new match."""

from dataclasses import dataclass, field
from typing import Any

from spades_cli.app.session import new_match, seating_from
from spades_cli.errors import SpadesError
from spades_cli.explain.rulebook import option
from spades_cli.game.cards import JOKERS
from spades_cli.game.english import suggestion
from spades_cli.game.events import MatchStarted
from spades_cli.game.ruleset import OPTIONS, RuleSet
from spades_cli.records import presets
from spades_cli.records.files import plain_key
from spades_cli.records.options import checked_option, rule_set
from spades_cli.store.settings import checked_setting, values_of

_TABLE = {
    "level": "Your two opponents, from easy to expert.",
    "partner": "Your partner, from easy to expert.",
    "rules": "The preset to start from. Choosing one resets the options below.",
}
KEYS = (*_TABLE, *OPTIONS)
_ALSO_CALLED = {"opponents": "level", "preset": "rules"}
_SWITCHES = dict.fromkeys(("yes", "on"), "true") | dict.fromkeys(("no", "off", "none"), "false")
_SPARE_CARDS = ("2C", "2H", "2D", "3C", "3H", "3D")


def meaning(key: str) -> str:
    return _TABLE.get(key) or option(key).meaning


def _shown(value: Any) -> str:
    return " ".join(value) or "none" if isinstance(value, tuple | list) else str(value).lower()


@dataclass
class Setup:
    """A setup is the choices for a new match. They may clash until they are used."""

    table: dict[str, str]
    options: dict[str, Any]
    base: RuleSet = field(init=False)
    """These are the rules that the chosen preset gives."""
    _replacing: str = ""

    def __post_init__(self) -> None:
        self.base = rule_set(self.options)

    @classmethod
    def like(cls, start: MatchStarted) -> "Setup":
        players = {"level": str(start.seating.opponent), "partner": str(start.seating.partner)}
        return cls(players | {"rules": start.preset}, start.rules.options())

    def follow(self, changed: dict[str, str]) -> None:
        """Take on the settings that the user has just changed."""
        for key in filter(changed.__contains__, _TABLE):
            self.change(key, changed[key])

    def shown(self, key: str) -> str:
        if key == "rules" and self.options != self.base.options():
            return "custom"
        return self.table.get(key) or _shown(self.options[key])

    def is_standard(self, key: str) -> bool:
        return key in _TABLE or self.options[key] == OPTIONS[key]

    def clash(self) -> str:
        """Return why these options cannot be played, or an empty string if they can."""
        try:
            rule_set(self.options)
        except SpadesError as error:
            return str(error)
        return ""

    def change_by_words(self, text: str) -> None:
        """Change an option as it was typed, like `nil pass 2`."""
        words = text.replace("=", " ").split()
        for length in reversed(range(len(words))):
            key = plain_key("_".join(words[: length + 1]))
            if (key := _ALSO_CALLED.get(key, key)) in KEYS:
                return self.change(key, " ".join(words[length + 1 :]))
        near = suggestion(text.split()[0], [*KEYS, "start", "save"])
        raise SpadesError(f"There is no option {text.split()[0]!r}.{near}")

    def change(self, key: str, typed: str) -> None:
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

    def step(self, key: str, by: int) -> None:
        """Move an option on to the next of its usual values, or back."""
        values = list(values_of(key) if key in _TABLE else map(_shown, option(key).usual))
        now = self.table.get(key) or self.shown(key)
        self.change(key, values[(values.index(now) + by) % len(values) if now in values else 0])

    def save(self, typed: str) -> str:
        """Save the rules as a preset of the user's own, and return a sentence that says so."""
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
