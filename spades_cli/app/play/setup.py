"""This module holds the players and the rules that the user has chosen for a new match."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from spades_cli.app.play.session import events_from, new_match, seating_from
from spades_cli.app.settings import chosen
from spades_cli.errors import SpadesError
from spades_cli.explain.rulebook import option
from spades_cli.game.cards import PACK
from spades_cli.game.english import listed, suggestion
from spades_cli.game.events import Event, MatchStarted
from spades_cli.game.form import Form
from spades_cli.game.ruleset import OPTIONS, STANDARD, RuleSet
from spades_cli.game.seating import Person
from spades_cli.game.seats import SEATS, Seat
from spades_cli.records import presets
from spades_cli.records.files import plain_key
from spades_cli.records.hand_files import typed_deal
from spades_cli.records.rule_options import checked_option, form_in, playable_rule_set, rule_set
from spades_cli.store.invite_links import Links
from spades_cli.store.settings import Settings, checked_setting, values_of

_TABLE = ("level", "partner", "rules")
FRIENDS_SEATS = {seat.label.lower(): seat for seat in (Seat.N, Seat.E, Seat.W)}
_INVITING, _DEALING = (*FRIENDS_SEATS, "hints"), ("seed", "deal")
KEYS = (*_TABLE, *OPTIONS, *_DEALING)
_ALSO_CALLED = {"opponents": "level", "preset": "rules"}
_SWITCHES = dict.fromkeys(("yes", "on"), "true") | dict.fromkeys(("no", "off", "none"), "false")
_SPARE_CARDS = ("2C", "2H", "2D", "3C", "3H", "3D")


def _shown(value: Any) -> str:
    return " ".join(value) or "none" if isinstance(value, tuple | list) else str(value).lower()


def usual_values(key: str) -> list[str]:
    if key in _INVITING:
        return ["computer", "friend"] if key in FRIENDS_SEATS else ["off", "on"]
    if key in _DEALING:
        return []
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
    friends: set[Seat] = field(default_factory=set)
    """People are to be invited to these seats."""
    hints: bool = False
    """This is true if the coach may help during a match with friends."""
    seed: int | None = None
    deal: str = ""
    """This is the first deal, as it was typed, or is empty for a shuffled one."""
    _replacing: str = ""

    def __post_init__(self) -> None:
        self.base = rule_set(self.options)

    @classmethod
    def like(cls, start: MatchStarted) -> "Setup":
        players = {"level": str(start.opponent), "partner": str(start.partner or "auto")}
        return cls(players | {"rules": start.preset}, start.rules.options())

    @classmethod
    def from_settings(cls, settings: Settings) -> "Setup":
        return cls.of_rules(settings, presets.load_rules(settings["rules"]), settings["rules"])

    @classmethod
    def of_rules(cls, settings: Settings, rules: RuleSet, preset: str) -> "Setup":
        return cls({key: settings[key] for key in _TABLE} | {"rules": preset}, rules.options())

    @property
    def form(self) -> Form:
        """This is the form of the game that has been chosen, even if other rules clash with it."""
        return form_in(self.options)

    def preset_of(self, rules: RuleSet) -> str:
        """Return the name under which a match with these rules is to be listed."""
        return self.table["rules"] if rules == self.base else presets.preset_name(rules)

    def follow(self, changed: dict[str, str]) -> None:
        """Apply settings that the user has just changed to the options for the next match.

        Only the opponents' level, the partner's level and the named set of rules are copied.
        """
        self.table |= {key: changed[key] for key in ("level", "partner") if key in changed}
        if "rules" in changed:
            self.change("rules", changed["rules"])

    @property
    def friends_seats(self) -> dict[str, Seat]:
        """These are the seats that a friend could have, by the word for each."""
        return {key: seat for key, seat in FRIENDS_SEATS.items() if seat in self.form.seats}

    @property
    def invited(self) -> set[Seat]:
        return self.friends.intersection(self.form.seats)

    def shown(self, key: str) -> str:
        if key == "rules" and self.options != self.base.options():
            return "custom"
        if key in FRIENDS_SEATS:
            return "friend" if FRIENDS_SEATS[key] in self.friends else "computer"
        if key == "hints":
            return "on" if self.hints else "off"
        if key in _DEALING:
            return self.deal if key == "deal" else "" if self.seed is None else str(self.seed)
        return self.table.get(key) or _shown(self.options[key])

    def clash(self) -> str:
        """Return the reason why the chosen rules conflict, or an empty string if they do not."""
        try:
            playable_rule_set(self.options)
        except SpadesError as error:
            return str(error)
        return ""

    def change_by_words(self, text: str, may_invite: bool = False) -> None:
        """Change one option of the new match, given its name and value, like `nil pass 2`."""
        words = text.replace("=", " ").split()
        for length in reversed(range(len(words))):
            key = plain_key("_".join(words[: length + 1]))
            if (key := _ALSO_CALLED.get(key, key)) in KEYS or (may_invite and key in _INVITING):
                return self.change(key, " ".join(words[length + 1 :]))
        near = suggestion(text.split()[0], [*KEYS, "start", "save"])
        raise SpadesError(f"There is no option {text.split()[0]!r}.{near}")

    def change(self, key: str, typed: str) -> None:
        if key in _DEALING:
            return self._choose_cards(key, typed)
        typed = chosen(
            typed, self.table[key] if key == "rules" else self.shown(key), usual_values(key)
        )
        if key in _INVITING:
            self._invite(key, typed)
        elif key == "rules":
            self.base = presets.load_rules(value := checked_setting(key, typed))
            self.table[key], self.options = value, self.base.options()
        elif key in _TABLE:
            self.table[key] = checked_setting(key, typed)
        else:
            if key == "floor" or isinstance(OPTIONS[key], bool):
                typed = _SWITCHES.get(typed.strip().lower(), typed)
            value = presets.RequestedRules(changes=[f"{key}={typed}"]).changed()[key]
            self._change_rule(key, checked_option(key, value))
        return None

    def _change_rule(self, key: str, value: Any) -> None:
        """Change a rule option, and with it any that cannot then stay as they are."""
        players = form_in(self.options | {key: value}).seats  # which refuses any other number
        was, self.options[key] = self.options["players"], value
        if key == "players" and len(players) < len(SEATS):
            self.options["partners"] = False
        elif key == "partners" and value:
            self.options["players"] = len(SEATS)
        if key == "top_trumps" or self.options["players"] != was:
            self._fit_the_deck()

    def _choose_cards(self, key: str, typed: str) -> None:
        """Set the seed or the first deal. With nothing typed, it is left to chance again."""
        if key == "deal":
            if typed:
                typed_deal(typed, rule_set(self.options))  # which refuses a bad one now
            self.deal = typed
        elif re.fullmatch(r"(-?[0-9]{1,30})?", typed):
            self.seed = int(typed) if typed else None
        else:
            raise SpadesError("A seed is a whole number.")

    def _invite(self, key: str, typed: str) -> None:
        if typed not in usual_values(key):
            raise SpadesError(f"Choose {listed(usual_values(key), 'or')}.")
        if key == "hints":
            self.hints = typed == "on"
        elif typed == "friend":
            self.friends.add(FRIENDS_SEATS[key])
        else:
            self.friends.discard(FRIENDS_SEATS[key])

    def _fit_the_deck(self) -> None:
        """Take out just enough low cards that the deck divides evenly among the players."""
        top, removed = self.options["top_trumps"], self.options["removed"]
        spare = [card for card in dict.fromkeys((*removed, *_SPARE_CARDS)) if card not in top]
        cards = len({*PACK, *top})
        self.options["removed"] = tuple(spare[: cards % self.options["players"]])

    def save(self, typed: str) -> str:
        """Save the chosen rules under a name for later matches, and return a message saying so."""
        name, rules = presets.new_preset_name(typed), playable_rule_set(self.options)
        if name in presets.presets() and self._replacing != name:
            self._replacing = name
            raise SpadesError(f"There is already a preset called {name}. Save again to replace it.")
        presets.save_preset(name, rules)
        self.table["rules"], self.base, self._replacing = name, rules, ""
        return f"Saved as {name}."

    def first_events(self) -> list[Event]:
        """Return the events with which the match starts."""
        deal = typed_deal(self.deal, rule_set(self.options)) if self.deal else None
        rules = deal.rules if deal else playable_rule_set(self.options)
        seating = seating_from(self.table, rules)
        for seat in (invited := self.friends.intersection(rules.form.seats)):
            seating = seating.giving(seat, Person())
        start = new_match(rules, seating, self.seed, self.preset_of(rules))
        start = replace(start, hosted=bool(invited))
        return events_from(deal, start, "chosen") if deal else [start]

    def links(self, match_id: int) -> Links:
        """Return what is to be remembered of the match's table, if friends play in it."""
        levels = seating_from(self.table, STANDARD).levels
        return Links([match_id], hints=self.hints, level=levels[Seat.E], partner=levels[Seat.N])

    def changes(self) -> list[str]:
        """Return what to give `change_by_words`, in order, to arrive at this setup again."""
        # An earlier match's rules may be no preset's. They are then given as changes to standard.
        preset = self.table["rules"] if self.table["rules"] in presets.presets() else ""
        base = self.base.options() if preset else OPTIONS
        return [
            f"rules {preset or 'standard'}",
            *(f"{key} {self.shown(key)}" for key in OPTIONS if self.options[key] != base[key]),
            *(f"{key} {self.shown(key)}" for key in ("level", "partner")),
            *(f"{key} {self.shown(key)}" for key in _INVITING if self.friends),
            *(f"{key} {self.shown(key)}" for key in _DEALING if self.shown(key)),
        ]
