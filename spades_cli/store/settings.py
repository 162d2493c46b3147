"""The user's settings are kept in a TOML file."""

import os
from collections.abc import Collection
from typing import NamedTuple

import tomlkit

from spades_cli.atomic_write import write_whole
from spades_cli.errors import SpadesError
from spades_cli.game.english import listed, suggestion
from spades_cli.game.seating import Level
from spades_cli.paths import settings_path
from spades_cli.records.files import at, parse_toml, plain_key, read_text, table_of
from spades_cli.records.notation import tidy
from spades_cli.records.presets import presets

_SWITCH = ("on", "off")
_ALSO_SPELLED = {
    "true": "on",
    "yes": "on",
    "false": "off",
    "no": "off",
    "four-color": "four-colour",
    "letters-only": "letters",
    "gray": "grey",
}


class Setting(NamedTuple):
    """A setting has the values that it may take, and a few words on what it does."""

    values: tuple[str, ...]
    """The first value is the default."""
    title: str
    meaning: str


SETTINGS = {
    "felt": Setting(("green", "blue", "red", "grey", "light"), "Felt", "Colour of the table."),
    "cards": Setting(
        ("full", "compact", "four-colour", "letters"), "Cards", "How cards are drawn."
    ),
    "sort": Setting(("high-first", "low-first"), "Order", "Order within each suit."),
    "pace": Setting(("normal", "slow", "fast", "instant"), "Pace", "How quickly the cards move."),
    "sound": Setting(_SWITCH, "Sound", "Chime at my turn, in a browser."),
    "teach": Setting(_SWITCH, "Teaching", "Explain every move."),
    "tracker": Setting(_SWITCH[::-1], "Card tracker", "Keep the cards still out on screen."),
    "warn": Setting(_SWITCH[::-1], "Warnings", "Ask before a blunder."),
    "play_forced": Setting(_SWITCH[::-1], "Forced cards", "Play forced cards for me."),
    "auto_claim": Setting(_SWITCH[::-1], "Claims", "Play out an ending that is surely mine."),
    "auto_review": Setting(_SWITCH, "Reviews", "Review finished hands while I play."),
    "rules": Setting(("standard",), "Rules", "Rule set of a new match."),
    "level": Setting(
        tuple(dict.fromkeys([Level.MEDIUM, *Level])), "Opponents", "Opponents in a new match."
    ),
    "partner": Setting(("auto", *Level), "Partner", "Partner in a new match."),
}
GUESTS_SETTINGS = ("felt", "cards", "sort", "pace", "sound", "tracker", "play_forced", "auto_claim")
"""Someone who plays by a seat's link chooses these for themselves."""
Settings = dict[str, str]
DEFAULTS: Settings = {key: setting.values[0] for key, setting in SETTINGS.items()}


def values_of(key: str) -> tuple[str, ...]:
    return tuple(presets()) if key == "rules" else SETTINGS[key].values


def setting_named(typed: str, among: Collection[str] = SETTINGS) -> str:
    key = plain_key(typed)
    if key not in among:
        advice = suggestion(key, among) or f" The settings are {listed(among)}."
        raise SpadesError(f"There is no setting {typed!r}.{advice}")
    return key


def checked_setting(key: str, value: object) -> str:
    word = tidy(str(value))
    for spelling in (word, word.replace(" ", "-").replace("_", "-")):
        if (spelling := _ALSO_SPELLED.get(spelling, spelling)) in values_of(key):
            return spelling
    raise SpadesError(f"The setting {key} must be {listed(values_of(key), 'or')}, not {value!r}.")


def _text() -> str:
    return read_text(settings_path()) if os.path.exists(settings_path()) else ""


def _stored(text: str, besides: str = "") -> Settings:
    stored = table_of(parse_toml(text), SETTINGS)
    stored.pop(besides, None)
    # A preset may be gone by now. That matters only to a new match, which will say so.
    return {k: tidy(str(v)) if k == "rules" else checked_setting(k, v) for k, v in stored.items()}


def load_settings() -> Settings:
    with at(settings_path()):
        return DEFAULTS | _stored(_text())


def save_setting(key: str, value: str) -> str:
    """Save a new value for one setting, and return that value in its standard spelling.

    This works even if the file now holds an invalid value for that setting.
    """
    with at(settings_path()):
        _stored(text := _text(), besides=key)
    document, value = tomlkit.parse(text), checked_setting(key, value)
    document[next((typed for typed in document if plain_key(typed) == key), key)] = value
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    write_whole(settings_path(), document.as_string().encode())
    return value
